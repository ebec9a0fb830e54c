import pytest

from campaigns import limits
from tests.table import text
from tests.web.playing import press

WOUNDS, RATIONS = "blank.wounds::", "blank.rations::"


def save(page, typed=None):
    return press(page, "Save the notes", typed)


def blanks(table):
    return {key: typed for key, typed in table.facts.items() if key.startswith("blank.")}


@pytest.mark.parametrize("path", ["resume/", "sheet/"])
def test_table_notes_show_in_the_recap_and_the_sheet(gate, path):
    save(gate.get("notes/"), {"pinned": "Box is <upstairs>", WOUNDS: "Zoë has 3"})
    assert "Box is <upstairs>" in text(gate.get(path))
    assert "Zoë has 3" in text(gate.get(path))


def test_a_space_is_cleared_by_emptying_it(gate):
    save(gate.get("notes/"), {"pinned": "One\r\nTwo", WOUNDS: "3", RATIONS: "2"})
    save(gate.get("notes/"), {WOUNDS: " "})
    assert (gate.campaign.pinned, blanks(gate)) == ("One\nTwo", {RATIONS: "2"})


def test_two_people_fill_in_different_spaces_at_once(gate):
    one, other = gate.get("notes/"), gate.get("notes/")
    save(one, {WOUNDS: "3"})
    save(other, {RATIONS: "2"})
    assert blanks(gate) == {WOUNDS: "3", RATIONS: "2"}


def test_the_second_to_fill_in_one_space_is_shown_both_and_may_save_again(gate):
    one, other = gate.get("notes/"), gate.get("notes/")
    save(one, {WOUNDS: "3", "pinned": "Theirs"})
    clash = save(other, {WOUNDS: "4"})
    assert clash.status_code == 409
    assert "Someone else saved “3”" in text(clash)
    save(clash)
    assert (gate.campaign.pinned, blanks(gate)) == ("Theirs", {WOUNDS: "4"})


def test_too_long_a_text_is_refused_and_all_that_was_typed_is_kept(gate):
    refused = save(gate.get("notes/"), {WOUNDS: "x" * (limits.BLANK + 1), RATIONS: "2"})
    assert (refused.status_code, blanks(gate)) == (422, {})
    save(refused, {WOUNDS: "3"})
    assert blanks(gate) == {WOUNDS: "3", RATIONS: "2"}


def test_a_space_that_has_gone_meanwhile_is_not_dropped_in_silence(gate):
    page = gate.get("notes/")
    gate.play("won")
    refused = save(page, {WOUNDS: "3", RATIONS: "2"})
    assert "one of those blanks is no longer there" in text(refused)
    save(refused)
    assert blanks(gate) == {RATIONS: "2"}


def test_what_was_typed_ends_with_its_part_and_comes_back_on_undo(gate):
    save(gate.get("notes/"), {RATIONS: "2"})
    assert blanks(gate.play("won")) == {}
    assert blanks(gate.play("undo")) == {RATIONS: "2"}
