"""Makes consistent copies of the database, in the data folder's `backups/`."""

import errno
import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django import db
from django.conf import settings
from django.core.files import locks
from django.utils import timezone

from campaigns.hosting import backup_names, database, postgres, sqlite, terminal
from campaigns.hosting.backup_names import Backup, Occasion

HEADER = b"SQLite format 3\0"
ROOM_FOR_PLAY = 5_000_000  # bytes that a backup leaves free, for the database's log


class BackupError(Exception):
    """A backup or a restore failed. `cli` prints the message, which is for the host."""


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def listed() -> list[Backup]:
    """Returns the backups of the kind of database that is in use, the oldest first."""
    paths = folder().glob(f"*{database.engine().BACKUP_SUFFIX}")
    return sorted(Backup.at(path) for path in paths)


def next_path(occasion: Occasion) -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    stem = backup_names.next_name(listed(), occasion, timezone.now())
    return folder() / f"{stem}{database.engine().BACKUP_SUFFIX}"


def back_up(occasion: Occasion) -> Path:
    with _draft_in_folder() as draft:
        return draft.replace(next_path(occasion))


def back_up_if_changed() -> None:
    """Makes an automatic backup unless the latest has the same rows, and deletes surplus ones."""
    with _draft_in_folder() as draft:
        earlier = listed()
        if earlier and _has_same_rows(draft, earlier[-1]):
            return
        if not earlier and database.is_sqlite() and not sqlite.has_campaigns(draft):
            return
        draft.replace(next_path("automatic"))
        for backup in backup_names.surplus(listed()):
            backup.path.unlink(missing_ok=True)


def back_up_before_migration() -> None:
    """Makes a backup, unless an earlier try at the same upgrade has made it."""
    with _draft_in_folder() as draft:
        earlier = [backup for backup in listed() if backup.occasion == "before-migration"]
        if not (earlier and _has_same_rows(draft, earlier[-1])):
            draft.replace(next_path("before-migration"))


def back_up_to(target: Path) -> Path:
    with _as_backup_error():
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch) / "draft"
            _copy_to(draft)
            return draft.replace(target)


@contextmanager
def _as_backup_error() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BackupError(f"The backup cannot be written: {error.strerror}.") from None
    except (sqlite3.Error, db.Error, postgres.ProgramError) as error:
        if isinstance(error, sqlite3.Error) and sqlite.is_damage(error):
            raise BackupError(
                "The database is damaged. Stop Loremark, and restore a backup, which first exports "
                f"what can still be read. To list the backups: {terminal.command_line('restore')}"
            ) from None
        raise BackupError(f"The backup cannot be made: {' '.join(str(error).split())}.") from None


@contextmanager
def _draft_in_folder() -> Iterator[Path]:
    """Gives a fresh copy of the database, which is deleted unless the caller renames it.

    A copy gets its name only once it is whole, so a bad one never pushes out a good one.
    """
    with _as_backup_error(), (settings.DATA_DIR / "backups.lock").open("ab") as lock:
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
    if shutil.disk_usage(draft.parent).free < database.engine().size() + ROOM_FOR_PLAY:
        raise OSError(errno.ENOSPC, "the disk is too full")
    draft.touch(mode=0o600)
    database.engine().copy_to(draft)
    _flush_to_disk(draft)


def _flush_to_disk(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file)
        if sys.platform == "darwin":  # where fsync leaves the bytes in the drive's own cache
            import fcntl

            with suppress(OSError):  # a network drive cannot do this
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _has_same_rows(draft: Path, earlier: Backup) -> bool:
    digest = database.engine().digest
    try:
        return digest(earlier.path) == digest(draft)
    except (OSError, postgres.ProgramError):
        return False  # a backup that cannot be read stands in for nothing
