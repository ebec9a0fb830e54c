"""The SQLite database as a file: its health, its size, who may read it and who has it open."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.core.files import locks
from django.db import connection

SUFFIXES = ("", "-wal", "-shm")  # SQLite keeps a log and its index beside the file
SERVING_LOCK = "serving.lock"


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def connect(
    path: Path, mode: Literal["ro", "rw"] = "rw", timeout: int = 20
) -> closing[sqlite3.Connection]:
    """A connection apart from Django's, which never makes a file that is not there."""
    address = f"{path.resolve().as_uri()}?mode={mode}"
    return closing(sqlite3.connect(address, timeout, uri=True, check_same_thread=False))


def is_damage(error: sqlite3.Error) -> bool:
    """A full disk, a lock or a want of permission is an `OperationalError`, and is no damage."""
    return not isinstance(error, sqlite3.OperationalError)


def check_whole(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("database disk image is malformed")


def migrations_in(database: sqlite3.Connection) -> set[tuple[str, str]]:
    """Loremark's migrations that have been applied. None have, in any other file."""
    tables = database.execute("SELECT name FROM sqlite_master").fetchall()
    if ("django_migrations",) not in tables:
        return set()
    return set(database.execute("SELECT app, name FROM django_migrations WHERE app = 'campaigns'"))


def fault(*, read_through: bool = False) -> Literal["missing", "empty", "damaged"] | None:
    if not live_file().exists():
        return "missing"
    if not live_file().stat().st_size:
        return "empty"  # SQLite would delete the log of an empty file that it opened
    try:
        with connect(live_file()) as live:
            if read_through:
                check_whole(live)
            return None if migrations_in(live) else "empty"
    except sqlite3.Error as error:
        # Any other trouble is reported, in SQLite's words, by whatever next uses the database.
        return "damaged" if is_damage(error) else None


def keep_private() -> None:
    for suffix in SUFFIXES:
        close_to_others(Path(f"{live_file()}{suffix}"))


def close_to_others(path: Path) -> None:
    with suppress(OSError):  # it is not there, or is another user's, or its disk has no modes
        path.chmod(path.stat().st_mode & 0o700)


def shrink_on_deletes() -> None:
    """Has SQLite give up the pages of deleted rows. Turning that on rewrites the file, once."""
    # With too little disk for that, the database works as it is, and the next `migrate` tries.
    with suppress(sqlite3.OperationalError), connect(live_file()) as live:
        if live.execute("PRAGMA auto_vacuum").fetchone() == (0,):
            live.executescript("PRAGMA auto_vacuum=FULL; VACUUM")


def give_space_back() -> None:
    """After a large delete, empties the log now. If it is in use, SQLite does so later."""
    if is_sqlite():
        with suppress(sqlite3.OperationalError), connect(live_file(), timeout=0) as live:
            live.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def serving() -> Iterator[None]:
    """Held by each server. The system lets go of it however the process ends."""
    with (settings.DATA_DIR / SERVING_LOCK).open("ab") as lock:
        locks.lock(lock, locks.LOCK_SH)
        yield


@contextmanager
def barring_servers() -> Iterator[bool]:
    """Gives whether no server is running. If none is, none starts until this ends."""
    with (settings.DATA_DIR / SERVING_LOCK).open("ab") as lock:
        yield locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB)
