"""Stopping in mid-Quest, and taking it up again on another device."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from campaigns import limits
from tests.browser.device import IN_THE_HAND, REFUSED, UNREACHABLE
from tests.browser.looks import faults
from tests.web.pictures import assert_upright_and_bare, sideways

MID_QUEST = "time-twist influence=2; add-heroes hero-1=Ash hp-1=55 hero-2=Birch hp-2=80; next-event"
LINE = "Get Birch off the Corrupted Zone."
COUNT_TAPS = """addEventListener("click", ({ isTrusted }) => {
    sessionStorage.taps = Number(sessionStorage.taps ?? 0) + isTrusted;
}, true)"""
IN_THE_PHONES_OWN_DIALOG = 3  # the camera, the shutter, and "Use photo"


def choose(device, content):
    with device.page.expect_file_chooser() as chooser:
        device.page.get_by_label("Add a photo").click()
    chooser.value.set_files({"name": "IMG_1.jpg", "mimeType": "image/jpeg", "buffer": content})


def ash(device):
    keys = [key for key, value in device.facts.items() if key.endswith(".full-hp") and value == 55]
    return keys[0].split(".")[1]


def photos(device):
    return device.find("img", "The table on")


def test_a_quest_is_stopped_resumed_elsewhere_lost_and_tried_again(device):
    phone = device(**IN_THE_HAND).sign_in()
    phone.context.add_init_script(COUNT_TAPS)
    phone.start(MID_QUEST).mark(f"track.{ash(phone)}.hp", to=38).visit()

    phone.summary("Menu").click()
    phone.follow("Pack up")
    choose(phone, sideways((2400, 1800)))
    phone.find("radio", "Birch").check()
    phone.find("textbox", "A note for next time").click()
    phone.page.keyboard.type(LINE)
    phone.tap("Save and finish")
    expect(phone.main).to_contain_text("with 1 photo of the table")
    assert int(phone.page.evaluate("sessionStorage.taps")) + IN_THE_PHONES_OWN_DIALOG < 10
    expect(phone.main.get_by_role("link", name="Export")).to_be_visible()
    assert faults(phone.page) == []

    other = device(**IN_THE_HAND).join(phone.invite("player"), "Sam").visit("resume/")
    for words in ("Next to act: Birch", LINE, "Set the table again"):
        expect(other.main).to_contain_text(words)
    expect(other.page.locator(".checks > *", has_text="Ash").first).to_contain_text("38")
    expect(other.page.locator(".checks > *", has_text="Birch").first).to_contain_text("not counted")
    photo = other.context.request.get(photos(other).get_attribute("src")).body()
    assert_upright_and_bare(photo)
    assert Image.open(BytesIO(photo)).size == (1200, limits.PHOTO_SIDE)
    assert faults(other.page) == []

    other.follow("Continue playing").follow("End Quest").tap("Lost").tap("again")
    assert other.state["at"] == "quest-102"
    other.visit("resume/")
    expect(photos(other)).to_have_count(0)
    for words in ("Next to act", "How you left the game"):
        expect(other.main).not_to_contain_text(words)


def test_what_is_typed_outlasts_a_photo_a_refusal_and_a_correction(device):
    phone = device(**IN_THE_HAND).sign_in().start(MID_QUEST).visit("pack-up/")
    phone.expect_errors(REFUSED)
    phone.find("textbox", "A note for next time").fill(LINE)
    phone.find("radio", "Ash").check()

    choose(phone, b"No picture")
    expect(phone.trouble).to_contain_text("not a picture that Loremark can read")
    phone.find("button", "Dismiss").click()
    phone.rested()
    with phone.page.expect_request("**/photos/") as sent:
        choose(phone, sideways((4000, 3000)) + bytes(limits.PHOTO_UPLOAD_BYTES))
    assert sent.value.response().status == 200, "It was made smaller before it was sent."
    expect(photos(phone)).to_have_count(1)

    phone.follow("Ash HP").keys("4", "2")
    phone.find("button", "Set to").click()
    expect(phone.find("link", "Ash HP")).to_contain_text("42")

    phone.in_step().rested().page.get_by_label("Remove the photo").click()
    assert faults(phone.page) == []
    phone.find("button", "Remove").last.click()
    expect(photos(phone)).to_have_count(0)
    expect(phone.find("textbox", "A note for next time")).to_have_value(LINE)
    assert phone.tap("Save and finish").facts["up-next"] == ash(phone)


def test_packing_up_needs_no_script(device):
    plain = device(java_script_enabled=False).sign_in().start(MID_QUEST).visit("pack-up/")
    choose(plain, sideways())
    plain.find("button", "Send the photo").click()
    expect(photos(plain)).to_have_count(1)
    plain.find("link", "Ash HP").click()
    plain.find("textbox", "Number").fill("42")
    plain.find("button", "Set to").click()
    expect(plain.find("link", "Ash HP")).to_contain_text("42")
    plain.find("button", "Save and finish").click()
    expect(plain.title).to_have_text("Packed up")


def test_photos_that_cannot_be_sent_wait_after_the_page_is_left(device):
    phone = device(**IN_THE_HAND).sign_in().start(MID_QUEST).visit("pack-up/")
    phone.expect_errors(UNREACHABLE)
    expect(phone.page.get_by_label("Take a photo")).to_have_attribute("capture", "environment")
    phone.page.route("**/photos/", lambda route: route.abort())
    pictures = [sideways((400, 300)), sideways((600, 300))]
    files = [{"name": "IMG.jpg", "mimeType": "image/jpeg", "buffer": each} for each in pictures]
    phone.page.get_by_label("Add a photo").set_input_files(files)
    expect(phone.trouble).to_contain_text("Kept to send: A photo, A photo")
    phone.follow("Keep playing").page.unroute_all(behavior="wait")
    expect(photos(phone.in_step().visit("pack-up/"))).to_have_count(2)
