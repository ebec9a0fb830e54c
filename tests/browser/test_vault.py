"""Time Twist's save log, and its riddle."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import games
from tests.browser.device import REFUSED, SMALL_PHONE, text_of

LAPTOP = {"width": 1280, "height": 800}
PLACE = "(each) => [each.getBoundingClientRect().x, each.getBoundingClientRect().y + scrollY]"


def shows(gm, square, what):
    expect(gm.square(square)).to_have_accessible_name(f"{square}, {what}")


def open_vault(gm):
    return gm.start(games.QUEST_104).follow("Torygg")


@pytest.mark.parametrize(
    "options",
    [{}, {"viewport": SMALL_PHONE}, {"viewport": SMALL_PHONE, "java_script_enabled": False}],
    ids=["on a phone", "at 320 px", "without JavaScript"],
)
def test_pieces_are_moved_added_placed_and_removed_by_taps(device, options):
    gm = open_vault(device(**options).sign_in())
    gm.tap(gm.square("F-7")).tap(gm.square("E-2"))
    shows(gm, "E-2", "Wall")
    shows(gm, "F-7", "empty")
    gm.tap(gm.square("J-8")).tap("Chest")
    shows(gm, "J-8", "Chest")
    gm.tap("Corrupted Zone").tap(gm.square("D-9"))
    shows(gm, "D-9", "Corrupted Zone")
    gm.tap(gm.square("K-7")).tap("Remove")
    shows(gm, "K-7", "empty")
    gm.tap("Undo")
    shows(gm, "K-7", "Wall")
    assert gm.facts["piece.vault.wall"] == ["E-2", "K-7"]


@pytest.mark.parametrize("viewport", [SMALL_PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_arrow_keys_go_the_way_that_they_point(device, viewport):
    gm = open_vault(device(viewport=viewport).sign_in())
    gm.square("F-3").focus()
    for key, way in {"Right": (1, 0), "Down": (0, 1), "Left": (-1, 0), "Up": (0, -1)}.items():
        before = gm.focused.evaluate(PLACE)
        after = gm.keys(f"Arrow{key}").focused.evaluate(PLACE)
        right, down = after[0] - before[0], after[1] - before[1]
        assert ((right > 9) - (right < -9), (down > 9) - (down < -9)) == way


def test_pieces_are_moved_and_added_by_keyboard(device):
    gm = open_vault(device(viewport=LAPTOP).sign_in())
    gm.tab_to("C-1,").keys("ArrowUp", *["ArrowDown"] * 3, *["ArrowRight"] * 6).press("Enter")
    expect(gm.announced).to_contain_text("Wall, from F-7")
    gm.keys("ArrowLeft").press("Enter")
    expect(gm.focused).to_have_accessible_name("F-6, Wall")

    gm.keys("ArrowLeft").press("Enter").tab_to("Chest").press("Enter")
    expect(gm.focused).to_have_accessible_name("F-5, Chest")

    gm.press("Enter").press("Escape")
    expect(gm.find("button", "Cancel")).to_have_count(0)
    expect(gm.focused).to_have_accessible_name("F-5, Chest")
    gm.keys("Tab")
    expect(gm.focused).not_to_have_attribute("data-square", re.compile("."))


def test_a_long_tile_is_given_a_far_end_and_drawn_whole(gm):
    open_vault(gm).tap(gm.square("E-2")).tap("Lava")
    gm.tap(gm.square("E-2")).tap("where it ends").tap(gm.square("E-4"))
    for square in ("E-2", "E-3", "E-4"):
        shows(gm, square, "Lava")
    assert gm.facts["piece.vault.lava"] == ["E-2"]


def test_a_square_off_the_board_is_refused_and_stays_typed(gm):
    open_vault(gm).expect_errors(REFUSED)
    before = gm.state
    gm.summary("typing").click()
    gm.find("combobox", "Piece").select_option(label="Chest")
    gm.find("textbox", "Square").fill("h 99")
    expect(gm.press("Enter").trouble).to_contain_text("Not saved")
    expect(gm.focused).to_have_value("h 99")
    assert gm.state == before
    gm.find("textbox", "Square").fill("h 2")
    shows(gm.press("Enter"), "H-2", "Chest")


def test_a_group_stops_in_mid_quest_resumes_elsewhere_and_prints(gm, device):
    open_vault(gm).tap(gm.square("E-2")).tap("Toppled Pillar")
    gm.tap(gm.square("E-2")).tap("where it ends").tap(gm.square("G-2")).follow("Done")
    gm.summary("Menu").click()
    gm.follow("History").follow("Pinned note")
    gm.find("textbox", "pinned").fill("The Golem has 12 left.")
    gm.tap("Save")

    later = device().sign_in().visit("/").follow("Resume").stay()
    assert later.state == gm.state
    expect(later.main).to_contain_text("The Golem has 12 left.")
    later.summary("Menu").click()
    text = text_of(later.follow("Save sheet").printed("A4"))
    for words in ("Quest 104", "Torygg", "Toppled Pillar E-2 to G-2", "The Golem has 12 left."):
        assert words in text


def test_the_riddles_timer_runs_for_two_minutes_whatever_else_happens(gm):
    gm.page.clock.install()
    timer = gm.start(games.RIDDLE).find("timer")
    gm.page.clock.fast_forward("05:00")
    expect(timer).to_have_text("2:00")
    gm.find("button", "Start").click()
    gm.page.clock.fast_forward("01:00")
    expect(timer).to_have_text(re.compile("^0:"))

    gm.play("place board=vault kind=chest square=D-2")
    expect(gm.announced).to_contain_text("Chest")
    expect(timer).to_have_text(re.compile("^0:"))
    gm.page.reload()
    expect(timer).to_have_text(re.compile("^0:"))

    gm.page.clock.fast_forward("01:00")
    expect(timer).to_have_text("Time is up")
    expect(gm.announced).to_have_text("Time is up")
    gm.tap("too late").tap("Draw a riddle")
    expect(timer).to_have_text("2:00")
