from datetime import timedelta

from tests.table import text
from tests.web.playing import age, links


def test_resume_opens_the_table_on_the_same_evening_and_the_recap_after_a_break(table, gm):
    def resume():
        return next(address for address, words in links(gm.get("/")) if "Resume" in words)

    assert resume() == table.url
    age(table, timedelta(hours=6))
    assert resume() == f"{table.url}resume/"


def test_the_recap_tells_the_last_evening_its_notes_and_the_open_question(gate):
    gate.play("lost").post("entries/2/note/", {"text": "An old note"})
    age(gate, timedelta(weeks=1))
    gate.play("find", "break", "won").post("entries/3/note/", {"text": "Bring dice", "evening": 1})
    age(gate, timedelta(weeks=3))
    page = gate.get("resume/")
    for words in ("3 weeks ago", "The key snaps", "Bring dice", "Which way home?"):
        assert words in text(page)
    for words in ("Thrown back", "An old note"):
        assert words not in text(page)
    assert [address for address, words in links(page) if "Play on" in words] == [gate.url]


def test_in_mid_battle_the_first_set_up_is_folded_and_not_on_the_checklist(table):
    page = table.play("won", "attack", "next-turn").get("resume/")
    assert [note.heading for note in page.context["steps"]] == ["Your box", "The battle"]
    assert "Set up the board" in [note.heading for note in page.context["reminders"]]
    assert "Set up the board" in text(page)


def test_the_checklist_says_how_the_table_stands(gate):
    page = gate.play("find", "break", "find", "dig", "pitch kind=tent square=B-2").get("resume/")
    assert [task.text for task in page.context["tasks"]] == [
        "**Iron Key (K1)** is active.",
        "**Iron Key (K1)** is cancelled.",
        "Gold: marker on **1**.",
    ]
    assert "Lay out Camp from its log" in text(page)
    assert "Tent B-2" in text(page)
