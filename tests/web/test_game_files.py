"""A book travels: in a game file, an export and a copy, but not in a save code."""

import json
from pathlib import Path

import pytest

from campaigns.catalogue import layouts
from campaigns.models import Campaign, OwnPassage
from campaigns.saves.position import Position
from campaigns.transfer import save_codes
from campaigns.writes.game import book
from tests.table import text
from tests.web.books import SALT_ROAD, BookTable, game_file, upload

FIRST_EVENING = ("play scenario=1", "finish outcome=Won")
DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def table(gm):
    return BookTable.imported(gm)


def standing(table):
    return {key: held for key, held in table.state.items() if key != "revision"}


def test_the_schema_is_current():
    """To renew it, write `layouts.schema()` to that file."""
    assert (DOCS / "game-file.schema.json").read_text("utf-8") == layouts.schema()


def test_the_manuals_example_is_the_one_that_these_tests_play():
    assert SALT_ROAD.decode() in (DOCS / "formats.md").read_text("utf-8")


def test_an_imported_game_guides_its_group(table):
    assert table.state["scenarios"] == {"1": "open"}
    table.play("join name=Wren", *FIRST_EVENING)
    assert (table.state["scenarios"], table.state["due"]) == ({"1": "done", "2": "open"}, [])
    assert table.facts[f"track.{table.seats[0]}._xp"] == 4
    assert table.mark("track._week", by=1).state["due"] == ["7.1"]
    assert table.play("read section=7.1").facts["track._gold"] == 0


def test_undo_cannot_take_the_fields_and_a_new_set_up_keeps_them(table):
    assert table.send("undo").status_code == 422
    table.play(*FIRST_EVENING).sent("entries/1/setup/?accept", {"characters": ["Wren"]})
    assert (table.facts["track.wren._xp"], table.state["scenarios"]["2"]) == (4, "open")


def test_the_game_file_holds_nothing_from_play(table):
    before = table.game_file
    table.play(*FIRST_EVENING, "draw deck=road card=R-1", "read section=R-1 outcome=Refuse")
    assert table.game_file == before
    saved, given = json.loads(before), json.loads(SALT_ROAD)
    assert saved["fields"] == given["fields"]
    assert saved["scenarios"] == [*given["scenarios"], {"number": "3"}]
    assert saved["sections"] == given["sections"]


def test_a_starting_item_that_a_line_removed_is_still_in_the_game_file(gm):
    field = {"id": "deeds", "label": "Deeds", "kind": "list", "items": ["Oath", "Debt", "Typo"]}
    table = BookTable.imported(gm, game_file(fields=[field]))
    table.won("1", {"remove": "deeds", "item": "oath"}).play(*FIRST_EVENING)
    table.mark("list._deeds:_2", remove="yes")
    assert json.loads(table.game_file)["fields"][0]["items"] == ["Oath", "Debt"]


def test_scenarios_that_were_unlocked_before_the_first_was_played_start_unlocked(gm):
    table = BookTable.with_fields(gm).play("unlock scenario=1", "unlock scenario=A")
    table.play(*FIRST_EVENING, "unlock scenario=2")
    second = BookTable.imported(gm, table.game_file)
    assert second.state["scenarios"] == {"1": "open", "A": "open"}


def won(*lines):
    return [{"number": "1"}, {"number": "4.2", "outcomes": [{"label": "Won", "do": lines}]}]


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"scenarios": won({"unlock": "2"}, {"fly": 1})}, "In scenario 4.2, outcome 1, line 2:"),
        ({"scenarios": won({"add": "gold"})}, "line 1: A line for a counter needs a number"),
        ({"scenarios": won({"add": "gold", "by": 1.5})}, "“by” has to be a whole number"),
        ({"scenarios": won({"add": "gold", "by": "n/a"})}, "line 1: “n/a” is neither a whole"),
        ({"scenarios": won({"set": "gold", "from": "1 000"})}, "“1 000” is neither a whole"),
        ({"scenarios": won({"read": "2", "when": 1})}, "“when” is not a word that belongs"),
        ({"scenarios": won(*[{"unlock": "2"}] * 31)}, "30 lines at most"),
        ({"sections": [{"number": "9", "due": {}}]}, "In section 9: A condition needs tests"),
        ({"sections": [{"title": "Rain"}]}, "In item 1 of the sections: “number” is missing"),
        ({"sections": [{"number": "r"}, {"number": "R"}]}, "Two sections have the number r"),
        ({"sections": [{"number": "1", "note": "a\0"}]}, "text cannot be read"),
        ({"after_scenario": [{"remind": ""}]}, "after every scenario, line 1: “remind” is empty"),
        ({"fields": [{"id": "a.b", "label": "A", "kind": "tick"}]}, "the field “A”: An id has"),
        ({"fields": [{"id": "a", "label": x, "kind": "tick"} for x in "AB"]}, "Two fields have"),
        ({"version": 3}, "newer Loremark"),
    ],
)
def test_a_faulty_game_file_is_refused_with_its_place_and_stores_nothing(gm, parts, said):
    response = gm.post("/import/", upload(game_file(**parts)))
    assert response.status_code == 422
    assert said in text(response)
    assert Campaign.with_unfinished.count() + OwnPassage.objects.count() == 0


