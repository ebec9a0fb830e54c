"""What a server does by itself, with its timers cut short."""

import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from campaigns.hosting import backups, database, upkeep
from campaigns.models import Campaign
from tests.processes.visitor import eventually
from tests.table import text

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(upkeep, "backup_failure", "")


@pytest.fixture
def automatic():
    with database.connect(database.live_file()) as watcher:
        yield upkeep.AutomaticBackups(watcher)


def entries_in(path):
    with database.connect(path, "ro") as copy:
        return copy.execute("SELECT count(*) FROM campaigns_entry").fetchone()[0]


def test_expired_rows_clear_themselves(gm, other_gm, monkeypatch):
    monkeypatch.setattr(upkeep, "EXPIRY_SECONDS", 0.01)
    for name in ("old", "recent"):
        AccessAttempt.objects.create(username=name, failures_since_start=1)
    earlier = timezone.now() - timedelta(minutes=16)
    with upkeep.running():
        Session.objects.filter(pk=gm.session.session_key).update(expire_date=earlier)
        AccessAttempt.objects.filter(username="old").update(attempt_time=earlier)
        eventually(lambda: Session.objects.count() == AccessAttempt.objects.count() == 1)
    assert Session.objects.get().pk == other_gm.session.session_key
    assert AccessAttempt.objects.get().username == "recent"


if connection.vendor == "sqlite":

    def test_the_last_move_is_backed_up_with_no_request_after_it(table, monkeypatch):
        assert upkeep.BACKUP_SECONDS < 10 * 60
        monkeypatch.setattr(upkeep, "BACKUP_SECONDS", 0.01)
        with upkeep.running():
            table.play("won")
            eventually(lambda: entries_in(backups.listed()[-1].path) == 2)

    def test_an_idle_database_is_not_copied_again(table, automatic):
        automatic.keep_up()
        shutil.rmtree(backups.folder())
        automatic.keep_up()
        assert not backups.folder().exists()

    def test_with_too_little_disk_it_tries_hourly_and_the_shelf_says_so(
        gm, table, player, automatic, monkeypatch
    ):
        with monkeypatch.context() as patched:
            patched.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1_000_000))
            assert automatic.keep_up() == 60 * 60
        assert "the disk is too full" in text(gm.get("/"))
        assert "backup" not in text(player.get("/"))
        assert not list(backups.folder().iterdir())
        assert automatic.keep_up() == upkeep.BACKUP_SECONDS
        assert "backup" not in text(gm.get("/"))

    def test_emptying_the_bin_gives_the_space_back(gm, table):
        def bytes_used():
            files = database.live_file().parent.glob(f"{database.live_file().name}*")
            return sum(file.stat().st_size for file in files)

        Campaign.objects.update(pinned="x" * 3_000_000)
        table.post("delete/")
        assert bytes_used() > 3_000_000
        gm.post("/bin/", {"empty": table.id})
        assert bytes_used() < 1_000_000
        assert backups.back_up("by-hand").stat().st_size < 1_000_000
