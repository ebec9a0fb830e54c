"""A browser that is old, forgetful or an iPhone's is told the truth, and loses no file."""

import json
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.device import REFUSED
from tests.pocket.phones import Phone
from tests.pocket.test_playing import SHARE_SHEET

WARNING = "This browser may clear your campaigns"
SAFARI_16_3 = "delete self.DecompressionStream"
FIREFOX_146 = "navigator.serviceWorker.register = () => Promise.reject(new TypeError('threw'))"
NOTE_WHAT_IS_SENT = """() => {
    const input = document.querySelector("[type=file]");
    const chosen = input.files[0];
    addEventListener("formdata", ({ formData }) => {
        sessionStorage.wasCopied = formData.get("file") !== chosen;
    });
}"""


@pytest.mark.parametrize("path", ["resume/", "pack-up/", "pack-up/done/"])
def test_until_storage_is_kept_resume_and_pack_up_say_so_and_lead_with_export(phone, path):
    phone.tap("Try a sample campaign").stay().visit(path)
    expect(phone.page.get_by_text(WARNING)).to_be_visible()
    expect(phone.page.get_by_text("You can stop here")).to_be_hidden()
    first = phone.page.locator("main .button").first
    expect(first).to_have_text("Export this campaign")
    assert json.loads(phone.download(first).read_bytes())["journal"]

    browser = phone.context.browser.new_browser_cdp_session()
    browser.send("Browser.grantPermissions", {"permissions": ["durableStorage"]})
    assert phone.visit(path).page.evaluate("navigator.storage.persisted()")
    expect(phone.page.get_by_text(WARNING)).to_be_hidden()


@pytest.mark.parametrize("older", [SAFARI_16_3, FIREFOX_146], ids=["Safari", "Firefox"])
def test_an_older_browser_is_told_what_it_needs(phone, site, tmp_path, older):
    other = Phone(phone.playwright, tmp_path / "other", phone.host.serve(site))
    with other.context:
        other.page.add_init_script(older)
        other.page.goto(phone.host.root)
        expect(other.find("status")).to_contain_text("needs Safari 16.4, Firefox 147")


def test_a_bookmark_leads_to_the_installer_once_the_browser_has_cleared_the_site(
    phone, site, tmp_path
):
    other = Phone(phone.playwright, tmp_path / "other", phone.host.serve(site))
    with other.context:
        other.expect_errors(REFUSED)
        other.page.goto(f"{phone.host.root}campaigns/3/history/?page=2")
        expect(other.page.get_by_text("it may have cleared your campaigns")).to_be_visible()
        expect(other.find("link", "Import")).to_be_visible()


def test_an_imported_file_is_sent_from_memory_and_a_pack_goes_to_the_share_sheet(phone, tmp_path):
    with zipfile.ZipFile(tmp_path / "tiny.zip", "w") as archive:
        pack = "about: {title: Tiny}\nsetup: {start: camp}\nparts: {a: {label: A}}\n"
        archive.writestr("pack.yaml", pack + "stops: {camp: {at: a}}")
    phone.visit("/import/").page.locator("[type=file]").set_input_files(tmp_path / "tiny.zip")
    phone.page.evaluate(NOTE_WHAT_IS_SENT)
    phone.tap("Import")
    assert phone.page.evaluate("sessionStorage.wasCopied") == "true"

    phone.visit("/packs/").page.evaluate(SHARE_SHEET)
    phone.find("link", "Download").click()
    name, content = phone.page.evaluate("shared")
    assert name == "tiny.zip"
    assert content.startswith("PK")


def test_the_database_downloads_with_its_length(phone):
    length, size = phone.page.evaluate(
        """async (address) => {
            const reply = await fetch(address);
            return [reply.headers.get("Content-Length"), (await reply.blob()).size];
        }""",
        phone.address("/pocket/database"),
    )
    assert int(length) == size > 0
