import json

import pytest

from campaigns.display.todo import things_to_do
from campaigns.saves.position import Position
from tests.saves import SAVES
from tests.table import Table, text
from tests.web.battles import assault, tick, to_do
from tests.web.files import exported, from_code, from_file, refusal, save_code, upload
from tests.web.playing import press

FOUND = ["Stick on Iron Key (K1).", "Place Flag.", "Shuffle the deck."]


@pytest.fixture
def table(gm, settings, tmp_path):
    table = assault(gm, settings, tmp_path)
    assert to_do(table) == ["Put the Turn marker on 1."]
    table.post("todo/", {"all": "yes"})
    return table


def test_two_moves_of_one_marker_are_one_line_and_a_later_chore_replaces_the_earlier(table):
    assert to_do(table.play("next", "next")) == [
        "Move the Turn marker from 1 to 3.",
        "Draw for turn 3.",
    ]


def test_a_tick_is_stored_stays_in_its_place_and_is_no_step_for_undo(table, player):
    revision = table.play("find").campaign.revision
    tick(table.seen_by(player), "Iron Key")
    assert to_do(table) == ["✓ " + FOUND[0], *FOUND[1:]]
    assert table.campaign.revision == revision
    tick(table, "Iron Key", "no")
    assert to_do(table) == FOUND


def test_a_tick_that_is_sent_again_does_not_reverse_a_later_one(table):
    ticking = things_to_do(Position.load(table.play("find").campaign)).groups[0].lines[0]
    fields = {"line": ticking.id, "done": "yes", "tap": "tick-1"}
    table.post("todo/", fields)
    tick(table, "Iron Key", "no")
    assert table.post("todo/", fields).status_code == 302
    assert to_do(table) == FOUND


def test_what_is_ticked_goes_as_the_game_moves_on_and_the_rest_stays(table):
    tick(table.play("find"), "Iron Key")
    tick(table, "Shuffle")
    assert to_do(table.play("next")) == [
        "Move the Turn marker from 1 to 2.",
        FOUND[1],
        "Draw for turn 2.",
    ]


def test_undo_asks_to_take_off_only_what_was_stuck_on(table):
    assert to_do(table.play("find", "undo")) == []
    assert to_do(table.play("redo")) == FOUND
    tick(table, "Iron Key")
    assert to_do(table.play("undo")) == ["Take off Iron Key (K1)."]


def test_undoing_a_turn_asks_to_move_its_marker_back(table):
    table.play("next").post("todo/", {"all": "yes"})
    assert to_do(table.play("undo")) == ["Move the Turn marker from 2 to 1."]


def test_a_tick_never_copies_a_value_that_its_page_did_not_show(table):
    line = things_to_do(Position.load(table.play("next").campaign)).lines[0]
    late = table.play("next").post("todo/", {"line": line.id, "done": "yes"})
    assert (late.status_code, to_do(table)[0]) == (422, "Move the Turn marker from 1 to 3.")


def test_a_written_line_ends_with_the_battle_that_its_move_leads_into(table):
    assert to_do(table.play("find", "lost")) == [*FOUND[:2], "Clear the board."]
    assert to_do(table.play("undo")) == FOUND


def test_giving_a_piece_its_square_leaves_the_rest_of_the_list_and_the_passage(table):
    table.play("find", "plant square=B-2")
    assert to_do(table) == [FOUND[0], FOUND[2]]
    assert Position.load(table.campaign).news.read == "key"


def test_a_set_up_leaves_on_all_done_and_not_on_its_last_tick(table):
    tick(table.play("won"), "tiles")
    tick(table, "guards")
    assert to_do(table.play("next"))[-2:] == ["✓ Lay the tiles.", "✓ Place the guards."]
    table.post("todo/", {"all": "yes"})
    assert (to_do(table), table.facts["value.braced"]) == ([], True)
    assert to_do(table.play("lost"))[-2:] == ["Lay the tiles.", "Place the guards."]


def test_all_done_is_stale_after_a_move_that_its_page_did_not_show(table):
    late = table.play("find").post("todo/", {"all": "yes", "revision": 1})
    assert (late.status_code, to_do(table)) == (409, FOUND)


