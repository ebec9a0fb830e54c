"""Leaving a repair, and finding the lines that were set aside."""

import re
from datetime import timedelta

from campaigns.display import branches
from tests.table import text
from tests.web.playing import age, follow, number_of, press, rows


def standing(table):
    campaign = table.campaign
    return rows(table), list(campaign.live_branch), campaign.redo, campaign.to_enter


def undo_repair(page):
    return press(follow(page, "the repair"), "Take the repair back")


def test_a_repair_is_taken_back_to_just_how_things_stood(gate):
    before = standing(gate.play("find", "dig", "dig", "dig", "undo", "undo"))
    page = undo_repair(press(gate.get("entries/2/drop/"), "Accept"))
    assert "The repair was taken back" in text(page)
    assert standing(gate) == before
    assert gate.play("redo", "redo").facts["track.gold"] == 3
    assert "Take the repair back" not in text(gate.get("history/"))


def test_two_repairs_are_taken_back_in_turn_each_with_its_list_to_enter_again(gate):
    first = standing(gate.play("dig", "find", "break", "lost"))
    press(gate.get("entries/3/drop/"), "Accept")
    second = standing(gate)
    press(gate.get("entries/2/drop/"), "Accept")
    for named, before in (("Removed: Dig", second), ("Removed: Find the key", first)):
        page = gate.get("history/")
        assert f"Take the repair back{named}" in text(page)
        undo_repair(page)
        assert standing(gate) == before


def test_moves_made_since_the_repair_are_named_before_they_are_set_aside(gate):
    press(gate.play("dig").get("entries/2/drop/"), "Accept")
    preview = follow(gate.play("find").get("history/"), "Take the repair back")
    assert re.search("1 step will be set aside Find the key", text(preview))
    gate.play("dig")
    assert press(preview, "Take the repair back").status_code == 409


def test_play_since_a_repair_is_warned_of_before_anything_else(gate):
    press(press(gate.play("dig", "dig").get("entries/2/insert/"), "Find the key"), "Accept")
    assert "played since" not in text(gate.get("take-back/"))
    age(gate, timedelta(weeks=1))
    said = text(gate.play("lost", "dig", "dig").get("take-back/"))
    assert re.search("played since this repair. All 3 steps.*What will change", said)
    assert "Take the repair back, and all play since" in said


def test_a_rewind_to_before_a_repair_ends_its_list_to_enter_again_and_says_so(gate):
    gate.play("dig", "find", "dig", "break", "lost")
    press(gate.get("entries/3/drop/"), "Accept")
    replayed = gate.campaign.head
    left = ["Break the key", "Lost"]
    gate.play("lost").post(f"entries/{replayed}/rewind/")
    assert gate.campaign.to_enter == left
    preview = gate.get("entries/2/rewind/")
    assert "will no longer be listed" in text(preview)
    press(preview, "Rewind")
    assert gate.campaign.to_enter == []
    assert gate.play("redo").campaign.to_enter == left


def test_a_rewind_between_two_repairs_ends_only_the_list_of_the_one_that_it_goes_behind(gate):
    gate.play("dig", "won", "hill")
    press(press(gate.get("entries/3/replace/"), "Lost"), "Accept")
    gate.play("find", "break")
    press(press(gate.get(f"entries/{number_of(gate, 'find')}/replace/"), "Dig"), "Accept")
    assert gate.campaign.to_enter == ["Break the key", "By the hill"]
    gate.post(f"entries/{number_of(gate, 'lost')}/rewind/")
    assert gate.campaign.to_enter == ["By the hill"]


def test_with_no_repair_in_force_there_is_none_to_take_back(gate):
    assert "no repair to take back" in text(gate.post("take-back/"))
    press(gate.play("dig").get("entries/2/drop/"), "Accept")
    gate.post("entries/2/rewind/")
    assert "no repair to take back" in text(gate.post("take-back/"))


def test_redo_after_a_return_to_the_old_line_brings_the_list_to_enter_again_back(gate):
    press(gate.play("find", "break").get("entries/2/drop/"), "Accept")
    gate.post("entries/3/rewind/")
    assert gate.campaign.to_enter == []
    assert gate.play("redo").campaign.to_enter == ["Break the key"]


def test_every_line_set_aside_stays_in_reach(gate, monkeypatch):
    monkeypatch.setattr(branches, "PAGE_SIZE", 15)
    press(gate.play("find", "break").get("entries/2/drop/"), "Accept")
    newer = gate.play(*["dig", "undo"] * 20).get("history/branches/")
    assert "Branch 21 has 1 step" in text(newer)
    assert re.search("Break the key Branch 1 has 2 steps", text(follow(newer, "Older")))


def test_lines_that_end_alike_are_told_apart(gate):
    gate.play("find", "lost", "dig")
    for number in (2, 5):
        press(gate.get(f"entries/{number}/drop/"), "Accept")
    said = text(gate.get("history/branches/"))
    assert re.search(r"2 has 2 steps.*Removed: Lost.*1 has 3 steps.*Removed: Find", said)


def test_a_line_set_aside_is_read_through_with_its_notes(gate, monkeypatch):
    monkeypatch.setattr(branches, "PAGE_SIZE", 2)
    gate.play("dig", "find", "break", "lost").post("entries/3/note/", {"text": "Lucky"})
    gate.post("entries/2/rewind/")
    first = follow(gate.get("history/branches/"), "Branch 1")
    assert re.search("after this step: Dig.*A key in the mud.*Lucky.*The key snaps", text(first))
    assert "Thrown back" in text(follow(first, "Later")).partition("The steps that led here")[2]
