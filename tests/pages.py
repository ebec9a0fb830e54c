"""Every kind of page, for the tests that look at them all. Add a new page here."""

SITE = ["/", "/bin/", "/import/", "/packs/", "/rules/", "/code/", "/tv/", "/settings/"]
# They list the shipped games or the rules reference.
WITH_SHIPPED_TEXT = ["/", "/rules/"]
# Each needs a campaign with a Nightfall track and two moves made.
CAMPAIGN = [
    "pack-up/",
    "pack-up/done/",
    "fields/",
    "fields/new/",
    "resume/",
    "search/",
    "search/?q=the",
    "history/",
    "history/?taps=1",
    "history/print/",
    "history/branches/",
    "map/",
    "entries/2/",
    "entries/2/note/",
    "entries/2/rewind/",
    "entries/2/insert/",
    "entries/2/replace/",
    "entries/2/drop/",
    "entries/1/setup/",
    "take-move-back/",
    "facts/",
    "facts/track.nightfall/",
    "notes/",
    "rules/",
    "sheet/",
    "share/",
    "settings/",
    "help/",
    "manage/",
    "older/",
]
# Each needs the sample of a group's own game, with a scenario in play.
BOOK = [
    "",
    "book/",
    "book/?kind=section",
    "book/passage/?kind=scenario&number=1",
    "book/passage/?kind=section&number=41",
    "book/edit/?kind=scenario&number=1",
    "book/edit/?kind=section&number=41",
    "book/after-scenario/",
    "book/played-before/?entry=3",
    "book/titles/",
    "book/words/",
    "book/another-scenario/",
    "book/section-number/",
    "book/calendar/",
    "book/map/",
    "book/uses/?field=deeds",
    "book/gaps/",
    "book/deck/?deck=road",
    "start-scenario/?scenario=1",
    "finish/",
    "read/?section=41",
]


def every_page(game, start_point, table):
    """Returns the address of each kind of page, for one game and the table of its campaign."""
    new = f"/new/{game}/"
    paper = f"{new}from/{start_point}/"
    views = ["", "?view=briefing", "?view=campaign"]
    at_the_table = [table + path for path in (*views, *CAMPAIGN)]
    return [*SITE, new, f"{new}sheet/", paper, f"{paper}?title=", *at_the_table]
