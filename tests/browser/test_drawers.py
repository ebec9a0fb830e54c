"""Views, drawers and the number pad, none of which loads a whole page."""

import re

from playwright.sync_api import expect

from tests.browser.device import UNREACHABLE


def open_pad(device):
    return device.tap(device.number("track.ogre-hp")).find("dialog")


def test_tabs_and_drawers_need_no_full_load_and_back_retraces_them(siege):
    siege.page.evaluate("window.isSameLoad = true")
    for _ in range(2):
        siege.follow("End battle").keys("Escape")
    siege.follow("Briefing").follow("Campaign").follow("Wren")
    siege.page.go_back()
    expect(siege.find("dialog")).to_have_count(0)
    for words in ("Hold until dawn", "You play"):
        siege.page.go_back()
        expect(siege.main).to_contain_text(words)
    assert siege.page.evaluate("window.isSameLoad")


def test_a_drawer_holds_focus_stays_live_and_gives_focus_back(siege):
    opener = siege.find("link", "Tamsin")
    drawer = siege.tap(opener).find("dialog", "Tamsin")
    for key in ["Shift+Tab"] * 2 + ["Tab"] * 20:
        expect(siege.keys(key).find("dialog").locator(":focus")).to_have_count(1)
    siege.mark("track.tamsin.hp", by=-5).in_step()
    expect(drawer.locator(".numeral").first).to_have_text("7")

    siege.tap(drawer.locator(".numeral").first).keys("Escape")
    expect(siege.focused).to_contain_text(re.compile(r"Health:\s*7"))
    siege.go_offline()
    siege.rested().page.mouse.click(200, 10)  # the scrim
    expect(drawer).to_have_count(0)
    expect(opener).to_be_focused()


def test_the_pad_works_by_touch_and_each_verb_shows_its_result(siege):
    pad = open_pad(siege)
    for key in ("3", "9", "Erase", "0"):
        pad.get_by_role("button", name=key, exact=True).tap()
    expect(siege.find("button", "Subtract 30")).to_contain_text("leaves 180")
    siege.mark("track.ogre-hp", by=-40)
    expect(siege.find("button", "Subtract 30")).to_contain_text("leaves 140")
    expect(siege.find("button", "Add 30")).to_contain_text("makes 200")
    assert siege.tap("Subtract 30").facts["track.ogre-hp"] == 140
    expect(pad).to_have_count(0)
    expect(siege.focused).to_contain_text("140")


def test_the_pad_works_by_keyboard_and_enter_picks_no_verb(siege):
    pad = open_pad(siege)
    expect(siege.keys(*"999", "Enter").trouble).to_contain_text("Now choose")
    expect(siege.tab_to("Set to").keys("Enter").trouble).to_contain_text("no higher than 210")
    assert siege.facts.get("track.ogre-hp") is None
    siege.keys("Backspace").tab_to("Set to").press("Enter")
    assert siege.facts["track.ogre-hp"] == 99
    expect(pad).to_have_count(0)


def test_the_pad_needs_no_network_and_sends_what_was_typed(siege):
    siege.mark("track.ogre-hp", to=8).in_step().expect_errors(UNREACHABLE)
    siege.page.route(re.compile("/campaigns/"), lambda route: route.abort())
    open_pad(siege.mark("track.ogre-hp", to=100)).get_by_role("textbox").fill("−٣٠")
    expect(siege.find("button", "Subtract 30")).to_contain_text("leaves 0")
    siege.find("button", "Subtract 30").click()
    expect(siege.trouble).to_contain_text("HP −30")
    siege.page.unroute_all(behavior="wait")
    assert siege.in_step().facts["track.ogre-hp"] == 70


def test_the_pad_and_its_number_outlast_anothers_move(siege):
    pad = open_pad(siege)
    siege.keys(*"30").play("next-turn").in_step()
    expect(pad.get_by_role("textbox")).to_have_value("30")
    expect(siege.play("lost").trouble).to_contain_text("Not saved: “30”")
    expect(pad).to_have_count(0)
