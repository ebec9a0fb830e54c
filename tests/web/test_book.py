"""A group's own book: how it is stored, and how its moves are made."""

import json

import pytest

from campaigns.saves import books
from campaigns.saves.position import Position
from campaigns.writes.game import book
from campaigns.writes.game.journal import Stale
from scripts_engine import Refused
from tests.table import text
from tests.web.books import BookTable, lines

GOLD = {"add": "gold", "by": 10}
RICH = {"all": [{"field": "gold", "at_least": 10}]}
DONE = {"scenario": "1", "is": "done"}
IF_RICH = {"if": RICH, "then": [{"add": "week", "by": 1}]}


@pytest.fixture
def table(gm):
    """A campaign in which scenario 1 is being played."""
    return BookTable.with_fields(gm).play("unlock scenario=1", "play scenario=1")


def test_undo_takes_back_a_whole_ending_and_keeps_its_lines(table):
    table.won("1", GOLD, {"unlock": "2"}, {"read": "7.1"}).play("finish outcome=Won")
    assert (table.facts["track._gold"], table.facts["track.battles"]) == (10, 1)
    assert table.play("undo").facts["track._gold"] == 0
    assert table.play("finish outcome=won").facts["track._gold"] == 10
    assert [each.number for each in table.book.scenarios + table.book.sections] == ["1", "2", "7.1"]


def test_state_json_has_the_scenarios_and_what_is_due(table):
    table.write("scenario", "3", needs=RICH).write("section", "9", due={"any": [DONE]})
    table.won("1", {"unlock": "2"}, {"unlock": "3"}, {"close": "4"}, {"read": "7.1"})
    state = table.play("finish outcome=Won").state
    assert state["scenarios"] == {"1": "done", "2": "open", "3": "waiting", "4": "closed"}
    assert state["due"] == ["7.1", "9"]


def test_only_the_gm_sets_a_scenarios_state(table):
    refused = table.player().send("'Set Scenario' scenario=5 state=done")
    assert (refused.status_code, "Only the GM" in text(refused)) == (422, True)
    assert table.play("set-scenario scenario=5 state=done").state["scenarios"]["5"] == "done"


def test_every_kind_of_line_is_stored_as_it_was_entered(table):
    written = [
        {"add": "xp", "ask": True, "who": "one"},
        {"subtract": "gold", "by": "week"},
        {"set": "gold", "to": 0},
        {"set": "gold", "from": "week"},
        {"set": "cursed", "to": False},
        {"set": "deeds", "item": "Ford", "to": "struck"},
        {"read": "7", "in": 0, "of": "week"},
        {"if": {"any": [{"field": "cursed", "is": False}, {"section": "7", "had": "Pay"}]}},
        {"if": RICH, "else": [{"remove": "deeds", "item": ["Ford", "Fort"], "by": 2}]},
    ]
    table.won("1", *written)
    assert table.campaign.passages.get(key="1").content["outcomes"][0]["do"] == written


def test_a_player_enters_what_is_not_known_and_only_the_gm_changes_it(table):
    table.won("1", GOLD, is_gm=False)
    with pytest.raises(Refused, match="Only the GM"):
        table.won("1", is_gm=False)
    table.outcome("1", "Lost", is_gm=False)
    outcomes = table.won("1").book.scenario("1").outcomes
    assert [(each.lines, each.stays_open) for each in outcomes] == [([], False), ([], True)]


def test_two_people_editing_one_scenario_is_a_clash(table):
    seen = table.campaign.book_revision
    table.won("1", GOLD, {"unlock": "2"}, author="Pat")
    with pytest.raises(Stale, match="Pat"):
        table.won("1", seen=seen)
    assert table.won("2", seen=seen).book.scenario("1").outcomes[0].lines


def test_a_full_book_refuses_a_line_that_names_one_more(table, monkeypatch):
    monkeypatch.setattr(book, "MAX_PASSAGES", 2)
    with pytest.raises(Refused, match="holds 2 scenarios"):
        table.won("1", {"unlock": "2"}, {"unlock": "3"})
    assert table.campaign.passages.count() == 1


def test_another_authors_mark_that_turns_an_if_makes_the_move_stale(table):
    table.won("1", IF_RICH)
    finish = {"move": "finish", "outcome": "Won", "revision": table.campaign.revision}
    table.mark("track._gold", by=4)
    table.player().mark("track._gold", by=6)
    response = table.post("move/", finish)
    assert (response.status_code, "another way" in text(response)) == (409, True)


def test_ones_own_marks_and_those_that_turn_no_if_do_not_make_it_stale(table):
    table.won("1", IF_RICH)
    finish = {"move": "finish", "outcome": "Won", "revision": table.campaign.revision}
    table.player().mark("track._gold", by=1)
    table.mark("track._gold", by=10)
    assert table.sent("move/", finish).facts["track._week"] == 1


def test_a_move_is_stale_if_its_preview_took_another_path_or_had_other_lines(table):
    finish = {"move": "finish", "outcome": "Won", "book-revision": table.campaign.book_revision}
    table.won("1", IF_RICH)
    assert table.post("move/", finish | {"path": "n"}).status_code == 409
    finish["book-revision"] = table.campaign.book_revision
    assert table.post("move/", finish | {"path": "y"}).status_code == 409
    assert table.post("move/", finish | {"path": "n"}).status_code == 302


def test_a_repair_plays_todays_lines_with_the_numbers_and_lines_that_the_entry_kept(table):
    asked = {"add": "gold", "ask": True}
    once = json.dumps([{"add": "xp", "by": 2}])
    table.won("1", asked).mark("track._week", by=1)
    mark = table.campaign.head
    table.sent("move/", {"move": "finish", "outcome": "Won", "amount.gold": 7, "lines": once})
    table.won("1", GOLD, asked).sent(f"entries/{mark}/drop/?accept", {})
    assert [table.facts[f"track.{key}"] for key in ("_gold", "wren._xp", "_week")] == [17, 2, 0]


def test_a_line_ends_the_campaign_under_its_endings_name(table):
    table.won("1", {"end": "The {long} **road**"}, GOLD).play("finish outcome=Won")
    assert (table.state["ending"], table.facts["track._gold"]) == ("over", 10)
    assert "The {long} **road** The campaign is over." in text(table.get())


def test_a_page_loads_only_what_is_live(table):
    table.won("1", GOLD, {"unlock": "2"}).write("section", "5").write("section", "9", due=RICH)
    book.save_after_scenario(table.campaign, lines(GOLD), **table.as_editor())
    live = books.for_page(Position.load(table.campaign))
    assert {each.number for each in live.scenarios + live.sections} == {"1", "9"}
    assert live.scenario("1").outcomes[0].lines is None
