"""An item changes hands on a phone."""

from playwright.sync_api import expect

from tests.browser.device import IN_THE_HAND
from tests.browser.looks import faults


def test_a_counted_item_is_given_with_its_note(device):
    phone = device(**IN_THE_HAND).sign_in()
    phone.start("any-game starter=adventuring-party characters=Mara characters=Tobin")
    phone.mark("list._stores", add="Salve", to=3)
    page = phone.visit("?view=campaign").page
    salve = page.get_by_role("link", name="Salve").first
    phone.tap(salve)
    page.get_by_text("Add a note").click()
    page.get_by_label("Note", exact=True).fill("Each heals 3 Health.")
    phone.tap(page.get_by_role("button", name="Save the note"))
    expect(salve).to_contain_text("Each heals 3 Health.")
    phone.tap(salve)
    page.get_by_label("How many do you give?").fill("2")
    page.get_by_role("heading", name="Salve").click()  # leaving the box gives nothing
    assert faults(page) == []
    phone.tap(page.get_by_role("button", name="Tobin", exact=True))
    phone.in_step()
    assert phone.facts["list.tobin._items"] == ["Salve", "Salve"]
