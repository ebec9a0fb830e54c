"""Nothing that was answered is lost, and nothing that was refused is kept."""

import json
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.device import UNREACHABLE
from tests.browser.outages import FILL_STORAGE
from tests.server import command

NOT_STORED = r"status of 50[03]"


def limit_storage(phone, **size):
    """The limit lasts as long as the session that set it."""
    phone.limiter = getattr(phone, "limiter", None) or phone.context.new_cdp_session(phone.page)
    origin = f"http://127.0.0.1:{phone.host.port}"
    phone.limiter.send("Storage.overrideQuotaForOrigin", {"origin": origin, **size})


def fill_the_store(phone):
    """Chromium remembers for a while that there was room, but not across a restart."""
    phone.kill().switch_on()
    limit_storage(phone, quotaSize=1)
    phone.expect_errors(NOT_STORED)


def stored_file(phone, which="database"):
    with phone.page.expect_download() as download:
        phone.page.evaluate("(to) => location.assign(to)", phone.address(f"/pocket/{which}"))
    return download.value.path()


def rows(path, query):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


def test_with_a_full_store_a_tap_is_not_saved_and_the_game_can_still_be_exported(phone):
    before = phone.tap("Try a sample campaign").stay().state
    fill_the_store(phone)

    phone.visit().rested().find("button", "Undo").click()
    expect(phone.trouble).to_contain_text("Not saved yet: Undo")
    expect(phone.trouble).to_contain_text("no room left")
    phone.find("button", "Discard").click()
    assert phone.state == before
    phone.visit("manage/").find("button", "Copy").click()
    expect(phone.find("alert")).to_contain_text("Not saved.")
    exported = phone.download(phone.visit("manage/").find("link", "Export"))
    assert len(json.loads(exported.read_bytes())["journal"]) == 3

    limit_storage(phone)
    after = phone.visit().tap("Undo").state
    assert after["revision"] == before["revision"] + 1
    assert phone.kill().switch_on().visit().state == after
    assert rows(stored_file(phone), "SELECT count(*) FROM campaigns_campaign") == [(1,)]


def test_taps_and_typing_wait_through_a_full_store_and_a_reload_and_count_once(phone):
    phone.visit("/new/any-game/").post("/new/any-game/", {"title": "Ours"})
    phone.visit("/campaigns/1/").stay()
    for revision, (label, kind) in enumerate([("Gold", "counter"), ("Gear", "list")], 1):
        phone.post("fields/", {"revision": revision, "label": label, "kind": kind})
    fill_the_store(phone)

    phone.visit().find("button", "Gold: add 1").click()
    expect(phone.trouble).to_contain_text("no room left")
    phone.find("button", "Gold: subtract 1").dispatch_event("click")
    phone.find("button", "Undo").click()
    phone.visit("?view=campaign").find("textbox", "Add to Gear").fill("Rope")
    phone.visit("?view=campaign").page.evaluate(FILL_STORAGE)
    phone.find("textbox", "Add to Gear").fill("Torch")
    expect(phone.keys("Enter").trouble).to_contain_text("Keep this page open to send")

    limit_storage(phone)
    expect(phone.find("button", "Strike out")).to_contain_text(["Rope", "Torch"])
    expect(phone.trouble).to_be_empty()
    expect(phone.visit().find("link", "Gold")).to_contain_text("1")
    assert phone.state["revision"] == 3 + 5


def test_the_stored_file_is_whole_after_it_grows_and_shrinks_and_a_laptop_restores_it(
    phone, tmp_path
):
    phone.tap("Try a sample campaign").stay()
    small = stored_file(phone).stat().st_size
    phone.post("copy/", {})
    for number in range(40):
        note = {"text": f"{number} {'word ' * 390}"}
        assert phone.post("/campaigns/2/entries/1/note/", note)["status"] == 200
    large = stored_file(phone).stat().st_size
    phone.post("/campaigns/2/delete/", {})
    phone.post("/bin/", {"empty": 2})

    file = stored_file(phone)
    assert small <= file.stat().st_size < large - 50_000
    assert rows(file, "PRAGMA integrity_check") == [("ok",)]
    restored = command(tmp_path / "laptop", "restore", file)
    assert restored.returncode == 0, restored.stderr
    assert len(json.loads(command(tmp_path / "laptop", "export", 1).stdout)["journal"]) == 3


def test_if_its_files_are_cleared_the_database_can_be_rescued_and_the_host_mends_it(phone, site):
    before = phone.tap("Try a sample campaign").stay().state
    phone.expect_errors(NOT_STORED, "^Manifest", "could not be downloaded", UNREACHABLE)
    phone.page.evaluate("async () => caches.delete((await caches.keys())[0])")
    phone.stop_the_worker().page.goto(phone.table)
    expect(phone.find("alert")).to_contain_text("Loremark could not open.")
    file = phone.download(phone.find("link", "Download the database"))
    assert rows(file, "SELECT count(*) FROM campaigns_entry") == [(3,)]

    phone.host.serve(site)
    assert phone.visit().state == before
