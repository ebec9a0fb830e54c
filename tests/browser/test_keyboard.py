"""Playing without a pointer."""

import pytest
from playwright.sync_api import expect

from tests.browser import games

# A laptop's window of 1280 by 720, as a page sees it.
ZOOMS = {
    "100%": {"viewport": {"width": 1280, "height": 720}},
    "200%": {"viewport": {"width": 640, "height": 360}, "device_scale_factor": 2},
}
UNCOVERED = """(element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def answer(gm, button):
    assert gm.tab_to(button).focused.evaluate(UNCOVERED), button
    expect(gm.press("Enter").focused).to_have_role("heading")
    expect(gm.announced).not_to_be_empty()
    if gm.state["read"]:
        assert gm.focused.evaluate(UNCOVERED), button


@pytest.mark.parametrize("zoom", ZOOMS)
def test_a_campaign_is_played_by_keyboard_and_focus_lands_on_each_result(device, zoom):
    gm = device(**ZOOMS[zoom]).sign_in().visit("/new/darkness/")
    gm.tab_to("Chapter").keys("Space", "ArrowDown", "Tab")
    expect(gm.focused).to_have_role("spinbutton")
    gm.keys("2").press("Enter").stay()
    for button in ("Won", "Undo", "Lost", "Carry on", "Attack now", "Lost"):
        answer(gm, button)
    answer(gm.tab_to("Carry on").keys("Enter"), "Yes")
    assert gm.state["ending"]


def test_escape_closes_a_panel_and_returns_to_its_button(gm):
    gm.start(games.DARKNESS).tab_to("More").keys("Enter", "Tab")
    expect(gm.find("link", "Write a note")).to_be_visible()
    gm.keys("Escape")
    expect(gm.find("link", "Write a note")).to_be_hidden()
    expect(gm.summary("More")).to_be_focused()


def test_the_first_stop_skips_to_the_content(gm):
    gm.start(games.DARKNESS).keys("Tab", "Enter", "Tab")
    expect(gm.main.locator(":focus")).to_be_visible()
