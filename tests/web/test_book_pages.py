"""What Now and the Book show of a group's own book, and the pages that add to it."""

import re
from pathlib import Path

import pytest

from campaigns.display.book.search import findable
from campaigns.forms.book_forms import read_titles
from campaigns.saves.position import Position
from scripts_engine import Refused
from tests.table import Table, markup, text
from tests.web.books import SALT_ROAD, BookTable, game_file, upload
from tests.web.conftest import joined

FIRST_EVENING = ("play scenario=1", "finish outcome=Won")


@pytest.fixture
def table(gm):
    return BookTable.imported(gm)


def steps_linked(response):
    return re.findall(r'class="its-step" href="[^"]*/entries/(\d+)/"', markup(response))


def test_the_first_run_is_one_page_that_leaves_a_scenario_in_play(gm):
    first = {"starter": "adventuring-party", "scenario": " 1 ", "scenario_title": "The Ford"}
    table = BookTable.begin(gm, characters="Mara, Tobin,", **first)
    assert "You are playing The Ford" in text(table.get())
    table.mark("track.mara._earned", by=6).play("finish outcome=Won")
    assert (table.seats, table.facts["track.mara._xp"]) == (["mara", "tobin"], 6)


def test_a_first_run_that_is_refused_keeps_what_was_typed(gm):
    typed = {"starter": "rival-sides", "characters": "Red, red", "scenario": "R-7"}
    response = gm.post("/new/any-game/", typed)
    assert response.status_code == 422
    assert 'value="R-7"' in markup(response)


def test_a_campaign_with_no_book_is_a_sheet_until_it_begins_one(gm):
    table = BookTable.with_fields(gm).mark("track._gold", by=3)
    assert "scenario is open" not in text(table.get())
    assert "Enter your next scenario" in text(table.get("book/"))
    response = table.player().post(
        "book/another-scenario/", {"scenario": "12", "scenario_title": "Ash"}
    )
    assert response.url.endswith("?scenario=12")
    assert "Scenario 12 Ash because you unlocked it." in text(table.get())
    assert table.facts["track._gold"] == 3


def test_now_gives_each_reason_with_a_link_to_its_move(table):
    won = str(table.play(*FIRST_EVENING).campaign.head)
    now = table.play("play scenario=2", "finish outcome=Lost").mark("track._week", to=1).get()
    assert "Scenario 2 because you won scenario 1." in text(now)
    assert "Read section 7.1 when Week reaches 2. because you won scenario 1." in text(now)
    assert steps_linked(now) == [won, won]
    now = table.mark("track._week", to=5).get()
    assert "Read section 7.1 because Week has reached 2." in text(now)
    assert "Read section 9 because Week is at least 5." in text(now)
    assert steps_linked(now) == [won, str(table.campaign.head), won]


def dock_of(table):
    return markup(table.get()).partition('<div class="moves">')[2]


def test_a_fights_round_is_ended_from_the_dock(table):
    assert "End round" not in dock_of(table)
    table.play("start-fight")
    assert "End round" in dock_of(table)


def test_the_dock_leads_to_the_scenarios_where_there_are_several_to_choose_from(table):
    table.play("unlock scenario=77")
    assert 'href="#open-scenarios"' in dock_of(table)
    assert "Add a field" not in dock_of(table)
    assert 'id="open-scenarios"' in markup(table.get())


def test_a_first_scenario_that_was_lost_is_open_for_that_reason(table):
    assert "because it is unlocked from the start." in text(table.get())
    now = table.play("play scenario=1", "finish outcome=Lost").get()
    assert "because you lost it and can try again." in text(now)
    assert "from the start" not in text(now)
    assert steps_linked(now) == [str(table.campaign.head)]


def test_a_reason_names_the_if_that_its_line_was_inside(gm):
    rich = {"all": [{"field": "gold", "at_least": 5}]}
    poor = {"all": [{"field": "gold", "at_most": 0}]}
    table = BookTable.imported(gm, game_file(scenarios=[{"number": "1", "unlocked": True}]))
    table.won(
        "1",
        {"if": rich, "then": [{"add": "gold", "by": -5}, {"unlock": "2"}]},
        {"unlock": "3"},
        {"if": poor, "else": [{"read": "40"}]},
    )
    said = text(table.mark("track._gold", to=6).play(*FIRST_EVENING).get())
    because = "because you won scenario 1, and this was true then:"
    assert f"Scenario 2 {because} Gold is at least 5." in said
    assert "Scenario 3 because you won scenario 1." in said
    assert f"Read section 40 {because} Gold is more than 0." in said
    assert f"It was unlocked {because} Gold is at least 5." in text(table.get("book/map/"))