def test_a_file_that_names_a_missing_field_is_taken_in_with_a_warning(table, gm):
    warning = "a field that this campaign does not have, such as “five”."
    faulty = game_file(after_scenario=[{"add": "gold", "by": "five"}])
    assert "does not have" not in text(table.get())
    assert warning in text(BookTable.imported(gm, faulty).get())
    running = BookTable.begin(gm)
    running.sent("layout/", upload(faulty))
    assert warning in text(running.get("fields/"))


def test_a_full_book_imports_even_if_it_names_more(gm, monkeypatch):
    monkeypatch.setattr(book, "MAX_PASSAGES", 5)
    table = BookTable.imported(gm).play(*FIRST_EVENING, "unlock scenario=3")
    assert (len(table.book.passages), table.state["scenarios"]["3"]) == (5, "open")


def test_an_export_and_a_copy_carry_the_book_whatever_its_numbers(table, gm):
    table.play(*FIRST_EVENING, "unlock 'scenario=Side 1/2 %20'", "read 'section=7 b'")
    imported = BookTable.imported(gm, table.get("export/").content)
    copied = BookTable.at(gm, table.post("copy/"))
    for twin in (imported, copied):
        assert (twin.book, standing(twin)) == (table.book, standing(table))
    assert imported.state["scenarios"]["Side 1/2 %20"] == "open"


def test_a_save_code_plays_on_without_the_book_and_takes_the_game_file_in_again(table, gm):
    table.play(*FIRST_EVENING).mark("track._week", by=1)
    code = save_codes.encode(Position.load(table.campaign))
    resumed = BookTable.at(gm, gm.post("/import/", {"code": code}))
    assert (resumed.state["due"], resumed.book.passages) == (["7.1"], [])
    resumed.sent("layout/", upload(table.game_file))
    assert resumed.play("read section=7.1").facts["track._gold"] == 0
    assert resumed.state["scenarios"] == {"1": "done", "2": "open"}


def test_a_running_campaign_keeps_its_own_fields_and_lines_and_gains_the_rest(gm):
    table = BookTable.begin(gm)
    gold = table.add("gold")
    table.won("1", {"add": gold.removeprefix("_"), "by": 3}).sent("layout/", upload(SALT_ROAD))
    assert "differs from your book in 1 scenario" in text(table.get("fields/"))
    table.play(*FIRST_EVENING, "read section=R-1 outcome=Pay")
    assert (table.facts[f"track.{gold}"], table.facts["track._week"]) == (1, 1)
    assert table.book.scenario("1").outcome_called("Lost").lines


def test_lines_follow_an_item_and_a_word_that_are_renamed(gm):
    deeds = {"id": "deeds", "label": "Deeds", "kind": "list", "items": ["Ford held"]}
    side = {"id": "side", "label": "Side", "kind": "choice", "options": ["Crown", "Gild"]}
    after = [{"set": "side", "to": "Gild"}]
    table = BookTable.imported(gm, game_file(fields=[deeds, side], after_scenario=after))
    table.mark("list._deeds:_0", name="Ford saved").play("unlock scenario=2")
    table.sent("fields/_side/", {"label": "Side", "kind": "choice", "options": "Crown, Guild"})
    assert table.state["scenarios"]["2"] == "open"
    assert table.play(*FIRST_EVENING).facts["value._side"] == "Guild"


def test_removing_a_field_names_where_it_is_used_without_naming_what_is_unread(table):
    said = text(table.get("fields/_gold/"))
    assert "in scenario 1 and 2 scenarios and sections that are not named here." in said
    table.sent("fields/_gold/", {"remove": "yes"})
    assert table.play(*FIRST_EVENING).state["scenarios"]["2"] == "open"


def test_a_deck_is_made_in_the_field_form(gm):
    table = BookTable.begin(gm)
    deck = table.add("Road", "deck", first=1, last=2, number_prefix="R-", sections="on")
    assert table.play(f"draw deck={deck} card=R-2").state["due"] == ["R-2"]
