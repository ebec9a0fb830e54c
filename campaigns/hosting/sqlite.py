"""The SQLite database as a file: its health, its log, its copies, and who has it open."""

import hashlib
import os
import sqlite3
import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Literal
from urllib.parse import quote

from django.conf import settings
from django.core.files import locks
from django.db import connection

from campaigns.hosting.environment import SQLITE_LOG_BYTES, SQLITE_PRAGMAS

BACKUP_SUFFIX = ".sqlite3"
HEADER_BYTES = 100  # it holds counters, which differ between copies of the same rows
FILE_SUFFIXES = ("", "-wal", "-shm")  # SQLite keeps a log and its index beside the file
SERVING_LOCK = "serving.lock"


def live_file() -> Path:
    """Returns the path of the database that is in use, as opposed to a backup."""
    return Path(connection.settings_dict["NAME"])


def name() -> str:
    return str(live_file())


def size() -> int:
    with connect(live_file()) as live:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        value: int = live.execute(query).fetchone()[0]
        return value


def uri(path: PurePath) -> str:
    """Returns an absolute path's URI. SQLite wants a network drive's host as part of the path."""
    quoted = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file:///{quoted.removeprefix('/')}"


@contextmanager
def connect(
    path: Path, mode: Literal["ro", "rw"] = "rw", timeout: int = 20
) -> Iterator[sqlite3.Connection]:
    """Gives a connection that is separate from Django's. It never creates a missing file."""
    address = f"{uri(path.resolve())}?mode={mode}"
    opened = sqlite3.connect(address, timeout=timeout, uri=True, check_same_thread=False)
    with closing(opened):
        opened.executescript(SQLITE_PRAGMAS)
        yield opened


def is_damage(error: sqlite3.Error) -> bool:
    """Returns whether an error means damage, and not a full disk, a lock or a permission."""
    return not isinstance(error, sqlite3.OperationalError)


def check_integrity(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("database disk image is malformed")


def migrations_in(database: sqlite3.Connection) -> set[tuple[str, str]]:
    """Returns the migrations of Loremark's that have been applied: none, in another app's file."""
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
                check_integrity(live)
            return None if migrations_in(live) else "empty"
    except sqlite3.Error as error:
        # Any other trouble is reported, in SQLite's words, by whatever next uses the database.
        return "damaged" if is_damage(error) else None


@contextmanager
def watching() -> Iterator[Callable[[], object]]:
    with connect(live_file()) as watcher:

        def data_version() -> int | None:
            with suppress(sqlite3.Error):  # the backup will say what is wrong
                value: int | None = watcher.execute("PRAGMA data_version").fetchone()[0]
                return value
            return None

        yield data_version


def copy_to(backup: Path) -> None:
    with connect(live_file()) as live:
        live.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(backup.absolute())])
    if not migrations_of(backup):
        raise sqlite3.DatabaseError("the database has been emptied")


def digest(backup: Path) -> bytes:
    with backup.open("rb") as file:
        file.seek(HEADER_BYTES)  # `VACUUM INTO` writes the same pages for the same rows
        return hashlib.file_digest(file, "sha256").digest()


def migrations_of(backup: Path) -> set[tuple[str, str]]:
    with connect(backup, "ro") as copy:
        check_integrity(copy)
        return migrations_in(copy)


def has_campaigns(backup: Path) -> bool:
    with connect(backup, "ro") as copy:
        return bool(copy.execute("SELECT 1 FROM campaigns_campaign").fetchone())


def replace_with(backup: Path) -> None:
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        draft_file = Path(scratch) / "draft"
        draft_file.touch()
        with connect(backup, "ro") as source, connect(draft_file) as draft:
            source.backup(draft)
            _renew_history(draft)
            with connect(live_file()) as live:
                draft.backup(live)


def _renew_history(database: sqlite3.Connection) -> None:
    columns = database.execute("SELECT name FROM pragma_table_info('campaigns_campaign')")
    # An earlier release's backup lacks the column, and its migration then makes a history.
    if ("history",) in columns.fetchall():
        database.execute("UPDATE campaigns_campaign SET history = ?", [uuid.uuid4().hex])
        database.commit()


def keep_private() -> None:
    """Lets only its owner read the database."""
    for suffix in FILE_SUFFIXES:
        restrict_to_owner(Path(f"{live_file()}{suffix}"))


def restrict_to_owner(path: Path) -> None:
    with suppress(OSError):  # it is not there, or is another user's, or its disk has no modes
        path.chmod(path.stat().st_mode & 0o700)


def shrink_on_deletes() -> None:
    """Makes SQLite give up the pages of deleted rows. Turning that on rewrites the file, once."""
    # With too little disk for that, the database works as it is, and the next `migrate` tries.
    with suppress(sqlite3.OperationalError), connect(live_file()) as live:
        if live.execute("PRAGMA auto_vacuum").fetchone() == (0,):
            live.executescript("PRAGMA auto_vacuum=FULL; VACUUM")


def checkpoint_if_due() -> None:
    """Copies the log into the database once the log is long, as SQLite would by itself."""
    with suppress(FileNotFoundError):
        if Path(f"{live_file()}-wal").stat().st_size > SQLITE_LOG_BYTES:
            _checkpoint()


def give_space_back() -> None:
    """Shrinks the files now, after a large delete. If they are in use, that happens later."""
    if connection.vendor != "sqlite":
        return
    _checkpoint()
    with suppress(sqlite3.OperationalError), connect(live_file(), timeout=0) as live:
        # The first write after a checkpoint cuts the log down to this limit.
        live.executescript("PRAGMA journal_size_limit=0; PRAGMA user_version=0")


def _checkpoint() -> None:
    """Copies the log into the database, unless someone is writing.

    Before SQLite 3.51.3, a checkpoint that races another connection's write can lose that write.
    SQLite's own checkpoints hold no write lock, so they are off, and this one holds it.
    """
    with (
        suppress(sqlite3.Error),
        connect(live_file(), timeout=0) as lock,
        connect(live_file(), timeout=0) as live,
    ):
        lock.execute("BEGIN IMMEDIATE")
        live.execute("PRAGMA wal_checkpoint(PASSIVE)")


@contextmanager
def serving() -> Iterator[None]:
    """Holds the lock that says a server is running. The system frees it if the process dies."""
    with (settings.DATA_DIR / SERVING_LOCK).open("ab") as lock:
        locks.lock(lock, locks.LOCK_SH)
        yield


@contextmanager
def barring_servers() -> Iterator[bool]:
    """Keeps servers from starting, and gives True. Gives False if one is running already."""
    with (settings.DATA_DIR / SERVING_LOCK).open("ab") as lock:
        yield locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB)