def test_a_gamebooks_first_section_is_where_its_story_begins(gm):
    table = BookTable.begin(gm, starter="gamebook", scenario="1")
    assert "because your story begins there." in text(table.get())
    table.play("read section=1").sent("move/", {"move": "apply", "lines": '[{"read": "9"}]'})
    assert "Read section 9 because you entered it by hand." in text(table.get())


def test_the_book_says_why_a_scenario_waits_or_was_closed(table):
    table.play("unlock scenario=2")
    assert "Waiting because “Ford held” is not in Deeds." in text(table.get("book/"))
    refused = table.post("book/another-scenario/", {"scenario": "2"})
    assert "You cannot play scenario 2 yet, because" in text(refused)
    closed = "Closed because you read section 7.1, and this was true then: Gold is less than 10."
    assert closed in text(table.play("read section=7.1").get("book/"))


def test_a_date_is_so_far_on_or_at_a_number_that_has_not_passed(table):
    date = {"section": "41", "counter": "week", "how": "in", "amount": "2"}
    table.mark("track._week", to=2).sent("book/calendar/", date)
    table.sent("book/calendar/", date | {"section": "42", "how": "at", "amount": "3"})
    assert "has passed" in text(table.post("book/calendar/", date | {"how": "at", "amount": "1"}))
    assert table.mark("track._week", to=3).state["due"] == ["42"]
    assert table.mark("track._week", to=4).state["due"] == ["41", "42"]


def test_pasted_titles_keep_the_lines_and_are_found_by_search(table):
    table.sent("book/titles/", {"rows": "No.\tTitle\r\n1\tThe Ömer <b>Ford\r\n8\tGull Market"})
    table.sent("book/words/", {"scenario_word": "Quest"}).play(*FIRST_EVENING)
    assert "Quest 1 The Ömer <b>Ford Done" in text(table.get("book/?q=omer"))
    assert "No results" in text(table.get("book/?q=gull"))
    assert "Gull Market Locked" in text(table.get("book/?q=gull&unread=yes"))
    assert table.facts["track._gold"] == 10


@pytest.mark.parametrize(
    "row",
    [
        "7.1\tSalt, and Ash\tdone",
        '7.1,"Salt, and Ash"',
        '"7.1","Salt, and Ash"',
        " 7.1  Salt, and Ash ",
        "7.1. Salt, and Ash",
        "#7.1 – Salt, and Ash",
        "Quest 7.1: Salt, and Ash",
    ],
)
def test_a_row_is_read_as_people_write_it(row):
    assert read_titles(f"{row}\n\nR-2", ["Quest"]) == {"7.1": "Salt, and Ash", "R-2": ""}


@pytest.mark.parametrize(
    ("rows", "said"),
    [("1 Ash\nThe Ford", "does not start with a number"), ("r1 A\nR1 B", "two different titles")],
)
def test_a_row_that_is_unclear_is_refused(rows, said):
    with pytest.raises(Refused, match=said):
        read_titles(rows, [])


def test_a_line_whose_field_has_gone_shows_as_broken(table):
    table.play(*FIRST_EVENING).sent("fields/_gold/", {"remove": "yes"})
    assert "It has a broken line." in text(table.get("book/"))
    said = text(table.get("book/passage/?kind=scenario&number=1"))
    assert "This line is broken." in said
    assert "Unlock scenario 2." in said


@pytest.mark.parametrize("path", ["sheet/", "resume/"])
def test_the_sheet_and_the_recap_say_where_the_book_stands(table, path):
    said = text(table.play(*FIRST_EVENING).get(path))
    assert "Open scenarios 2 Finished scenarios 1" in said
    assert "Section 7.1 when Week reaches 2" in said


def test_a_repair_offers_the_books_moves(table):
    table.play(*FIRST_EVENING, "read section=R-1 outcome=Pay")
    assert "End scenario 1: Lost" in text(table.get("entries/3/replace/"))
    assert "Start scenario 2" in text(table.get("entries/4/insert/"))
    assert "Read section R-1: Refuse" in text(table.get("entries/4/replace/"))
    assert "Unlock a scenario" in text(table.get("entries/2/insert/"))
    table.sent("entries/3/replace/?accept", {"move": "finish", "outcome": "Lost"})
    assert (table.state["scenarios"], table.facts["track._gold"]) == ({"1": "open"}, -2)


