"""A new version installs whole or not at all."""

import shutil
from zipfile import ZipFile

import pytest
from django.db.migrations.loader import MigrationLoader
from playwright.sync_api import expect

from campaigns.pocket.building import site as building
from tests.pocket.test_storage import fill_the_store, rows, stored_file

MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = {after}
    operations = [migrations.RunSQL({sql!r})]
"""
RENAME = "UPDATE campaigns_campaign SET title = 'Migrated'"
# Gives "installed", or else why it was not.
UPDATE = """async (root) => {
    const installer = new BroadcastChannel(`loremark install ${root}`);
    const failed = new Promise((resolve) => {
        installer.onmessage = ({ data }) => data.failure && resolve(data.failure);
    });
    const registration = await (await navigator.serviceWorker.ready).update();
    const worker = registration.installing ?? registration.waiting;
    while (worker.state === "installing") await new Promise((resolve) => setTimeout(resolve, 50));
    return worker.state === "redundant" ? failed : worker.state;
}"""


@pytest.fixture
def next_version(gathered, tmp_path):
    """Makes a site whose app has one more migration."""

    def make(*statements):
        version = shutil.copytree(gathered, tmp_path / "gathered")
        after = MigrationLoader(None).graph.leaf_nodes("campaigns")
        with ZipFile(version / "files" / "app.zip", "a") as app:
            migration = MIGRATION.format(after=after, sql=list(statements))
            app.writestr("campaigns/migrations/9999_next.py", migration)
        building.publish(version, tmp_path / "next")
        return tmp_path / "next"

    return make


def update_from(phone, site):
    phone.host.serve(site)
    phone.expect_errors("^(PythonError|QuotaExceededError)", "could not be downloaded")
    outcome = phone.page.evaluate(UPDATE, phone.host.root)
    phone.host.stop()
    return outcome


def titles(file):
    return [title for (title,) in rows(file, "SELECT title FROM campaigns_campaign")]


def test_an_upgrade_migrates_keeps_a_copy_and_cannot_be_followed_by_an_older_version(
    phone, site, next_version
):
    phone.tap("Try a sample campaign").stay()
    phone.host.sent.clear()
    assert update_from(phone, next_version(RENAME)) == "installed"
    fetched = [path.rpartition("/")[2] for path in phone.host.sent if path.endswith(".packed")]
    assert fetched == ["app.zip.packed"]

    # The old version plays on until the new one is asked for.
    phone.post("manage/", {"title": "Played on"})
    before = phone.tap("Undo").state
    phone.visit("/").find("button", "Use it now").click()
    expect(phone.find("heading", "Migrated")).to_be_visible()
    assert (phone.facts, phone.state["revision"]) == (before["facts"], before["revision"])
    assert titles(stored_file(phone, "copy")) == ["Played on"]
    assert titles(stored_file(phone)) == ["Migrated"]

    assert "saved by a later version" in update_from(phone, site)
    assert phone.facts == before["facts"]


def test_a_version_whose_migration_fails_is_not_installed_and_the_shelf_says_so(
    phone, next_version
):
    before = phone.tap("Try a sample campaign").stay().state
    notice = phone.visit("/").page.locator("#not-upgraded")
    expect(notice).to_be_hidden()
    update_from(phone, next_version(RENAME, "SELECT * FROM nowhere"))
    expect(notice).to_be_visible()
    reason = notice.get_by_text("no such table: nowhere.")
    expect(reason).to_be_hidden()
    phone.summary("What went wrong?").click()
    expect(reason).to_be_visible()
    assert phone.visit().state == before
    assert titles(stored_file(phone)) != ["Migrated"]


def test_a_version_that_arrives_damaged_or_finds_no_room_is_not_installed(phone, next_version):
    before = phone.tap("Try a sample campaign").stay().state
    site = next_version(RENAME)
    [app] = site.glob("v-*/app.zip.packed")
    whole = app.read_bytes()
    app.write_bytes(whole[:-100])
    assert "arrived damaged" in update_from(phone, site)

    app.write_bytes(whole)
    fill_the_store(phone)
    assert "no room left" in update_from(phone.visit(), site)
    assert phone.state == before
