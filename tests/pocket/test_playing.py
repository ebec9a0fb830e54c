"""With the host gone, a phone plays, and keeps what it has played."""

import base64
import html
import json
import re
import shutil
from io import BytesIO
from random import Random
from urllib.parse import urljoin

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from campaigns import limits
from campaigns.catalogue import library
from tests.browser.device import REFUSED, RESTED
from tests.browser.drawers import end
from tests.browser.test_campaigns import finish_darkness
from tests.pocket.phones import Phone
from tests.server import command

SHARE_SHEET = """() => {
    navigator.canShare = () => true;
    window.shared = new Promise((resolve) => {
        navigator.share = async ({ files: [file] }) => resolve([file.name, await file.text()]);
    });
}"""
COUNT_STORED = """() => {
    const { put } = IDBObjectStore.prototype;
    self.storedBytes = 0;
    IDBObjectStore.prototype.put = function (value, key) {
        self.storedBytes += value.length ?? 0;
        return put.call(this, value, key);
    };
}"""
WIDTH = "(picture) => picture.decode().then(() => picture.naturalWidth)"


def begin_darkness(phone):
    phone.tap(phone.page.locator("a[href$='/new/darkness/']"))
    phone.find("radio", "Reborn").check()
    phone.find("spinbutton", "Nightfall").fill("10")
    phone.find("textbox", "title").fill("Tuesdays in Łódź")
    return phone.tap("Begin").stay()


def test_darkness_outlasts_a_stopped_worker_and_a_killed_browser_and_goes_to_a_laptop(
    phone, tmp_path
):
    end(begin_darkness(phone), "Lost")
    phone.stop_the_worker().tap("Carry on")
    assert phone.facts["track.nightfall"] == 1
    end(phone.tap("Undo").tap("Fight again"), "Won")
    before = phone.state

    phone.kill().switch_on().page.goto(phone.table, wait_until="commit")
    expect(phone.find("status")).to_have_text("Waking Loremark…")
    expect(phone.awake().title).to_have_text("Into the Breach")
    assert phone.state == before
    finish_darkness(phone)

    ending = phone.state["ending"]
    exported = phone.download(phone.visit("manage/").find("link", "Export"))
    imported = command(tmp_path / "laptop", "import", exported)
    assert imported.returncode == 0, imported.stderr
    again = json.loads(command(tmp_path / "laptop", "export", 1).stdout)
    assert again["journal"] == json.loads(exported.read_bytes())["journal"]
    assert again["title"] == "Tuesdays in Łódź"
    assert ending in json.dumps(again["journal"][-1])


def test_two_tabs_share_one_game(phone):
    phone.tap("Try a sample campaign").stay()
    other = phone.context.new_page()
    other.goto(phone.table)
    revision = phone.state["revision"]
    phone.page.bring_to_front()
    phone.tap("Undo")
    expect(other.locator("#page")).to_have_attribute("data-revision", str(revision + 1))
    other.evaluate(RESTED)  # a tap so soon after another's move would be asked about
    other.get_by_role("button", name="Redo").click()
    expect(phone.page.locator("#page")).to_have_attribute("data-revision", str(revision + 2))


def test_every_link_stays_under_the_sub_path_and_none_offers_signing_in_or_sharing(phone):
    phone.tap("Try a sample campaign").stay()
    waiting, seen = [phone.host.root], set()
    while waiting:
        address = waiting.pop(0)
        kind = re.sub(r"rules/.+|\?.*|[0-9]+(?=/)", "", address.removeprefix(phone.host.root))
        if kind in seen:
            continue
        seen.add(kind)
        assert address.startswith(phone.host.root)
        reply = phone.fetch("/" + address.removeprefix(phone.host.root))
        assert reply["status"] == 200, address
        if "/static/" in address:
            continue
        assert not re.search(r"(?i)sign (in|out)|share with the table", reply["text"]), address
        for link in re.findall(
            r'<(?:a|img|use|link|script)\b[^>]*?(?:href|src)="([^"#]+)', reply["text"]
        ):
            waiting.append(urljoin(address, html.unescape(link)))
    games = [folder.name for folder in library.shipped_folders() if folder.name != library.EXAMPLE]
    assert {f"new/{game}/" for game in games} < seen
    assert "campaigns//sheet/" in seen
    assert any("htmx" in kind for kind in seen)

    phone.expect_errors(REFUSED)
    for path in ("share/", "/sign-in/", "/join/", "/gm-phone/"):
        assert phone.fetch(path)["status"] == 404


