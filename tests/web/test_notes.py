import re
from datetime import timedelta

import pytest

from campaigns import limits
from tests.table import text
from tests.web.conftest import joined
from tests.web.playing import (
    age,
    links,
    press,
)


def write(table, note, number=1, **more):
    return press(table.get(f"entries/{number}/note/"), "Save the note", {"text": note, **more})


def editor(table):
    return table.get(f"notes/{table.campaign.notes.get().pk}/")


def test_a_note_is_added_to_a_move_or_to_its_evening(table):
    table.play("lost", "replay")
    write(table, "So close", 2)
    [evening] = write(table, "Pizza night", 3, evening="on").context["story"].evenings
    assert [shown.note.text for shown in evening.notes] == ["Pizza night"]
    assert [[s.note.text for s in m.notes] for m in evening.moments] == [[], ["So close"], []]


def test_a_note_changes_no_revision_and_outlasts_an_undo(table):
    page = table.play("won").get()
    write(table, "So close", 2)
    assert press(page, "Undo").status_code == 200
    assert "So close" in text(table.get("history/"))


def test_a_note_stays_text_however_it_was_typed(table):
    page = write(table, "\ufeff <b>Zoe\u0308</b> \0 **won**\r\nTwice \r\n")
    assert "&lt;b&gt;Zoë&lt;/b&gt; **won**<br>Twice<" in page.content.decode()
    assert press(editor(table), "Save the note", {"text": "Edited"}).status_code == 200


@pytest.mark.parametrize(
    ("typed", "reason"), [(" ", "Fill in “Note”"), ("ab" * limits.NOTE, "can have")], ids=len
)
def test_a_refused_note_keeps_what_was_typed(table, typed, reason):
    response = write(table, typed)
    assert response.status_code == 422
    assert reason in text(response)
    assert f">{typed}</textarea>" in response.content.decode()
    assert not table.campaign.notes.exists()


def test_a_note_is_edited_and_deleted_by_emptying_it(table):
    write(table, "One\r\nTwo")
    assert "Three" in text(press(editor(table), "Save the note", {"text": "Three"}))
    press(editor(table), "Save the note", {"text": ""})
    assert not table.campaign.notes.exists()


def test_a_player_edits_only_their_own_notes_and_the_gm_any(table, player):
    write(table.seen_by(player), "Mine")
    another = joined(table.campaign.player_key, "Another")
    statuses = [editor(table.seen_by(c)).status_code for c in (player, table.client, another)]
    assert statuses == [200, 200, 403]


def test_of_two_edits_the_second_is_shown_both_and_may_save_again(table):
    write(table, "First")
    slow = editor(table)
    press(editor(table), "Save the note", {"text": "Quick"})
    clash = press(slow, "Save the note", {"text": "Slow"})
    assert clash.status_code == 409
    assert re.search("Quick.*Slow", text(clash))
    assert table.campaign.notes.get().text == "Quick"
    press(clash, "Save the note")
    assert table.campaign.notes.get().text == "Slow"


@pytest.fixture
def three_evenings(gate):
    """Entries 2, 3 and 4 are a week apart, and each has a note."""
    for evening, move in enumerate(("dig", "find", "break"), 1):
        write(gate.play(move), f"Note {evening}", gate.campaign.head)
        age(gate, timedelta(weeks=1))
    return gate


def notes_by_evening(table):
    story = table.get("history/").context["story"]
    found = []
    for evening in story.evenings:
        shown = evening.notes + [each for moment in evening.moments for each in moment.notes]
        found.append([each.note.text for each in shown])
    return found, [each.note.text for each in story.stray_notes]


def test_after_a_rewind_later_notes_stand_apart_under_their_own_dates(three_evenings):
    table = three_evenings
    table.post("entries/2/rewind/")
    assert notes_by_evening(table) == ([["Note 1"]], ["Note 2", "Note 3"])
    day = table.campaign.entries.get(number=4).made_at
    for path in ("history/", "history/print/"):
        marked = rf"step of {day.day} {day:%B %Y} at [^A-Z]+ set aside: Break the key Note 3"
        assert re.search(marked, text(table.get(path)))
    assert "Note 3" not in text(table.get("resume/")) + text(table.get("entries/2/"))
    assert "Note 3" in text(table.get("entries/4/"))
    assert notes_by_evening(table.play("redo")) == ([["Note 1"], ["Note 2"], ["Note 3"]], [])


def test_a_new_move_does_not_take_over_the_note_of_an_undone_one(three_evenings):
    table = three_evenings.play("undo", "dig")
    assert notes_by_evening(table) == ([["Note 1"], ["Note 2"], []], ["Note 3"])


def test_notes_follow_their_moves_through_a_repair(three_evenings):
    table = three_evenings
    press(press(table.get("entries/2/replace/"), "Gamble"), "Accept")
    assert notes_by_evening(table) == ([["Note 1"], ["Note 2"], ["Note 3"]], [])
    assert "set aside:" not in text(table.get("history/"))
    press(table.get("entries/6/drop/"), "Accept")
    assert notes_by_evening(table) == ([["Note 1"]], ["Note 2", "Note 3"])


def test_an_evenings_note_stays_with_it_when_its_last_move_is_undone(gate):
    write(gate.play("dig", "dig"), "Pizza night", 3, evening="on")
    assert notes_by_evening(gate.play("undo")) == ([["Pizza night"]], [])
    for path in ("history/", "resume/"):
        assert "Pizza night" in text(gate.get(path))
        assert not re.search("since (been )?set aside", text(gate.get(path)))


def test_an_evenings_note_outlasts_all_its_moves_and_joins_the_next_one_that_evening(gate):
    age(gate.play("dig"), timedelta(weeks=1))
    write(gate.play("find"), "Pizza night", 3, evening="on")
    assert re.search("about the evening of .* Pizza", text(gate.play("undo").get("history/")))
    assert notes_by_evening(gate.play("lost")) == ([[], ["Pizza night"]], [])


def test_a_note_is_one_tap_from_the_game_and_leads_back_to_it(table):
    address = next(address for address, said in links(table.get()) if "Write a note" in said)
    page = table.client.get(address)
    assert "Fix this step" not in text(page)
    assert "Your note is saved" in text(press(page, "Save the note", {"text": "Bring dice"}))
    assert table.campaign.notes.get().whole_evening
