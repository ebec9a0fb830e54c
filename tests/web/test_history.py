import re
from datetime import UTC, datetime, timedelta

import pytest

from campaigns.display import history_pages
from tests.table import Table, text
from tests.web.battles import assault
from tests.web.playing import (
    GATE,
    Clock,
    age,
    correct,
    install,
    links,
    press,
)
from tests.web.sheets import Sheet


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


def evenings(table):
    page = table.get("history/")
    return [
        [moment.entry.move for moment in each.moments] for each in page.context["story"].evenings
    ]


def test_every_tap_says_who_made_it_and_why_it_branched(table, player):
    table.seen_by(player).play("won")
    said = text(table.get("history/?taps=1"))
    assert re.search(r"The game was set up ?gm .* You won [^·]*Player ·", said)
    assert "Script 17, because your Faction Symbol is still standing" in said
    assert "Ruling" in said


def test_evenings_are_found_from_gaps_in_time(gate):
    for hours, move in ((4, "dig"), (4, "find"), (6, "break"), (0, "lost"), (500, "won")):
        age(gate, timedelta(hours=hours))
        gate.play(move)
    assert evenings(gate) == [["", "dig", "find"], ["break", "lost"], ["won"]]


def test_a_day_with_only_corrections_is_no_evening(gate):
    def headings():
        return re.findall(r"Evening \d|Corrections", text(gate.get("history/print/")))

    age(gate.play("dig"), timedelta(days=3))
    correct(gate, "track.gold", "5")
    assert headings() == ["Evening 1", "Corrections"]
    age(gate, timedelta(days=3))
    correct(gate, "track.gold", "6")
    gate.play("dig")
    assert headings() == ["Evening 1", "Corrections", "Evening 2"]


def entries_linked(page):
    return [int(number) for number in re.findall(r'/entries/(\d+)/"', page.content.decode())]


def test_taps_and_edits_are_behind_the_switch_where_each_can_be_reached(gm, settings, tmp_path):
    table = assault(gm, settings, tmp_path)
    for _ in range(3):
        table.post("mark/", {"key": "track.gold", "by": "1"})
    table.play("lost")
    page = table.get("history/")
    assert entries_linked(page) == [1, 5]
    assert "hiding 3 taps" in text(page)
    assert entries_linked(table.get("history/?taps=1")) == [1, 2, 3, 4, 5]
    assert f"{table.url}history/?entry=3&taps=1" in dict(links(table.get("entries/3/")))
    table.post("entries/3/note/", {"text": "A bribe"})
    assert entries_linked(table.get("history/")) == [1, 3, 5]


def test_history_the_printed_story_and_the_recap_tell_the_same_steps(gate):
    correct(gate.play("find"), "track.gold", "5")
    gate.play("lost")
    told = [gate.get(path).context["story"].moments for path in ("history/", "history/print/")]
    told.append(gate.get("resume/").context["moments"])
    assert [[moment.entry.number for moment in each] for each in told] == [[1, 2, 4]] * 3


def test_a_turn_in_which_nothing_was_read_is_no_part_of_the_story(gm, settings, tmp_path):
    wait = "moves:\n  - {name: wait, at: all, label: Wait, do: [{add: turn}]}\n"
    install(settings, tmp_path, GATE.replace("moves:\n", wait))
    assert evenings(Table.start(gm, "gate").play("wait", "find")) == [["", "find"]]


def test_a_tick_on_a_checklist_is_story_and_a_counter_is_not(gm):
    sheet = Sheet.begin(gm)
    scenarios = sheet.add("Scenarios", "checklist", items="Mill", options="Open, Won")
    sheet.mark(f"list.{scenarios}:_0", to="Won").mark(f"track.{sheet.add('Gold')}", by=3)
    assert evenings(sheet) == [["", f"list.{scenarios}:_0"]]


def test_the_latest_evening_comes_first_and_the_others_fold_to_a_line(gate):
    age(gate.play("won", "dig"), timedelta(weeks=1))
    html = gate.play("hill").get("history/").content.decode()
    assert html.index("Evening 2") < html.index("Evening 1")
    assert re.search(r"Evening 1((?!</summary>).)*<span>Won</span>\s*</summary>", html, re.DOTALL)


@pytest.mark.parametrize("taps", ["", "&taps=1"])
def test_the_pages_lead_through_every_step_once_in_either_direction(gate, monkeypatch, taps):
    monkeypatch.setattr(history_pages, "STEPS_A_PAGE", 2)
    monkeypatch.setattr(history_pages, "ENTRIES_A_PAGE", 3)
    for gold in "579":
        correct(gate.play("dig", "dig", "undo"), "track.gold", gold)
    wanted = [1, 2, 4, 5, 7, 8, 10] if taps else [1, 2, 5, 8]
    for start, way in (("last=99", "Earlier"), ("first=1", "Later")):
        page = gate.get(f"history/?{start}{taps}")
        seen = entries_linked(page)
        while onward := [address for address, words in links(page) if words.strip() == way]:
            page = gate.client.get(onward[0])
            seen += entries_linked(page)
        assert sorted(seen) == wanted


@pytest.mark.parametrize("query", ["first=0", "last=x", "entry=-1", "page=999", "last=" + "9" * 30])
def test_a_damaged_link_leads_to_the_latest_page(gate, query):
    assert "A key in the mud" in text(gate.play("find").get(f"history/?{query}"))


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
    assert gate.campaign.live_branch.last().made_at == gate.campaign.played_at == clock.now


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
    assert re.search(f"Evening 1 {day}.*{time}", text(table.get("history/?taps=1")))


def test_history_is_paged_and_the_printed_story_is_whole_at_the_released_addresses(gate):
    gate.play("find", *["dig"] * 55, "break").post("entries/2/note/", {"text": "Lucky"})
    last, first, whole = (text(gate.get(f"chronicle/{p}")) for p in ("", "?page=1", "print/"))
    words = ("A key in the mud", "Lucky", "The key snaps")
    assert [each in last for each in words] == [False, False, True]
    assert [each in first for each in words] == [True, True, False]
    assert all(each in whole for each in words)
    assert f"{gate.url}history/?entry=58" in dict(links(gate.get("entries/58/")))


def test_a_move_that_was_undone_leaves_history_but_keeps_its_page(gate):
    assert "A key in the mud" not in text(gate.play("find", "undo").get("history/"))
    assert re.search("Set aside.*A key in the mud", text(gate.get("entries/2/")))


def test_a_moves_page_lists_what_it_changed(gate):
    assert re.search("Gold ?from 0 to 7", text(gate.play("gamble roll=7").get("entries/2/")))
