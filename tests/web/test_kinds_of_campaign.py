"""Four invented campaigns, each kept for three evenings from its starter, by a new group."""

from tests.table import text
from tests.web.books import BookTable
from tests.web.builder_pages import Page


def enter(page, outcome, *lines):
    """Each line is the taps that follow Add a line, with commas between."""
    for line in lines:
        page.taps(f"add:outcomes.{outcome}.do", *line.split(", "))
    return page


def ending(table, outcome, *lines):
    page = Page(table, "finish").taps(f"outcome:{outcome}")
    return enter(page, ["Won", "Lost", "Lost again"].index(outcome), *lines)


def offered(table, name, **query):
    """Opens a page to which Now has a link."""
    page = Page(table, name, **query)
    assert f'href="{page.address}"' in table.get().content.decode()
    return page


def start(table, number):
    offered(table, "start-scenario", scenario=number).save()
    return table


def reading(table, number, *lines):
    return enter(offered(table, "read-section", section=number), 0, *lines)


def answering(page, *answers):
    for answer in answers:
        page.taps("other").tap("add-outcome", **{"new-outcome": answer})
    return page


def test_a_dungeon_crawler_with_two_event_decks_and_a_calendar(gm):
    table = BookTable.begin(gm, starter="adventuring-party", characters="Mara, Tobin", scenario="1")
    assert "Town events" not in text(table.get(headers={"User-Agent": "Mobi"}))
    table.sent("book/deck/?deck=town", {"add": "T-1..T-20"})
    assert "Town events 20 cards are left." in text(table.get(headers={"User-Agent": "Mobi"}))
    table.sent("book/deck/?deck=road", {"add": "R-1"})
    table.mark("track.mara._max-health", to=12).mark("track.mara._earned", by=6)
    gains = "kind:counter:gold, pick:10", "kind:unlock, =2", "kind:read, =41, pick:2"
    ending(table, "Won", *gains, "kind:draw, pick:town").save()
    assert "Read section 41 when Week reaches 3." in text(table.get())

    table.play("draw deck=town card=T-2")
    page = answering(reading(table, "T-2"), "Help", "Walk on").taps("outcome:Help")
    enter(page, 0, "kind:item, pick:road, =R-7", "kind:counter:gold, slot:verb, pick:subtract, =4")
    page.save()
    ending(start(table, "2"), "Lost").taps("nothing").save()
    assert table.state["due"] == ["41"]

    reading(table, "41", "kind:unlock, =9").save()
    table.play("draw deck=road card=R-7")
    reading(table, "R-7", "kind:item, pick:deeds, =We met the tinker").save()
    start(table, "2").mark("track.mara._health", by=-1)
    assert table.facts["track.mara._health"] == 11
    ending(table, "Won", "kind:close, =9").save()
    assert table.state["scenarios"] == {"1": "done", "2": "done", "9": "closed"}
    assert [table.facts[f"track.{key}"] for key in ("_gold", "_week", "mara._xp")] == [6, 4, 6]


def test_an_investigation_with_a_log_and_a_bag_of_tokens(gm):
    table = BookTable.begin(gm, starter="an-investigation", characters="Ida, Osk", scenario="I")
    table.sent("book/deck/?deck=bag", {"add": "+1\n0\n0\n−2\nTide"})
    table.play("draw deck=bag", "draw deck=bag card=Tide").mark("track._earned", by=3)
    gains = "kind:item, pick:log, =The bell was silenced", "kind:item, pick:bag, =Tide"
    ending(table, "Won", *gains, "kind:unlock, =II").save()

    page = Page(start(table, "II"), "finish").taps("other")
    page.tap("add-outcome", **{"new-outcome": "We fled"})
    enter(page, 2, "kind:if, kind:item, pick:log, pick:The bell was silenced")
    page.taps("add:outcomes.2.do.0.then", "kind:unlock", "=III")
    page.taps("add:outcomes.2.do.0.else", "kind:unlock", "=IV")
    scar = "kind:item, pick:scars, slot:who, pick:one, =Fear of water"
    enter(page, 2, scar, "kind:state, pick:log, pick:The bell was silenced, pick:struck")
    page.save(**{"who.scars": "osk"})
    assert table.state["scenarios"] == {"I": "done", "II": "done", "III": "open"}
    assert text(table.get("book/deck/?deck=bag")).count("Tide") == 3  # twice in it, once to enter

    ending(start(table, "III"), "Won", "kind:end, =The parish sleeps").save()
    assert "The parish sleeps" in text(table.get())
    assert table.facts["track.ida._xp"] == 3


def test_a_legacy_game_by_months_with_a_second_try(gm):
    table = BookTable.begin(gm, starter="month-by-month", scenario="1")
    assert "You are playing January" in text(table.get())
    ending(table, "Lost", "kind:counter:funds, pick:2").save()
    ending(start(table, "1"), "Won", "kind:unlock, =2", "kind:item, pick:rules, =Floods").save()
    assert "February" in text(table.get())
    assert "March" not in text(table.get("book/"))

    ending(start(table, "2"), "Lost", "kind:counter:funds, pick:2").save()
    ending(start(table, "2"), "Lost again", "kind:unlock, =3", "kind:remind, =Open box 4").save()
    assert "Open box 4" in text(table.get())

    ending(start(table, "3"), "Won", "kind:unlock, =4").save()
    assert table.state["scenarios"] == {"1": "done", "2": "done", "3": "done", "4": "open"}
    assert (table.facts["track._funds"], table.facts["track._games"]) == (4, 5)


def test_a_gamebook(gm):
    table = BookTable.begin(gm, starter="gamebook", scenario="1", scenario_title="The inn")
    assert (table.state["due"], table.state["scenarios"]) == (["1"], {})
    assert "scenario is open" not in text(table.get())
    page = answering(reading(table, "1"), "Go north", "Stay").taps("outcome:Go north")
    enter(page, 0, "kind:item, pick:codewords, =Anvil", "kind:read, =45, pick:now").save()

    page = reading(table, "45", "kind:counter:health, slot:verb, pick:subtract, pick:ask")
    enter(page, 0, "kind:if, kind:item, pick:codewords, pick:Anvil")
    page.taps("add:outcomes.0.do.1.then", "kind:read", "=210", "pick:now")
    page.save(**{"amount.health": "3"})
    assert (table.state["due"], table.facts["track._health"]) == (["210"], 7)

    reading(table, "210").taps("nothing").save()
    assert "Enter a section number" in text(table.get())
    enter(Page(table, "read-section", section="400"), 0, "kind:end, =Home at last").save()
    assert "Home at last" in text(table.get())
