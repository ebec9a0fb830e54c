"""What a server does by itself, with its timers cut short."""

import shutil
import subprocess
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from campaigns.hosting import backups, database, sqlite, upkeep
from campaigns.hosting.environment import SQLITE_LOG_BYTES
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
    with database.engine().watching() as version:
        yield upkeep.AutomaticBackups(version)


def entries_in(path):
    with sqlite.connect(path, "ro") as copy:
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
        automatic.back_up()
        shutil.rmtree(backups.folder())
        automatic.back_up()
        assert not backups.folder().exists()

    def test_with_too_little_disk_the_shelf_says_so_until_a_backup_is_made(
        gm, table, player, automatic, monkeypatch
    ):
        with monkeypatch.context() as patched:
            patched.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1_000_000))
            automatic.back_up()
        assert "the disk is too full" in text(gm.get("/"))
        assert "backup" not in text(player.get("/"))
        assert not list(backups.folder().iterdir())
        automatic.back_up()
        assert "backup" not in text(gm.get("/"))

    def test_emptying_the_bin_gives_the_space_back(gm, table):
        def bytes_used():
            files = sqlite.live_file().parent.glob(f"{sqlite.live_file().name}*")
            return sum(file.stat().st_size for file in files)

        Campaign.objects.update(pinned="x" * 3_000_000)
        table.post("delete/")
        assert bytes_used() > 3_000_000
        gm.post("/bin/", {"empty": table.id})
        assert bytes_used() < 1_000_000
        assert backups.back_up("by-hand").stat().st_size < 1_000_000

    def test_the_table_warns_everyone_while_backups_fail(table, player, automatic, tmp_path):
        (tmp_path / "backups").write_text("in the way")
        automatic.back_up()
        assert "Export this campaign now" in text(table.get())
        guests_page = text(table.seen_by(player).get())
        assert "Ask your GM to export this campaign" in guests_page
        assert "Not a directory" not in guests_page
        (tmp_path / "backups").unlink()
        automatic.back_up()
        assert "backup failed" not in text(table.get())

    def test_every_connection_syncs_fully_and_leaves_checkpoints_to_loremark():
        with connection.cursor() as djangos, sqlite.connect(sqlite.live_file()) as own:
            for each in (djangos, own):
                assert each.execute("PRAGMA fullfsync").fetchone() == (1,)
                assert each.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)

    def test_no_checkpoint_is_made_while_another_connection_writes(table):
        def is_in_the_main_file(word):
            """Another process reads it, since closing the file here would drop SQLite's locks."""
            return subprocess.call(["grep", "-q", word, sqlite.live_file()]) == 0

        Campaign.objects.update(pinned="lodestone " * 500_000)
        with sqlite.connect(sqlite.live_file()) as writer:
            writer.execute("BEGIN IMMEDIATE")
            sqlite.checkpoint_if_due()
            sqlite.give_space_back()
            assert not is_in_the_main_file("lodestone")
        table.play("won")
        assert is_in_the_main_file("lodestone")
        Campaign.objects.update(pinned="")
        assert Path(f"{sqlite.live_file()}-wal").stat().st_size <= SQLITE_LOG_BYTES
