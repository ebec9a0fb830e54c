"""Backups of a SQLite database, by themselves and by hand, and restoring them."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.processes.browsing import Gm, under_load
from tests.server import ROOT, Server, command

SAVE = ROOT / "tests" / "saves" / "1" / "last-ferry.loremark.json"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def titles(path):
    return [title for (title,) in sql(path, "SELECT title FROM campaigns_campaign")]


def kept(data, occasion=""):
    return sorted((data / "backups").glob(f"*{occasion}.sqlite3"))


def overwrite(path, start):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(b"\xff" * 20_000)


def refusal(data, *words):
    result = command(data, *words)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    return line


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    """A data folder with one campaign, "Then" in `then.sqlite3` and "Now" in the database."""
    folder = tmp_path_factory.mktemp("data")
    command(folder, "import", SAVE)
    assert not kept(folder), "a first start has nothing to back up"
    sql(folder / "loremark.sqlite3", "UPDATE campaigns_campaign SET title = 'Then'")
    command(folder, "backup", folder / "then.sqlite3")
    sql(folder / "loremark.sqlite3", "UPDATE campaigns_campaign SET title = 'Now'")
    return folder


@pytest.fixture
def data(prepared, tmp_path):
    return shutil.copytree(prepared, tmp_path / "Zoë's #1 data")


@pytest.fixture
def live(data):
    return data / "loremark.sqlite3"


def test_a_day_of_play_is_backed_up_once_and_the_last_14_are_kept(data):
    (data / "backups").mkdir()
    by_hand = data / "backups" / "2020-01-01-120000-000000-by-hand.sqlite3"
    old = [data / "backups" / f"2020-02-{n}-120000-000000-daily.sqlite3" for n in range(10, 24)]
    for path in (by_hand, *old):
        path.touch()
    for _ in range(2):
        with Server(data) as server:
            gm = Gm(server)
            gm.post(f"{gm.start()}move/", move="leave", revision=1)
    *others, todays = kept(data)
    assert others == [by_hand, *old[1:]]
    assert "Now" in titles(todays)


def test_a_backup_that_cannot_be_made_costs_no_move(data):
    (data / "backups").write_text("in the way")
    with Server(data) as server:
        gm = Gm(server)
        campaign = gm.start()
        gm.post(f"{campaign}move/", move="leave", revision=1)
        assert gm.state(campaign)["at"] == "day-2"
        assert "The backup cannot be written" in server.log.read_text()


def test_a_backup_is_made_before_every_migration_and_only_then(data, live):
    def has_sessions(path):
        return bool(sql(path, "SELECT 1 FROM sqlite_master WHERE name = 'django_session'"))

    command(data, "migrate")
    assert not kept(data)
    command(data, "migrate", "sessions", "zero")
    command(data, "migrate", "--plan")
    command(data, "export")  # any start brings a laptop up to date
    assert [has_sessions(path) for path in (*kept(data, "migration"), live)] == [True, False, True]


def test_a_backup_made_during_play_restores_whole_on_another_machine(data, tmp_path):
    with Server(data) as server:
        tappers = under_load(server, tables=2)
        before = [tapper.acknowledged for tapper in tappers]
        assert command(data, "backup", tmp_path / "copy").returncode == 0
        assert all(tapper.is_alive() for tapper in tappers)
    assert command(tmp_path / "elsewhere", "restore", tmp_path / "copy").returncode == 0
    with Server(tmp_path / "elsewhere") as server:
        for tapper, revision in zip(tappers, before, strict=True):
            tapper.join()
            tapper.check(Gm(server), at_least=revision)


def test_a_restore_keeps_what_it_replaces_and_a_running_server_follows(data):
    with Server(data) as server:
        said = command(data, "restore", data / "then.sqlite3").stdout
        assert b"<h2>Then</h2>" in Gm(server).get("/")
    [replaced] = kept(data)
    assert titles(replaced) == ["Now"]
    assert str(replaced) in said
    assert command(data, "restore").stdout == f"{replaced}\n"


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.unlink(), "There is no file"),
        (lambda path: path.write_bytes(b""), "not a Loremark backup"),
        (lambda path: shutil.copy(SAVE, path), "not a Loremark backup"),
        (lambda path: sql(path, "DROP TABLE django_migrations"), "not a Loremark backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "is damaged"),
        (lambda path: overwrite(path, 60_000), "is damaged"),
        (lambda path: sql(path, "UPDATE django_migrations SET name = '9999'"), "newer Loremark"),
    ],
    ids=["missing", "empty", "an export", "another app's", "cut", "overwritten", "too new"],
)
def test_a_bad_backup_is_refused_and_nothing_changes(data, live, spoil, reason):
    spoil(data / "then.sqlite3")
    assert reason in refusal(data, "restore", data / "then.sqlite3")
    assert (titles(live), kept(data)) == (["Now"], [])


def test_the_database_is_not_restored_over_itself(data, live):
    assert "the database itself" in refusal(data, "restore", live)


@pytest.mark.parametrize("start", [0, 60_000], ids=["its header", "its middle"])
def test_a_damaged_database_is_not_backed_up_and_can_be_restored_over(data, live, start):
    overwrite(live, start)
    wreck = live.read_bytes()
    assert "loremark restore" in refusal(data, "backup")
    assert command(data, "restore", data / "then.sqlite3").returncode == 0
    assert titles(live) == ["Then"]
    assert [path.read_bytes() for path in kept(data)] == [wreck]


def test_a_backup_overwrites_nothing_and_is_its_owners_alone(data):
    assert "exists already" in refusal(data, "backup", data / "then.sqlite3")
    assert titles(data / "then.sqlite3") == ["Then"]
    assert (data / "then.sqlite3").stat().st_mode & 0o077 == 0


def test_there_is_nothing_to_back_up_before_the_first_start(tmp_path):
    assert "nothing to back up" in refusal(tmp_path, "backup")