def test_a_repair_lists_what_differs_and_does_not_repeat_what_was_done(table):
    table.play("next", "find").post("todo/", {"all": "yes"})
    press(table.get("entries/2/drop/"), "Accept")
    assert to_do(table) == ["Move the Turn marker from 2 to 1."]


def test_things_to_do_travel_in_an_export_with_their_ticks(table, gm):
    tick(table.play("won", "next", "next"), "tiles")
    tick(table, "Draw")
    lines = ["Move the Turn marker from 1 to 3.", "✓ Draw for turn 3.", "✓ Lay the tiles."]
    assert to_do(from_file(gm, exported(table))) == [*lines, "Place the guards."]


def test_an_export_of_an_earlier_version_begins_with_nothing_to_do(table, gm):
    file = json.loads(exported(table.play("find", "won")))
    for name in ("real_table", "to_do", "ticks", "is_set_up"):
        del file[name]
    assert to_do(from_file(gm, json.dumps(file | {"version": 2}).encode())) == []


@pytest.mark.parametrize(
    "damage",
    [
        {"real_table": [{"key": "sticker.K1", "shows": "many"}]},
        {"real_table": [{"key": "stop", "shows": "wall"}]},
        {"to_do": [{"text": "Shuffle"}]},
        {"ticks": [1]},
    ],
)
def test_damaged_things_to_do_are_refused_by_name(table, gm, damage):
    file = json.dumps(json.loads(exported(table)) | damage).encode()
    assert f"damaged, at {next(iter(damage))}.0" in refusal(upload, gm, file)


def test_the_sheet_prints_what_is_still_to_do_and_its_code_points_there(table, gm):
    tick(table.play("find"), "Shuffle")
    sheet = text(table.get("sheet/"))
    assert f"Still to do on the table: {FOUND[0]} {FOUND[1]}" in sheet
    assert FOUND[2] not in sheet
    [line] = to_do(from_code(gm, save_code(table)))
    assert "still to do" in line


def test_a_piece_that_is_put_back_after_a_loss_needs_no_line(gm):
    altar = "place board=vault kind=altar square=E-3"
    table = Table.start(gm, "time-twist influence=1", "pull-lever", altar, "lost")
    assert "Remove Altar from E-3." in to_do(table)
    assert not [line for line in to_do(table.play(altar, "retry")) if "Altar" in line]


def test_a_piece_that_lags_and_is_then_logged_elsewhere_is_not_looked_for_where_it_was(table):
    table.play("find", "plant square=A-1", "plant square=B-2", "undo")
    assert "Move Flag from B-2 to A-1." in to_do(table)
    assert not [line for line in to_do(table.play("plant square=C-3")) if "Flag" in line]


def test_a_start_from_paper_lists_what_its_opening_changes(gm):
    paper = {"factions": ["demons", "chapter"], "title": "", "sticker.W02": 1}
    paper |= {"sticker.chapter.S1": 1, "sticker.chapter.S2": 1}
    entered = Table.at(gm, gm.post("/new/world-eater/from/scenario-3/", paper))
    lines = " ".join(to_do(entered))
    for words in (
        "Move the Military Power (Chapter) marker from 4 to 6",
        "Place Neutral on",
        "Put the Time Marker on I",
    ):
        assert words in lines
    assert "S1" not in lines


def test_a_save_from_the_first_release_has_its_typed_figures_on_the_recap(gm):
    table = from_file(gm, (SAVES / "database-0001" / "tuesdays.loremark.json").read_bytes())
    recap = text(table.get("resume/"))
    assert "in Scenario 2:Pools, Dark points: 41 typed" in recap.replace(": Pools, D", ":Pools, D")
    assert "in Scenario 1" in recap
    assert (to_do(table), table.campaign.head) == ([], 8)


def test_pieces_go_on_a_grid_only_after_the_set_up_has_built_the_map(gm):
    lines = to_do(Table.start(gm, "time-twist influence=0"))
    assert lines[0].startswith("Build the printed map")
    assert [line for line in lines[-2:] if "Tome" in line]