def test_each_page_lets_in_only_those_it_should(table, other_gm):
    viewer = table.seen_by(joined(table.campaign.viewer_key, "Vi"))
    visitors = [table.seen_by(other_gm), viewer, table.player(), table]
    statuses = {
        "": [404, 200, 200, 200],
        "passage/?number=1": [404, 200, 200, 200],
        **dict.fromkeys(
            ["another-scenario/", "section-number/", "calendar/"], (404, 403, 200, 200)
        ),
        **dict.fromkeys(["titles/", "words/"], (404, 403, 403, 200)),
    }
    for path, expected in statuses.items():
        assert [each.get(f"book/{path}").status_code for each in visitors] == list(expected), path
    for path in ("another-scenario/", "calendar/", "titles/", "words/"):
        refused = [each.post(f"book/{path}").status_code for each in visitors[:3]]
        assert refused == [422 if status == 200 else status for status in statuses[path][:3]], path


def test_no_page_holds_what_the_group_has_not_reached(gm):
    won = [{"unlock": "2"}, {"close": "SECRET-1"}, {"read": "41", "in": 9, "of": "week"}]
    outcomes = [{"label": "Won", "do": won}, {"label": "Lost", "do": [{"remind": "SECRET"}]}]
    unmet = {"all": [{"scenario": "SECRET-2", "is": "done"}]}
    scenarios = [
        {"number": "1", "unlocked": True, "outcomes": outcomes},
        {"number": "2", "needs": unmet, "start": [{"remind": "SECRET"}]},
        {"number": "SECRET-1", "title": "SECRET"},
    ]
    late = {"all": [{"field": "week", "at_least": 50}]}
    sections = [
        {"number": "41", "title": "SECRET", "note": "SECRET"},
        {"number": "SECRET-3", "due": late},
    ]
    table = BookTable.imported(gm, game_file(scenarios=scenarios, sections=sections))
    table.play(*FIRST_EVENING)
    paths = ["", "sheet/", "resume/", "history/", "entries/3/", "search/?q=secre"]
    paths += ["book/?kind=scenario", "book/?kind=section", "book/?kind=section&q=secre"]
    paths += [f"book/passage/?kind=scenario&number={each}" for each in ("1", "2", "SECRET-1")]
    paths += ["book/passage/?kind=section&number=41"]
    player = table.player()
    for path in paths:
        assert "SECRET" not in table.get(path, follow=True).content.decode().upper(), path
        asked = path + "&unread=yes" if "?" in path else path
        assert "SECRET" not in player.get(asked, follow=True).content.decode().upper(), path
    assert "SECRET" not in repr(findable(Position.load(table.campaign)))
    assert "SECRET-3" in text(table.get("book/?kind=section&unread=yes"))


def test_a_campaign_of_version_2_begins_a_book_and_keeps_all_that_it_had(gm):
    export = Path(__file__).parents[1] / "saves" / "2" / "any-game.loremark.json"
    table = BookTable.imported(gm, export.read_bytes())
    before = table.facts
    table.post("book/another-scenario/", {"scenario": "12"})
    assert before.items() <= table.facts.items()
    table.won("12", {"unlock": "13"}).play("play scenario=12", "finish outcome=Won")
    assert table.state["scenarios"] == {"12": "done", "13": "open"}
    assert table.play("undo", "undo", "undo").facts == before


def test_a_game_with_its_own_rules_says_that_it_leaves_a_files_book_out(gm):
    ferry = Table.start(gm, "last-ferry")
    added = ferry.post("layout/", upload(SALT_ROAD), follow=True)
    assert "scenarios, sections and lines were left out" in text(added)
    assert "This game has its own rules" in text(ferry.post("layout/", upload(SALT_ROAD)))


def test_the_way_that_an_if_did_not_go_is_for_the_gm_alone(table):
    untaken = [{"unlock": "X-77"}, {"remind": "Burn the map"}, {"add": "xp", "by": 77}]
    table.won("1", {"if": {"all": [{"field": "gold", "at_least": 99}]}, "then": untaken})
    player = table.play(*FIRST_EVENING).player()
    passage = "book/passage/?kind=scenario&number=1"
    for path in (f"{passage}&unread=yes", "book/uses/?field=xp", "search/?q=Burn"):
        assert not re.search("X-77|the map|Add 77", text(player.get(path))), path
    assert "Show what we have not read" in text(table.get(passage))
    assert "Unlock scenario X-77." in text(table.get(f"{passage}&unread=yes"))


def test_the_sheet_names_a_section_that_has_no_title(table):
    assert "Last passage read Section 41. " in text(table.play("read section=41").get("sheet/"))
