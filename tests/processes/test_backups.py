"""Backups of a SQLite database, by themselves and by hand, and restoring them."""

import json
import shlex
import shutil
import signal

import pytest

from tests.processes.load import under_load
from tests.processes.permissions import as_a_plain_user
from tests.processes.stream import Stream
from tests.processes.visitor import refusal, signed_in
from tests.server import ROOT, Server, command, sql

SAVE = ROOT / "tests" / "saves" / "1" / "last-ferry.loremark.json"
RELEASED = ROOT / "tests" / "saves" / "database-0001" / "loremark.sqlite3"


def titles(path):
    return [title for (title,) in sql(path, "SELECT title FROM campaigns_campaign")]


def kept(data, occasion=""):
    return sorted((data / "backups").glob(f"*{occasion}.sqlite3"))


def overwrite(path, start):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(b"\xff" * 20_000)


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


def play(server):
    gm = signed_in(server)
    table = gm.submit("/new/last-ferry/", {"purse": 1})
    assert gm.play(table, "leave")["at"] == "day-2"


def entries(path):
    return sql(path, "SELECT * FROM campaigns_entry")


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_clean_stop_backs_up_the_evening_as_it_ended(data, live, stop):
    with Server(data) as server:
        play(server)
        server.process.send_signal(signal.Signals[stop])
        assert server.process.wait(60) == 0
    assert entries(kept(data)[-1]) == entries(live)


def test_a_start_backs_up_what_a_crash_left_and_nothing_twice(data, live):
    with Server(data) as server:
        play(server)
    for _ in range(2):
        with Server(data):
            _, latest = kept(data)
    assert entries(latest) == entries(live)


def test_a_backup_that_cannot_be_made_costs_no_move_and_no_move_tries_it(data):
    (data / "backups").write_text("in the way")
    with Server(data) as server:
        play(server)
        assert server.log.read_text().count("The backup cannot be written: Not a directory") == 1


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
            tapper.check(signed_in(server), at_least=revision)


def test_a_backup_holds_the_photos(data, tmp_path):
    columns = "campaign_id, entry_uid, battle, taken_at, author, jpeg"
    row = "id, 'abcdefgh', '', played_at, 'GM', x'ffd8ff' FROM campaigns_campaign"
    sql(data / "loremark.sqlite3", f"INSERT INTO campaigns_photo ({columns}) SELECT {row}")
    command(data, "backup", tmp_path / "copy")
    command(tmp_path / "elsewhere", "restore", tmp_path / "copy")
    restored = tmp_path / "elsewhere" / "loremark.sqlite3"
    assert sql(restored, "SELECT jpeg FROM campaigns_photo") == [(b"\xff\xd8\xff",)]


def test_a_restore_keeps_what_it_replaces_and_a_running_server_follows(data):
    with Server(data) as server:
        said = command(data, "restore", data / "then.sqlite3").stdout
        assert "<bdi>Then</bdi>" in signed_in(server).get("/").text
    at_start, replaced = kept(data)
    assert titles(replaced) == ["Now"]
    assert str(replaced) in said
    assert command(data, "restore").stdout == f"{at_start}\n{replaced}\n"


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
    assert reason in refusal(command(data, "restore", data / "then.sqlite3"))
    assert (titles(live), kept(data)) == (["Now"], [])


def test_a_listed_backup_is_restored_by_its_name_alone(data, live):
    (data / "backups").mkdir(exist_ok=True)
    (data / "then.sqlite3").rename(data / "backups" / "then.sqlite3")
    assert command(data, "restore", "then.sqlite3").returncode == 0
    assert titles(live) == ["Then"]


def test_the_database_is_not_restored_over_itself(data, live):
    assert (
        refusal(command(data, "restore", live))
        == f"{live} is the database itself, and not a backup."
    )


@pytest.mark.parametrize("start", [0, 60_000], ids=["its header", "its middle"])
def test_a_damaged_database_is_not_backed_up_and_can_be_restored_over(data, live, start):
    overwrite(live, start)
    wreck = live.read_bytes()
    assert "loremark restore" in refusal(command(data, "backup"))
    assert command(data, "restore", data / "then.sqlite3").returncode == 0
    assert titles(live) == ["Then"]
    assert [path.read_bytes() for path in kept(data)] == [wreck]


LOSSES = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "damaged": lambda path: overwrite(path, 60_000),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_start_on_a_lost_database_gives_the_command_for_the_newest_good_backup(
    data, live, loss, tmp_path
):
    (data / "backups").mkdir()
    oldest = shutil.copy(live, data / "backups" / "2031-01-01-120000-000000-daily.sqlite3")
    good = shutil.copy(data / "then.sqlite3", oldest.with_stem("backup-9-2027-01-01-0900-by-hand"))
    overwrite(shutil.copy(good, oldest.with_stem("backup-10-1970-01-01-0900-automatic")), 60_000)
    LOSSES[loss](live)
    said = refusal(command(data, "--no-browser", "--port", 0))
    words = shlex.split(said.partition("run: ")[2])
    assert f"is {loss}." in said
    assert words == ["loremark", "restore", "--data-dir", str(data), str(good)]
    in_another_shell = command(tmp_path / "default", *words[1:])
    assert f"Restored {good} into {live}\n" in in_another_shell.stdout
    assert titles(live) == ["Then"]
    assert not (tmp_path / "default").exists()


