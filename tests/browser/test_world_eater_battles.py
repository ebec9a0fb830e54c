"""World Eater on what a phone's browser really shows."""

import pytest
from playwright.sync_api import expect

from tests.browser.looks import SCREEN, assert_tray_in_sight

TURNS = "next-turn; next-turn; next-turn"
# These two bring the most: an Achievement in each battle, every sticker to spend, and Crystals.
FIRST = "world-eater factions=demons,dvergar; choose option=more-units; choose option=gas"
SECOND = f"{FIRST}; won seat=demons"
MAP = f"{SECOND}; goal seat=demons; goal seat=demons; won seat=demons"
FOURTH = MAP + "; pass" * 8
FIFTH = f"{FOURTH}; won seat=demons; ready; ready"
BATTLES = {
    "scenario-1": f"{FIRST}; {TURNS}",
    "scenario-2": f"{SECOND}; goal seat=dvergar",
    "scenario-3": f"{MAP}; attack location=4; pass",
    "scenario-4": f"{FOURTH}; {TURNS}",
    "scenario-5": f"{FIFTH}; {TURNS}",
}


def hidden(page, selector):
    """What lies under the tabs or the dock, or off the screen."""
    tabs = page.get_by_role("navigation", name="Views").bounding_box()
    top, bottom = tabs["y"] + tabs["height"], page.locator("#dock").bounding_box()["y"]
    found = []
    for each in page.locator(selector).filter(visible=True).all():
        box = each.bounding_box()
        if box["y"] < top or box["y"] + box["height"] > bottom:
            found.append(each.inner_text())
    return found


@pytest.mark.parametrize("part", BATTLES)
def test_the_steps_and_both_sides_counters_fit_the_width_of_a_phone(device, part):
    gm = device(viewport=SCREEN).sign_in().start(BATTLES[part])
    if part == "scenario-3":  # it has no turns, so its set-up is still showing
        gm.tap(gm.find("button", "We have set up the table"))
    expect(gm.page.locator("#steps")).to_be_visible()
    expect(gm.find("button", "Dvergar, ").last).to_be_visible()
    assert_tray_in_sight(gm.page, ["Demons", "Dvergar"])


def test_choose_scrolls_to_the_question_and_the_first_of_the_ten_locations(device):
    gm = device(viewport=SCREEN).sign_in().start(f"{MAP}; attack location=7")
    gm.find("link", "Choose").click()
    expect(gm.page.locator(".place")).to_have_count(10)
    expect(gm.page.locator(".place").first).to_be_in_viewport(ratio=1)
    assert hidden(gm.page, ".question") == []


def test_a_drawer_that_was_shut_does_not_come_back_after_the_number_pad(device):
    gm = device(viewport=SCREEN).sign_in().start(BATTLES["scenario-5"])
    gm.find("link", "The Heart").first.click()
    gm.find("dialog").get_by_role("link", name="Close").click()
    gm.find("link", "Endurance").click()
    gm.find("textbox", "Number").fill("6")
    gm.find("button", "Set to").click()
    expect(gm.find("link", "Endurance 6")).to_be_visible()
    gm.page.reload()
    expect(gm.find("dialog")).to_have_count(0)
