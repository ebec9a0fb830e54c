"""Backups of a PostgreSQL database, by themselves and by hand, and restoring them."""

import shlex
import signal
import subprocess
from itertools import count

import psycopg
import pytest

from tests.postgres import Postgres, programs
from tests.processes.stream import Stream
from tests.processes.visitor import SECRET_KEY, Visitor, refusal
from tests.saves import SAVES
from tests.server import Server, command

pytestmark = pytest.mark.skipif(not programs(), reason="needs PostgreSQL's server programs")

PASSWORD = "p@ss word"
numbers = count()


class Club:
    """A hosted Loremark's settings, with a database and a data folder of its own."""

    def __init__(self, postgres, folder):
        self.folder = folder
        self.name = f"club{next(numbers)}"
        self.admin_url = postgres.new_database(self.name)
        self.sql(f"ALTER DATABASE {self.name} OWNER TO club")
        self.url = self.admin_url.replace("loremark@", "club:p%40ss%20word@")
        self.variables = {
            "URL": "http://127.0.0.1",
            "SECRET_KEY": SECRET_KEY,
            "DATABASE_URL": self.url,
        }

    def run(self, *words):
        return command(self.folder, *words, **self.variables)

    def server(self):
        return Server(self.folder, **self.variables)

    def gm(self, server):
        gm = Visitor(server.port)
        gm.claim_account(self.folder, "keeper", **self.variables)
        return gm

    def kept(self, occasion=""):
        return sorted((self.folder / "backups").glob(f"*{occasion}.dump"))

    def sql(self, statement):
        with psycopg.connect(self.admin_url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None


@pytest.fixture(scope="module")
def postgres():
    """As on the hosting page, Loremark's role has a password, and is no superuser."""
    with Postgres() as postgres:
        with psycopg.connect(postgres.url, autocommit=True) as connection:
            connection.execute(f"CREATE ROLE club LOGIN PASSWORD '{PASSWORD}'")
        rules = postgres.folder / "data" / "pg_hba.conf"
        rules.write_text(f"host all club 127.0.0.1/32 scram-sha-256\n{rules.read_text()}")
        postgres.run("pg_ctl", "reload")
        yield postgres


@pytest.fixture
def club(postgres, tmp_path):
    club = Club(postgres, tmp_path / "Zoë's data")
    assert club.run("migrate").returncode == 0
    return club


def test_a_server_backs_up_by_default_and_a_lost_database_comes_back(club, postgres):
    with club.server() as server:
        gm = club.gm(server)
        table = gm.start()
        state = gm.play(table, "won")
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(60) == 0
    with club.server():
        _, at_stop = club.kept("automatic")  # the same rows are not kept twice
    assert at_stop.stat().st_mode & 0o077 == 0

    afresh = Club(postgres, club.folder)
    advice = refusal(afresh.run("migrate"))
    said = afresh.run(*shlex.split(advice.partition("run: ")[2])[1:]).stdout
    assert said == f"Restored {at_stop} into {afresh.name} on PostgreSQL\n"
    with afresh.server() as server:
        gm = gm.through(server.port)
        assert gm.state(table) == state
        assert gm.start() != table


def test_a_restore_keeps_what_it_replaces_and_open_pages_follow(club, tmp_path):
    club.sql("CREATE TABLE minutes AS SELECT 'not Loremark’s' AS text")
    with club.server() as server:
        gm = club.gm(server)
        table = gm.start()
        before = gm.state(table)
        assert club.run("backup", tmp_path / "before").returncode == 0
        after = gm.play(table, "won")
        with Stream(gm, table) as stream:
            history = stream.history
            assert club.run("restore", tmp_path / "before").returncode == 0
            assert stream.next_event() < stream.first
            assert stream.history != history
        assert gm.state(table) == before
        [replaced] = club.kept("before-restore")
        assert club.run("restore", replaced).returncode == 0
        assert gm.state(table) == after
    assert club.sql("SELECT text FROM minutes") == [("not Loremark’s",)]


def test_a_dump_made_by_hand_of_an_earlier_release_is_restored_and_upgraded(club, tmp_path):
    club.run("account", "keeper")
    assert club.run("migrate", "campaigns", "0004").returncode == 0
    assert len(club.kept("before-migration")) == 1
    dump = ["pg_dump", "--format", "custom", "--file", tmp_path / "loremark.dump", club.url]
    subprocess.run(dump, check=True)
    club.run("migrate")
    club.run("account", "later")
    assert club.run("restore", tmp_path / "loremark.dump").returncode == 0
    assert [line.split()[0] for line in club.run("account").stdout.splitlines()] == [
        "name",
        "keeper",
    ]


def test_a_bad_backup_is_refused_and_nothing_changes(club, tmp_path):
    club.sql("INSERT INTO django_migrations (app, name, applied) VALUES ('campaigns', '9', now())")
    club.run("backup", tmp_path / "newer")
    (tmp_path / "cut").write_bytes((tmp_path / "newer").read_bytes()[:-200])
    club.run("account", "keeper")
    for file, reason in [
        (tmp_path / "newer", "newer Loremark"),
        (tmp_path / "cut", "cannot be read"),
        (tmp_path / "missing", "There is no file"),
        (SAVES / "database-0004" / "loremark.sqlite3", "is a backup of SQLite"),
    ]:
        assert reason in refusal(club.run("restore", file))
    assert club.sql("SELECT username FROM auth_user") == [("keeper",)]
    assert not club.kept()


def test_without_pg_dump_the_server_plays_on_and_says_what_is_missing(club, tmp_path):
    server = club.server()
    server.env["PATH"] = str(tmp_path)
    with server:
        gm = club.gm(server)
        assert "pg_dump is not installed" in gm.get("/").text
        assert "The last backup failed" in gm.get(gm.start()).text
