"""Making consistent copies of a SQLite database, in the data folder's `backups/`."""

import errno
import hashlib
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.utils import timezone

from campaigns.hosting import backup_names, database
from campaigns.hosting.backup_names import Backup, Occasion

HEADER = b"SQLite format 3\0"
HEADER_BYTES = 100  # it holds counters, which differ between copies of the same rows
ROOM_FOR_PLAY = 5_000_000  # bytes that a backup leaves free, for SQLite's log


class BackupError(Exception):
    """Worded for whoever runs Loremark. `cli` prints it as it is."""


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def listed() -> list[Backup]:
    """The oldest first."""
    return sorted(Backup.at(path) for path in folder().glob("*.sqlite3"))


def next_path(occasion: Occasion) -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder() / backup_names.next_name(listed(), occasion, timezone.now())


def back_up(occasion: Occasion) -> Path:
    with _draft_in_folder() as draft:
        return _keep(draft, occasion)


def back_up_if_changed() -> None:
    earlier = listed()
    with _draft_in_folder() as draft:
        needless = _same_rows(draft, earlier[-1].path) if earlier else _has_no_campaign(draft)
        if not needless:
            _keep(draft, "automatic")


def back_up_to(target: Path) -> Path:
    with _worded():
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch) / "draft"
            _copy_to(draft)
            return draft.replace(target)


@contextmanager
def _worded() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BackupError(f"The backup cannot be written: {error.strerror}.") from None
    except sqlite3.Error as error:
        if database.is_damage(error):
            raise BackupError(
                "The database is damaged. `loremark restore` lists its backups."
            ) from None
        raise BackupError(f"The backup cannot be made: {error}.") from None


@contextmanager
def _draft_in_folder() -> Iterator[Path]:
    """A copy gets its name only once it is whole, so a bad one never pushes out a good one."""
    with _worded(), (settings.DATA_DIR / "backups.lock").open("ab") as lock:
        locks.lock(lock, locks.LOCK_EX)  # one draft, and one next serial number, at a time
        if not folder().exists():  # so that a file in its way is reported as "Not a directory"
            folder().mkdir(mode=0o700)
        draft = folder() / "draft"
        draft.unlink(missing_ok=True)  # a process was killed while it wrote this
        try:
            _copy_to(draft)
            yield draft
        finally:
            draft.unlink(missing_ok=True)


def _copy_to(draft: Path) -> None:
    # Filling the disk, even for a moment, would refuse the moves made meanwhile.
    needed = database.live_file().stat().st_size + ROOM_FOR_PLAY
    if shutil.disk_usage(draft.parent).free < needed:
        raise OSError(errno.ENOSPC, "the disk is too full")
    draft.touch(mode=0o600)
    with database.connect(database.live_file()) as live:
        live.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(draft.absolute())])
    with database.connect(draft) as copy:
        database.check_whole(copy)
        if not database.migrations_in(copy):
            raise sqlite3.DatabaseError("the database has been emptied")
    with draft.open("r+b") as written:
        os.fsync(written)


def _keep(draft: Path, occasion: Occasion) -> Path:
    kept = draft.replace(next_path(occasion))
    if occasion == "automatic":  # never during a restore, which may be of one that would go
        for backup in backup_names.surplus(listed()):
            backup.path.unlink(missing_ok=True)
    return kept


def _same_rows(draft: Path, earlier: Path) -> bool:
    """`VACUUM INTO` writes the same pages for the same rows."""
    return os.access(earlier, os.R_OK) and _digest(draft) == _digest(earlier)


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        file.seek(HEADER_BYTES)
        return hashlib.file_digest(file, "sha256").digest()


def _has_no_campaign(draft: Path) -> bool:
    with database.connect(draft, "ro") as copy:
        return not copy.execute("SELECT 1 FROM campaigns_campaign").fetchone()
