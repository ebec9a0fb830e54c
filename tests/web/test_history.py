import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.table import text
from tests.web.battles import assault
from tests.web.playing import (
    Clock,
    age,
    correct,
    links,
    press,
)


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


def evenings(table):
    page = table.get("chronicle/")
    return [[moment.entry.move for moment in each.moments] for each in page.context["evenings"]]


def test_the_chronicle_tells_every_move_who_made_it_and_why_it_branched(table, player):
    table.seen_by(player).play("won")
    said = text(table.get("chronicle/"))
    assert re.search(r"The game was set up ?gm .* You won Scenario 1 ?Player", said)
    assert "Script 17, because your Faction Symbol was still standing" in said
    assert "Ruling" in said


def test_evenings_are_found_from_gaps_in_time(gate):
    for hours, move in ((4, "dig"), (4, "find"), (6, "break"), (0, "lost"), (500, "won")):
        age(gate, timedelta(hours=hours))
        gate.play(move)
    assert evenings(gate) == [["", "dig", "find"], ["break", "lost"], ["won"]]


def test_a_day_with_only_corrections_is_no_evening(gate):
    def headings():
        return re.findall(r"Evening \d|Corrections", text(gate.get("chronicle/print/")))

    age(gate.play("dig"), timedelta(days=3))
    correct(gate, "track.gold", "5")
    assert headings() == ["Evening 1", "Corrections"]
    age(gate, timedelta(days=3))
    correct(gate, "track.gold", "6")
    gate.play("dig")
    assert headings() == ["Evening 1", "Corrections", "Evening 2"]


def test_each_tap_of_a_folded_run_of_marks_can_be_reached(gm, settings, tmp_path):
    table = assault(gm, settings, tmp_path)
    for _ in range(3):
        table.post("mark/", {"key": "track.gold", "by": "1"})
    table.play("next").post("mark/", {"key": "track.gold", "by": "1"})

    def entries_linked(path):
        return re.findall(r'/entries/(\d+)/"', table.get(path).content.decode())

    assert entries_linked("chronicle/") == ["1", "4", "5", "6"]
    assert entries_linked("entries/4/") == ["2", "3"]
    assert entries_linked("entries/2/") == ["3", "4"]


def test_a_repair_leaves_each_move_in_its_evening(gate):
    age(gate.play("dig"), timedelta(weeks=1))
    age(gate.play("lost"), timedelta(weeks=1))
    press(press(gate.get("entries/3/insert/"), "Find the key"), "Accept")
    assert evenings(gate) == [["", "dig"], ["find", "lost"]]


def test_moves_stay_in_order_and_are_truly_dated_after_one_made_with_the_clock_fast(gate, clock):
    today = clock.now
    clock.now += timedelta(days=300)
    gate.play("find")
    clock.now = today + timedelta(minutes=5)
    gate.play("dig", "break")
    assert evenings(gate) == [[""], ["find"], ["dig", "break"]]
    assert gate.campaign.line.last().made_at == gate.campaign.played_at == clock.now


@pytest.mark.parametrize(
    ("zone", "day", "time"),
    [
        ("America/New_York", "Friday 2 May 2025", "21:30"),
        ("Asia/Tokyo", "Saturday 3 May 2025", "10:30"),
        ("Nowhere/Known", "Friday 2 May 2025", "01:30"),
    ],
)
def test_times_are_shown_in_the_viewers_zone(table, gm, zone, day, time):
    table.campaign.entries.update(made_at=datetime(2025, 5, 3, 1, 30, tzinfo=UTC))
    gm.cookies["loremark_zone"] = zone
    assert re.search(f"Evening 1 {day}.*{time}", text(table.get("chronicle/")))


def test_the_chronicle_is_paged_and_the_keepsake_is_whole(gate):
    gate.play("find", *["dig"] * 55, "break").post("entries/2/note/", {"text": "Lucky"})
    last, first, whole = (text(gate.get(f"chronicle/{p}")) for p in ("", "?page=1", "print/"))
    words = ("A key in the mud", "Lucky", "The key snaps")
    assert [each in last for each in words] == [False, False, True]
    assert [each in first for each in words] == [True, True, False]
    assert all(each in whole for each in words)
    assert f"{gate.url}chronicle/?page=2" in dict(links(gate.get("entries/58/")))


def test_a_move_that_was_undone_leaves_the_chronicle_but_keeps_its_page(gate):
    assert "A key in the mud" not in text(gate.play("find", "undo").get("chronicle/"))
    assert re.search("Set aside.*A key in the mud", text(gate.get("entries/2/")))


def test_a_moves_page_lists_what_it_changed(gate):
    assert re.search("Gold ?from 0 to 7", text(gate.play("gamble roll=7").get("entries/2/")))