def test_a_form_without_this_devices_token_changes_nothing(phone):
    phone.expect_errors(REFUSED)
    assert phone.fetch("/example/", method="POST")["status"] == 403
    expect(phone.visit("/").title).to_have_text("Welcome to Loremark")


def test_an_uploaded_pack_is_played_and_kept(phone, tmp_path):
    shutil.copytree(library.find(library.EXAMPLE).folder, tmp_path / "packs" / "my-ferry")
    archive = shutil.make_archive(tmp_path / "my-ferry", "zip", tmp_path / "packs")
    phone.follow("Import").page.locator("[type=file]").set_input_files(archive)
    before = phone.tap("Import").tap("Begin").stay().state
    assert phone.stop_the_worker().visit().state == before


def test_a_photo_is_made_small_is_stored_once_and_is_in_the_export_that_pack_up_shares(
    phone, tmp_path
):
    exif = Image.Exif()
    exif.update({270: "SECRET", 274: 6})  # a description, and "turn me upright"
    noise = Image.frombytes("RGB", (2000, 1500), Random(0).randbytes(9_000_000))
    noise.save(tmp_path / "table.jpg", exif=exif)
    phone.tap("Try a sample campaign").stay().visit("pack-up/")
    phone.page.get_by_label("Add a photo").set_input_files(tmp_path / "table.jpg")
    expect(phone.announced).to_have_text("The photo is saved.")
    phone.tap("Save and finish").page.evaluate(SHARE_SHEET)
    phone.find("link", "Export this campaign").click()
    name, content = phone.page.evaluate("shared")

    assert name.endswith(".loremark.json")
    [photo] = json.loads(content)["photos"]
    jpeg = b"".join(map(base64.b64decode, photo["jpeg"]))
    kept = Image.open(BytesIO(jpeg))
    assert kept.height > kept.width
    assert 100_000 < len(jpeg) <= limits.PHOTO_BYTES
    assert b"SECRET" not in jpeg

    [worker] = phone.visit().context.service_workers
    worker.evaluate(COUNT_STORED)
    phone.tap("Undo")
    assert 0 < worker.evaluate("storedBytes") < len(jpeg)

    (tmp_path / name).write_text(content)
    phone.visit("/import/").page.locator("[type=file]").set_input_files(tmp_path / name)
    phone.tap("Import").stay().visit("resume/")
    assert phone.page.locator("img[src*='/photos/']").first.evaluate(WIDTH) == kept.width


def test_a_sheets_qr_code_installs_loremark_on_another_phone_and_resumes_there(
    phone, site, tmp_path
):
    begin_darkness(phone).visit("sheet/")
    picture = Image.open(BytesIO(phone.find("img", "QR save code").screenshot()))
    link = zxingcpp.read_barcode(picture.resize((picture.width * 3, picture.height * 3))).text
    assert link.startswith(f"{phone.host.root}code/#LOREMARK-")

    other = Phone(phone.playwright, tmp_path / "other", phone.host.serve(site))
    with other.context:
        other.page.goto(link)
        expect(other.find("heading", "Tuesdays in Łódź")).to_be_visible()
        assert other.awake().tap("Resume").stay().facts == phone.facts
    assert other.errors == []


def test_it_can_be_installed_and_the_shelf_warns_until_storage_is_granted(phone, site):
    warning = phone.page.get_by_text("This browser may clear your campaigns")
    expect(warning).to_be_visible()
    phone.host.serve(site)
    phone.visit("/")
    assert phone.devtools("Page.getInstallabilityErrors") == {"installabilityErrors": []}

    browser = phone.context.browser.new_browser_cdp_session()
    browser.send("Browser.grantPermissions", {"permissions": ["durableStorage"]})
    phone.visit("/")
    assert phone.page.evaluate("navigator.storage.persisted()")
    expect(warning).to_be_hidden()
