"""What is typed is saved on leaving its box, or is named in a notice."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.device import REFUSED

WAYS_TO_LEAVE = {
    "Tab": lambda device: device.keys("Tab", "Tab"),
    "a move that takes no focus": lambda device: device.find("button", "Next turn").dispatch_event(
        "click"
    ),
    "Back": lambda device: device.page.go_back(),
    "a reload": lambda device: device.page.reload(),
}


@pytest.mark.parametrize("way", WAYS_TO_LEAVE)
def test_text_is_saved_once_on_leaving_its_box(siege, way):
    siege.follow("Campaign").find("textbox", "Motto").fill("Hold")
    WAYS_TO_LEAVE[way](siege)
    expect(siege.page.locator("#page")).not_to_have_attribute("data-revision", "1")
    assert siege.in_step().facts["value.motto"] == "Hold"
    expect(siege.trouble).to_be_empty()


def test_a_name_typed_on_a_card_is_saved_when_the_card_is_closed(siege):
    siege.follow("Wren").summary("Rename").click()
    siege.find("textbox", "Name").fill("Robin")
    expect(siege.press("Escape").find("link", "Robin")).to_be_visible()


def test_items_typed_one_after_another_into_an_empty_list_are_all_added(siege):
    siege.mark("list.log:the-ferryman-owes-us", remove="yes").follow("Campaign")
    siege.find("textbox", "Add to The log").click()
    siege.keys(*"Rope", "Enter", *"Tor").in_step().keys(*"ch", "Enter").in_step()
    expect(siege.find("button", "Strike out")).to_have_text(
        [re.compile("Rope"), re.compile("Torch")]
    )


def test_a_refusal_goes_once_its_form_is_corrected_and_saved(siege):
    siege.expect_errors(REFUSED)
    siege.follow("Campaign").find("textbox", "Add to The log").fill("x" * 300)
    expect(siege.press("Enter").trouble).to_contain_text("Not saved")
    siege.find("textbox", "Add to The log").fill("x")
    expect(siege.press("Enter").trouble).to_be_empty()


def test_a_note_saved_offline_waits_and_then_leads_on(siege):
    siege.visit("entries/1/note/").find("textbox").fill("Mind the ford.")
    siege.go_offline()
    siege.find("button", "Save the note").dblclick()
    expect(siege.trouble).to_contain_text("Kept to send: A note: “Mind the ford.”")
    siege.go_online()
    expect(siege.page).to_have_url(re.compile("/history/"))
    expect(siege.main.get_by_text("Mind the ford.")).to_have_count(1)
