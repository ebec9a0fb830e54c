from datetime import timedelta

from scripts_engine.expressions import plain
from tests.table import text
from tests.web.battles import to_do
from tests.web.playing import age, links, press
from tests.web.sheets import Sheet

WEEK = timedelta(weeks=1)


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
    for words in ("That was 21 days ago.", "The key snaps", "Bring dice", "Which way home?"):
        assert words in text(page)
    for words in ("Thrown back", "An old note"):
        assert words not in text(page)
    assert [address for address, words in links(page) if "Continue playing" in words] == [gate.url]


def checklist(table):
    groups = table.get("resume/").context["checklist"]
    return [
        ("✓ " if line.done else "") + plain(line.text) for each in groups for line in each.lines
    ]


def test_in_mid_battle_the_first_set_up_is_folded_and_not_on_the_checklist(table):
    page = table.play("won", "attack", "next-turn").get("resume/")
    [set_up, *_] = [note.heading for note in page.context["reminders"] if note.style == "setup"]
    assert set_up not in [group.heading for group in page.context["checklist"]]
    assert set_up in text(page)


def test_the_checklist_says_how_the_table_stands(gate):
    gate.play("find", "break", "find", "dig", "pitch kind=tent square=B-2")
    assert checklist(gate) == [
        "Stick on 2 × Iron Key (K1). Cancel Iron Key (K1).",
        "Put the Gold marker on 1.",
        "Lay out Camp from its log, below.",
    ]
    assert "Tent B-2" in text(gate.get("resume/"))
    gate.post("todo/", {"all": "yes"})
    assert checklist(gate)[0] == "Iron Key (K1) is active. Iron Key (K1) is cancelled."


def test_a_tick_on_the_checklist_is_kept_and_ticks_the_thing_to_do_that_it_covers(gate):
    age(gate.play("dig", "pitch kind=tent square=B-2"), WEEK)
    page = press(gate.get("resume/"), "Lay out")
    assert page.wsgi_request.path == f"{gate.url}resume/"
    assert checklist(gate) == [
        "Put the Gold marker on 1.",
        "✓ Lay out Camp from its log, below.",
    ]
    assert to_do(gate) == ["Put the Gold marker on 1.", "✓ Place Tent on B-2."]
    press(page, "Lay out")
    assert "✓" not in "".join(checklist(gate) + to_do(gate))


def test_the_checklists_ticks_outlast_a_mark_and_are_gone_by_the_next_evening(siege):
    age(siege, WEEK)
    press(siege.get("resume/"), "Put the Doom marker")
    siege.post("mark/", {"key": "track.gold", "by": 1})
    assert "✓ Put the Doom marker on 2." in checklist(siege)
    age(siege, WEEK)
    assert "Put the Doom marker on 2." in checklist(siege)


def test_a_tick_on_an_old_checklist_says_nothing_of_a_marker_that_has_moved_since(gate):
    page = gate.play("dig").get("resume/")
    gate.play("dig")
    assert press(page, "Put the Gold marker").status_code == 422
    assert to_do(gate) == ["Put the Gold marker on 2."]


def notes(table, name="notes"):
    return [(each.note.text, each.about) for each in table.get("resume/").context[name]]


def test_this_attempts_note_heads_the_recap_and_a_lost_ones_says_what_it_was_about(siege):
    siege.play("next-turn").post("pack-up/", {"line": "They lead 5 to 2"})
    assert notes(siege) == [("They lead 5 to 2", "")]
    siege.play("lost").post("pack-up/", {"line": "Try the gate"})
    assert notes(siege) == [("Try the gate", "")]
    about = "Written in Night 1, before this step: “Lost”"
    assert notes(siege, "earlier_notes") == [("They lead 5 to 2", about)]
    page = text(siege.get("resume/"))
    assert page.index("Try the gate") < page.index(about) < page.index("They lead 5 to 2")


def test_a_note_from_earlier_in_this_battle_says_its_step(siege):
    siege.play("ring").post("pack-up/", {"line": "They lead"})
    about = "Written in Night 1, at this step: “Ring the bell”"
    assert notes(siege.play("next-turn")) == [("They lead", about)]


def test_a_line_written_after_a_mark_is_dated_by_the_move_that_followed(siege):
    siege.post("mark/", {"key": "track.gold", "by": 1})
    siege.post("pack-up/", {"line": "They lead"})
    about = "Written in Night 1, before this step: “Ring the bell”"
    assert notes(siege.play("ring")) == [("They lead", about)]


def test_a_line_for_next_time_outlasts_an_undo_and_says_so(siege):
    siege.play("ring").post("pack-up/", {"line": "They lead"})
    siege.play("undo")
    for page in ("resume/", "pack-up/", "sheet/"):
        for words in ("They lead", "whole evening, before “Ring the bell” was taken back"):
            assert words in text(siege.get(page))


def test_a_battle_that_read_no_passage_is_told_though_marks_followed_it(gm):
    sheet = Sheet.begin(gm)
    gold = sheet.add("Gold")
    sheet.play("end-battle name=January result=won")
    summary = plain(sheet.campaign.live_branch.last().summary)
    sheet.mark(f"track.{gold}", to=3)
    assert summary in text(sheet.get("resume/"))
