import re

from tests.table import text
from tests.web.playing import (
    press,
    rows,
    stored,
)


def test_a_rewind_first_shows_each_change_once_and_stores_nothing(gate):
    before = stored(gate.play("dig", "find", "dig", "pitch kind=tent square=B-2"))
    said = text(gate.get("entries/2/rewind/"))
    assert "3 steps will be set aside" in said
    assert "Take off Iron Key (K1)" in said
    assert "Move the Gold marker from 2 to 1" in said
    assert "Remove Tent from B-2" in said
    assert (said.count("Iron Key"), said.count("Gold")) == (1, 1)
    assert stored(gate) == before


def test_the_preview_also_lists_what_has_no_marker(table):
    said = text(table.play("symbol-destroyed").get("entries/1/rewind/"))
    assert re.search(r"Faction Symbol ?from destroyed to standing", said, re.IGNORECASE)


def test_a_rewind_can_be_taken_back(gate):
    early = rows(gate.play("dig"))
    late = rows(gate.play("find", "gamble", "won"))
    press(gate.get("entries/2/rewind/"), "Rewind")
    assert rows(gate) == early
    assert rows(gate.play("redo")) == late


def test_a_line_that_was_left_can_be_returned_to_after_playing_on(gate):
    left = rows(gate.play("find", "won"))
    press(gate.get("entries/1/rewind/"), "Rewind")
    gate.play("dig", "won")
    assert "Steps set aside" in text(gate.get("history/"))
    preview = gate.get("entries/3/rewind/")
    assert "2 steps will be brought back" in text(preview)
    assert "Stick on Iron Key (K1)" in text(preview)
    press(preview, "Rewind")
    assert rows(gate) == left


def test_a_rewind_is_refused_if_the_game_has_moved_since_its_preview(gate):
    preview = gate.play("dig").get("entries/1/rewind/")
    before = stored(gate.play("dig"))
    again = press(preview, "Rewind")
    assert again.status_code == 409
    assert "2 steps will be set aside" in text(again)
    assert stored(gate) == before
    assert press(again, "Rewind").status_code == 200


def test_a_rewind_to_the_present_is_refused(gate):
    assert "at that point already" in text(gate.post("entries/1/rewind/"))
