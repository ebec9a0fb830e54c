import re

import pytest

from campaigns import limits
from tests.table import text
from tests.web.conftest import joined
from tests.web.playing import (
    press,
)


def write(table, note, number=1, **more):
    return press(table.get(f"entries/{number}/"), "Save the note", {"text": note, **more})


def editor(table):
    return table.get(f"notes/{table.campaign.notes.get().pk}/")


def test_a_note_is_added_to_a_move_or_to_its_evening(table):
    table.play("lost", "replay")
    write(table, "So close", 2)
    [evening] = write(table, "Pizza night", 3, evening="on").context["evenings"]
    assert [note.text for note in evening.notes] == ["Pizza night"]
    assert [[note.text for note in m.notes] for m in evening.moments] == [[], ["So close"], []]


def test_a_note_changes_no_revision_and_outlasts_an_undo(table):
    page = table.play("won").get()
    write(table, "So close", 2)
    assert press(page, "Undo").status_code == 200
    assert "So close" in text(table.get("chronicle/"))


def test_a_note_stays_text_however_it_was_typed(table):
    page = write(table, "\ufeff <b>Zoe\u0308</b> \0 **won**\r\nTwice \r\n")
    assert "&lt;b&gt;Zoë&lt;/b&gt; **won**<br>Twice<" in page.content.decode()
    assert press(editor(table), "Save the note", {"text": "Edited"}).status_code == 200


@pytest.mark.parametrize(
    ("typed", "reason"), [(" ", "A note is needed"), ("ab" * limits.NOTE, "can have")], ids=len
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
