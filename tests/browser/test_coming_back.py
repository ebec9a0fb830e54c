"""A guest with a new phone, and a guest who is removed, in real browsers."""

from playwright.sync_api import expect

from tests.browser.device import REFUSED


def test_a_guest_is_let_back_in_on_a_new_phone_and_is_told_when_removed(gm, device):
    gm.start("darkness faction=reborn nightfall-end=10")
    device().join(gm.invite("player"), "Zoë").page.close()
    phone = device()
    phone.expect_errors(REFUSED)
    phone.page.goto(gm.invite("player") + ").")
    phone.find("textbox", "name").fill("zoe")
    expect(phone.tap("Join").main).to_contain_text("at this table already")

    gm.visit("share/").find("link", "Let back in").click()
    phone.page.goto(gm.find("textbox", "The link").input_value())
    assert phone.tap("Back to the game").stay().table == gm.table

    gm.visit("share/").follow("Remove").tap("Remove")
    expect(phone.main).to_contain_text("The GM has removed you")
