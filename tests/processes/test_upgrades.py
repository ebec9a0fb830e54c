"""An upgrade is whole or not at all, wherever it is interrupted."""

import json
import shutil
import signal
import sys

import psycopg
import pytest

from tests.postgres import Postgres, programs
from tests.processes.visitor import refusal
from tests.saves import SAVES
from tests.server import command, sql

INTERRUPTING = """
import os, signal
from django.db.migrations.recorder import MigrationRecorder

signal.signal(signal.SIGINT, signal.default_int_handler)
record = MigrationRecorder.record_applied

def interrupt(self, app, name):
    if app == "campaigns" and name.startswith("{migration}"):
        signal.raise_signal(signal.{stop})
    record(self, app, name)

MigrationRecorder.record_applied = interrupt
from campaigns.cli import main; main()
"""


def interrupted(folder, migration, stop, **variables):
    """Runs an upgrade that is stopped after a migration's changes, and before its row."""
    program = [sys.executable, "-c", INTERRUPTING.format(migration=migration, stop=stop)]
    return command(folder, "migrate", program=program, **variables)


@pytest.fixture
def live(tmp_path):
    released = SAVES / "database-0001" / "loremark.sqlite3"
    return shutil.copyfile(released, tmp_path / "loremark.sqlite3")


def contents(path):
    tables = [name for (name,) in sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {table: sql(path, f"SELECT * FROM {table}") for table in ["sqlite_master", *tables]}


def test_interrupted_upgrades_change_nothing_and_the_next_start_works(tmp_path, live):
    before = contents(live)
    for migration, stop, status in [
        ("0002", "SIGINT", 130),
        ("0003", "SIGKILL", -signal.SIGKILL),
        ("0005", "SIGINT", 130),
    ]:
        result = interrupted(tmp_path, migration, stop)
        assert (result.returncode, result.stderr) == (status, "")
        assert contents(live) == before
    assert json.loads(command(tmp_path, "export", 1).stdout)["title"] == "Tuesdays"
    assert len(list((tmp_path / "backups").iterdir())) == 1
    assert sql(live, "PRAGMA foreign_key_check") == []


def test_an_upgrade_that_fails_changes_nothing_and_names_the_way_back(tmp_path, live):
    sql(live, "CREATE TABLE campaigns_photo (id)")
    before = contents(live)
    said = refusal(command(tmp_path, "export"))
    assert "The upgrade failed, and changed nothing" in said
    assert "loremark restore" in said
    assert contents(live) == before


@pytest.mark.skipif(not programs(), reason="needs PostgreSQL's server programs")
def test_an_interrupted_upgrade_of_postgresql_changes_nothing(tmp_path):
    def columns():
        with psycopg.connect(postgres.url) as connection:
            query = "SELECT table_name, column_name FROM information_schema.columns"
            return set(connection.execute(query))

    with Postgres() as postgres:
        command(tmp_path, "migrate", "campaigns", "0001", DATABASE_URL=postgres.url)
        before = columns()
        assert interrupted(tmp_path, "0005", "SIGINT", DATABASE_URL=postgres.url).returncode == 130
        assert columns() == before
        assert command(tmp_path, "migrate", DATABASE_URL=postgres.url).returncode == 0
        assert ("campaigns_campaign", "history") in columns()
