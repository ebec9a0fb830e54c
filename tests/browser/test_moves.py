"""A move counts once, or the page says that it did not, and names it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import games
from tests.browser.device import REFUSED, UNREACHABLE

MOVE = re.compile("/move/")
DUEL = """
about: {title: The Duel}
setup: {seats: [Wren], start: fight}
tracks: {damage: {label: Damage}}
parts: {one: {label: Part 1}}
stops: {fight: {at: one, status: Fighting}, over: {ending: victory}}
moves:
  - {name: hit, at: all, rank: none, label: +1 DMG, do: [add: damage, todo: 'Take token {damage}.']}
  - {name: won, at: fight, rank: result, label: Won, do: [goto: over]}
notes:
  hits: {at: all, style: seat, items: [{buttons: [{move: hit, label: +1 DMG}]}]}
"""


def click_on(device, box):
    device.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_second_move_is_refused_by_name_while_one_waits(siege):
    slow = siege.hold(MOVE)
    siege.find("button", "Ring the bell").click()
    siege.find("button", "Next turn").click()
    expect(siege.trouble).to_contain_text(re.compile("Not saved: Next turn.*“Ring the bell”"))
    expect(siege.trouble).to_contain_text("Kept to send: Ring the bell")
    slow().continue_()
    facts = siege.in_step().facts
    assert (facts["track.doom"], facts["track.turn"]) == (3, 1)
    expect(siege.trouble).not_to_contain_text("Kept to send")


def test_a_move_tapped_just_as_ones_own_changes_the_page_is_refused_by_name(siege):
    siege.stop_the_clock().find("button", "Ring the bell").click()
    siege.in_step().find("button", "Next turn").click()
    expect(siege.trouble).to_contain_text(re.compile("Not saved: Next turn.*The page changed"))
    siege.page.clock.resume()
    assert siege.tap("Next turn").facts["track.turn"] == 2


@pytest.mark.parametrize(("theirs", "later_ms", "turn"), [("ring", 0, 1), ("next-turn", 700, 2)])
def test_a_move_tapped_just_after_anothers_is_asked_about(siege, theirs, later_ms, turn):
    siege.stop_the_clock().play(theirs).in_step().page.clock.run_for(later_ms)
    siege.find("button", re.compile("^Next turn")).click()
    expect(siege.trouble).to_contain_text("Not sent yet: Next turn")
    assert siege.facts["track.turn"] == turn
    siege.page.clock.resume()
    assert siege.tap("Send").facts["track.turn"] == turn + 1


def test_a_move_on_a_card_can_be_tapped_in_a_run_and_stays_under_the_finger(phone, siege_server):
    (siege_server.data_dir / "packs/duel").mkdir()
    (siege_server.data_dir / "packs/duel/pack.yaml").write_text(DUEL, encoding="utf-8")
    gm = phone().sign_in().start("duel")
    button = gm.find("button", "+1 DMG").first
    revision, place = gm.state["revision"], button.bounding_box()
    for _ in range(2):
        click_on(gm, place)
    assert gm.in_step().state["revision"] == revision + 2
    assert button.bounding_box() == pytest.approx(place, abs=1)
    expect(gm.trouble).to_be_empty()


def test_a_move_counts_just_after_anothers_mark(siege):
    siege.stop_the_clock().mark("track.pool", by=1).in_step().find("button", "Next turn").click()
    assert siege.in_step().facts["track.turn"] == 2


@pytest.mark.parametrize("is_answered", [False, True], ids=["slow", "quick"])
def test_a_double_tap_counts_once_and_answers_no_next_question(siege, is_answered):
    won = siege.follow("End battle").stop_the_clock().in_step().find("button", "Won")
    revision, place = siege.state["revision"], won.bounding_box()
    slow = siege.hold(MOVE)
    click_on(siege, place)
    first_tap = slow()
    if not is_answered:
        click_on(siege, place)
    first_tap.continue_()
    if is_answered:
        click_on(siege.in_step(), place)
    assert siege.in_step().state["revision"] == revision + 1
    expect(siege.trouble).to_contain_text("second tap" if is_answered else "It counts once")
    expect(siege.find("dialog")).to_have_count(0)


def test_a_double_tap_on_a_drawers_link_picks_nothing_in_it(siege):
    place = siege.stop_the_clock().find("link", "End battle").bounding_box()
    click_on(siege, place)
    expect(siege.find("dialog")).to_be_visible()
    click_on(siege, place)
    expect(siege.in_step().find("dialog")).to_be_visible()


def test_a_lost_race_names_the_first_move_and_stays_until_it_is_dismissed(siege, phone):
    player = phone().join(siege.invite("player"), "Left seat")
    siege.expect_errors(REFUSED)
    late = siege.hold(MOVE)
    siege.find("button", "Next turn").click()
    player.tap("Ring the bell").tap("Next turn")
    late().continue_()
    notice = re.compile("Not saved: Next turn.*Left seat was first: Ring the bell")
    expect(siege.trouble).to_contain_text(notice)
    expect(siege.announced).to_contain_text(notice)

    player.tap("Next turn")
    expect(siege.in_step().trouble).to_contain_text(notice)
    expect(siege.visit().trouble).to_contain_text(notice)
    expect(siege.follow("End battle").find("dialog")).to_contain_text(notice)
    siege.find("button", "Dismiss").click()
    expect(siege.trouble).to_be_empty()
    expect(siege.visit().trouble).to_be_empty()


def test_a_move_whose_answer_is_lost_is_sent_again_and_counts_once(siege):
    siege.expect_errors(UNREACHABLE, "502")
    siege.page.route(MOVE, lambda route: route.fulfill(status=502), times=1)
    siege.page.route(MOVE, lambda route: (route.fetch(), route.abort()), times=1)
    assert siege.tap("Next turn").facts["track.turn"] == 2
    expect(siege.trouble).to_be_empty()


@pytest.mark.parametrize("status", [200, 403, 500, 521])
def test_only_loremarks_own_answer_ends_a_move(siege, status):
    siege.expect_errors(str(status))
    siege.page.route(MOVE, lambda route: route.fulfill(status=status, body="<h1>A proxy</h1>"))
    siege.find("button", "Next turn").click()
    expect(siege.trouble).to_contain_text("Kept to send: Next turn")
    siege.page.unroute_all(behavior="wait")
    assert siege.in_step().facts["track.turn"] == 2


def test_a_square_tapped_before_its_piece_is_in_hand_still_moves_it(gm):
    gm.start(games.QUEST_104).visit("boards/vault/")
    slow = gm.hold(re.compile(r"square=F-7$"))
    for square in ("F-7", "E-2", "K-7", "K-6"):
        gm.square(square).click()
    slow().continue_()
    expect(gm.square("K-6")).to_have_accessible_name("K-6, Wall")
    assert gm.facts["piece.vault.wall"] == ["E-2", "K-6"]
