"""Playing without a pointer."""

import pytest
from playwright.sync_api import expect

from tests.browser import games
from tests.browser.device import IN_THE_HAND
from tests.browser.looks import double_the_text, misfits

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
        expect(gm.page.locator("#result, #news .latest, .finale").first).to_be_in_viewport()


@pytest.mark.parametrize("zoom", ZOOMS)
def test_a_campaign_is_played_by_keyboard_and_focus_lands_on_each_result(device, zoom):
    gm = device(**ZOOMS[zoom]).sign_in().visit("/new/darkness/")
    gm.tab_to("Chapter").keys("Space", "ArrowDown", "Tab")
    expect(gm.focused).to_have_role("spinbutton")
    gm.keys("2").press("Enter").stay()
    for step in ("End: Won", "Undo", "End: Lost", "Carry on", "Attack now", "End: Lost"):
        if step.startswith("End: "):
            gm.tab_to("End battle").press("Enter")
        answer(gm, step.removeprefix("End: "))
    answer(gm.tab_to("Carry on").keys("Enter"), "Yes")
    assert gm.state["ending"]


def test_a_counter_is_marked_by_keyboard_and_keeps_the_focus(gm):
    gm.start(games.DARKNESS).tab_to("Dark Points: add 1").keys("Enter", "Enter")
    expect(gm.find("button", "Undo")).to_contain_text("Dark Points")
    expect(gm.page.locator("[data-mark='track.dark-pool'] .numeral")).to_have_text("2")
    expect(gm.focused).to_have_accessible_name("Dark Points: add 1")


LISTEN = """(announcer) => {
    window.said = [];
    const hear = (changes) => said.push(...changes.map((each) => each.addedNodes[0].textContent));
    new MutationObserver(hear).observe(announcer, { childList: true });
}"""


def test_each_mark_is_announced_once_and_alone(phone):
    gm = phone().sign_in().start("siege")
    gm.announced.evaluate(LISTEN)
    gm.tab_to("The Ogre, HP: subtract 1").keys("Enter").in_step()
    gm.tab_to("HP").press("Enter").keys(*"30").tab_to("Subtract").press("Enter").in_step()
    gm.mark("track.ogre-hp", by=-5).in_step()
    said = gm.page.evaluate("said")
    assert said == ["The Ogre: HP 209", "The Ogre: HP 179", "The Ogre: HP −5"]


def test_the_first_stop_skips_to_the_content(gm):
    gm.start(games.DARKNESS).keys("Tab", "Enter", "Tab")
    expect(gm.main.locator(":focus")).to_be_visible()


@pytest.fixture(params=[True, False], ids=["with scripts", "without scripts"])
def typist(device, request):
    """A GM on a phone with a keyboard, whose text is twice its usual size."""
    gm = device(java_script_enabled=request.param, **IN_THE_HAND).sign_in()
    double_the_text(gm.page)
    return gm


def choose(gm, *names):
    for name in names:
        assert gm.tab_to(name).focused.evaluate(UNCOVERED), name
        assert misfits(gm.press("Enter").page) == [], name
    return gm


def test_a_card_is_drawn_and_a_scenario_ends_with_new_lines(typist):
    choose(typist.open_own_game(), "Draw a card")
    expect(typist.main).to_contain_text("You drew")

    choose(typist.play("play scenario=5").visit(), "End scenario 5", "Won", "Add a line")
    expect(typist.focused).to_have_text("Add a line")
    expect(choose(typist, "Gold").focused).to_have_text("How much?")
    choose(typist, "10", "Add a line", "Unlock a scenario").keys("8").press("Enter")
    choose(typist, "Save")
    assert (typist.facts["track._gold"], typist.state["scenarios"]["8"]) == (17, "open")


def test_an_enemy_is_added_and_hit(typist):
    choose(typist.start("any-game; start-fight"), "Add an enemy")
    typist.tab_to("Name").keys(*"Ogre").press("Enter")
    choose(typist, "Ogre:").tab_to("What is the starting").keys(*"30").press("Enter")
    choose(typist, "Ogre:", "12")
    expect(typist.page.locator('.hp[data-name="Ogre"]')).to_have_attribute("data-number", "18")


def test_an_item_is_given(typist):
    typist.start("any-game starter=adventuring-party characters=Mara characters=Tobin")
    typist.mark("list._stores", add="Salve", to=3).visit("?view=campaign")
    choose(typist, "Salve").tab_to("How many").keys("2")
    choose(typist, "Tobin")
    assert typist.facts["list.tobin._items"] == ["Salve", "Salve"]


def test_a_search_is_followed_and_a_setting_is_changed(typist):
    expect(typist.open_own_game().visit("search/").find("searchbox")).to_be_focused()
    choose(typist.visit("search/?q=mine"), "Scenario 4")
    expect(typist.main).to_contain_text("The Salt Mine")
    choose(typist.visit("settings/"), "Dark")
    expect(typist.page.locator("html")).to_have_attribute("data-theme", "dark")


def test_escape_shuts_the_line_builders_drawer(gm):
    gm.open_own_game().visit("book/after-scenario/").tap("Add a line")
    expect(gm.find("dialog")).to_be_visible()
    expect(gm.press("Escape").find("dialog")).to_have_count(0)