def test_migrating_makes_no_empty_database_in_a_lost_ones_place(data, live):
    command(data, "backup")
    live.unlink()
    assert "loremark restore" in refusal(command(data, "migrate"))
    assert not live.exists()


def test_a_start_on_a_damaged_database_with_no_backup_says_so(data, live):
    overwrite(live, 0)
    assert "is damaged. There is no good backup" in refusal(
        command(data, "--no-browser", "--port", 0)
    )


@pytest.mark.parametrize("loss", LOSSES)
def test_a_file_is_not_swapped_under_a_running_server(data, live, loss):
    with Server(data):
        LOSSES[loss](live)
        assert "Stop it, and then restore" in refusal(
            command(data, "restore", data / "then.sqlite3")
        )
    assert not kept(data, "damaged")


def test_a_backup_that_may_not_be_read_is_not_called_damaged(data):
    (data / "then.sqlite3").chmod(0)
    said = as_a_plain_user(data, "restore", data / "then.sqlite3").stderr
    assert "cannot be read: Permission denied" in said


@pytest.mark.parametrize("is_upgrade", [False, True], ids=["new", "upgraded"])
def test_only_its_owner_can_read_the_database(tmp_path, is_upgrade):
    if is_upgrade:
        shutil.copyfile(RELEASED, tmp_path / "loremark.sqlite3").chmod(0o644)
        (tmp_path / "backups").mkdir(mode=0o755)
    with Server(tmp_path) as server:
        play(server)
        private = [*tmp_path.glob("loremark.sqlite3*"), tmp_path / "backups", *kept(tmp_path)]
        assert {path.stat().st_mode & 0o077 for path in private} == {0}
    assert sql(tmp_path / "loremark.sqlite3", "PRAGMA auto_vacuum") == [(1,)]


def test_a_backup_overwrites_nothing_and_is_its_owners_alone(data):
    assert "exists already" in refusal(command(data, "backup", data / "then.sqlite3"))
    assert titles(data / "then.sqlite3") == ["Then"]
    assert (data / "then.sqlite3").stat().st_mode & 0o077 == 0


def test_there_is_nothing_to_back_up_before_the_first_start(tmp_path):
    assert "nothing to back up" in refusal(command(tmp_path, "backup"))


def test_a_restore_under_an_open_page_tells_it_of_a_new_history(data, live):
    with Server(data) as server:
        gm = signed_in(server)
        command(data, "backup", data / "signed-in.sqlite3")
        before = (data / "signed-in.sqlite3").read_bytes()
        with Stream(gm, "/campaigns/1/") as stream:
            histories = [stream.history]
            for _ in range(2):
                command(data, "restore", data / "signed-in.sqlite3")
                while stream.history == histories[-1]:
                    assert stream.event() == stream.first
                histories.append(stream.history)
    assert len(set(histories)) == 3
    assert (data / "signed-in.sqlite3").read_bytes() == before


def damage_table(path, table):
    sql(path, "PRAGMA wal_checkpoint(TRUNCATE)")
    [(page,)] = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    [(page_size,)] = sql(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * page_size)
        file.write(b"\xff" * page_size)


def test_a_restore_first_saves_the_evening_that_a_damaged_database_still_holds(data, live):
    with Server(data) as server:  # its start makes the last good backup
        play(server)
    evening = command(data, "export", 2).stdout
    damage_table(live, "django_session")
    advice = refusal(command(data, "--no-browser", "--port", 0))
    said = command(data, *shlex.split(advice.partition("run: ")[2])[1:]).stdout
    assert "exported from the damaged database: 2." in said
    assert titles(live) == ["Now"]

    [offer] = [line for line in said.splitlines() if "run: " in line]
    assert command(data, *shlex.split(offer.partition("run: ")[2])[1:]).returncode == 0
    assert json.loads(command(data, "export", 2).stdout) == json.loads(evening)


def test_a_campaign_that_can_no_longer_be_read_is_named_and_bars_no_restore(data, live):
    damage_table(live, "campaigns_entry")
    said = command(data, "restore", data / "then.sqlite3").stdout
    assert "Campaign 1 can no longer be read" in said
    assert titles(live) == ["Then"]


def test_a_host_with_backups_of_their_own_can_turn_these_off(data):
    with Server(data, NO_BACKUPS="yes") as server:
        play(server)
    assert not kept(data)
