"""A sheet that a group builds for itself."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.device import IN_THE_HAND, text_of
from tests.browser.looks import faults


@pytest.fixture
def gm(device):
    return device(**IN_THE_HAND).sign_in()


def add_field(gm, label, *picks):
    gm.follow("Add a field").find("textbox", "Name").fill(label)
    for pick in picks:
        gm.find("radio", re.compile(f"^{pick}")).check()
    gm.tap(gm.page.get_by_role("button", name="Add the field", exact=True))


def begin_with_nothing(device):
    device.find("radio", "None of these").check()
    device.find("textbox", "Number").fill("")
    device.tap("Start playing").stay()


def send(device, opener, box, typed, button):
    device.follow(opener).find("textbox", box).fill(typed)
    device.tap(device.find("dialog").get_by_role("button", name=button))


def test_a_sheet_is_built_from_nothing_played_on_two_phones_printed_and_restored(gm, device):
    gm.visit("/new/any-game/").find("textbox", "called").fill("The Salt Road")
    begin_with_nothing(gm)
    add_field(gm, "Gold")
    add_field(gm, "Health", "Each character", "One battle")
    for name in ("Wren", "Aldous"):
        send(gm, "Add a character", "name", name, "Add a character")
    player = device(**IN_THE_HAND).join(gm.invite("player"), "Second phone")

    player.find("button", "Gold: add 1").click()
    gm.find("button", "Gold: add 1").click()
    player.find("button", "Wren, Health: add 1").click()
    expect(gm.page.locator(".numeral")).to_have_text(["2", "1", "0"])
    send(gm, "End battle", "name or number", "The Mill", "End the battle")
    expect(player.page.locator(".numeral")).to_have_text(["2", "0", "0"])

    gm.sql("UPDATE campaigns_entry SET made_at = datetime(made_at, '-7 days')")
    add_field(gm, "The wagon", "List")
    gm.find("textbox", "Add to The wagon").fill("Lamp oil")
    gm.tap("Add to The wagon").visit().follow("More actions").summary("Retire").click()
    gm.tap(gm.find("dialog").get_by_role("button", name="Aldous"))
    expect(player.main).to_contain_text("Out of play")
    expect(gm.visit("chronicle/").main).to_contain_text("Evening 2")

    before = gm.facts
    printed = text_of(gm.visit("sheet/").printed("A4"))
    assert all(words in printed for words in ("Gold", "Wren", "Lamp oil"))
    gm.visit("/import/").find("textbox", "save code").fill(printed[printed.index("LOREMARK-") :])
    assert gm.tap("Import").stay().facts == before


def test_a_sheet_is_built_and_marked_with_no_script(device):
    gm = device(java_script_enabled=False, **IN_THE_HAND).sign_in()
    begin_with_nothing(gm.visit("/new/any-game/"))
    add_field(gm, "Gold")
    gm.tap("Gold: add 1").follow("Gold").find("textbox", "Number").fill("4")
    expect(gm.tap(re.compile(r"^Subtract")).page.locator(".numeral")).to_have_text(["−3"])


def test_its_pages_fit_and_can_be_read(gm):
    gm.start("any-game characters=Wren")
    assert faults(gm.page) == []
    gm.tap("A party of heroes").find("button", "Gold: add 1").click()
    gold = gm.in_step().page.locator("[data-name=Gold]").get_attribute("data-mark")
    field = f"fields/{gold.removeprefix('track.')}/"
    for path in ("?view=campaign", "fields/", "fields/new/", field, f"facts/{gold}/"):
        assert faults(gm.visit(path).page) == [], path
