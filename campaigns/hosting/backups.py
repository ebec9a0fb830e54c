"""Consistent copies of a SQLite database, in the data folder's `backups/`."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import date
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

KEPT = 14
AUTOMATIC = ("daily", "before-migration")
HEADER = b"SQLite format 3\0"


class BackupError(CommandError):
    """Worded for whoever runs Loremark."""


class Damaged(BackupError):
    """The live database cannot be copied whole."""


def possible() -> bool:
    return connection.vendor == "sqlite"


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def in_use() -> bool:
    return possible() and live_file().is_file() and live_file().stat().st_size > 0


def back_up(occasion: str, target: Path | None = None) -> Path:
    target = target or _named_for(occasion)
    try:
        _copy_to(target)
    except (OSError, sqlite3.OperationalError) as error:
        raise BackupError(f"The backup cannot be written: {error}.") from None
    except sqlite3.DatabaseError:
        raise Damaged("The database is damaged. `loremark restore` lists its backups.") from None
    if occasion in AUTOMATIC:
        _prune()
    return target


def keep_todays() -> None:
    if possible():
        _keep_one_for(timezone.now().date(), folder())


@lru_cache(maxsize=1)  # so that a move looks at the folder only once a day
def _keep_one_for(day: date, backups: Path) -> None:
    if not any(backups.glob(f"{day}-*-daily.sqlite3")):
        back_up("daily")


def restore(source: Path) -> Path | None:
    """Replaces the database with a backup, and returns the copy of what it replaced."""
    _check(source)
    kept = _set_aside() if in_use() else None
    try:
        with _read(source) as backup, _open(live_file()) as live:
            backup.backup(live)
    except sqlite3.DatabaseError as error:
        raise BackupError(f"The database cannot be replaced: {error}.") from None
    return kept


def _named_for(occasion: str) -> Path:
    return folder() / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-{occasion}.sqlite3"


def _copy_to(target: Path) -> None:
    """A copy gets its name only once it is whole, so a bad one never pushes out a good one."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch) / "draft"
        draft.touch(mode=0o600)
        with _open(live_file()) as live, _open(draft) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
            _check_whole(copy)
        draft.replace(target)


def _prune() -> None:
    automatic = sorted(path for kind in AUTOMATIC for path in folder().glob(f"*-{kind}.sqlite3"))
    for old in automatic[:-KEPT]:
        old.unlink(missing_ok=True)


def _set_aside() -> Path:
    """Keeps the present database. One too damaged to copy is moved out of the way as it is."""
    try:
        return back_up("before-restore")
    except Damaged:
        kept = _named_for("damaged")
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{live_file()}{suffix}")).exists():
                shutil.move(part, f"{kept}{suffix}")
        return kept


def _check(source: Path) -> None:
    if not source.is_file():
        raise BackupError(f"There is no file {source}. `loremark restore` lists the backups.")
    if live_file().exists() and source.samefile(live_file()):
        raise BackupError(f"{source} is the database itself, and not a backup.")
    try:
        with _read(source) as backup:
            _check_whole(backup)
            rows = backup.execute("SELECT app, name FROM django_migrations WHERE app = 'campaigns'")
            applied = set(rows)
    except sqlite3.DatabaseError:
        applied = set()
    if not applied:
        raise BackupError(f"{source} is damaged, or is not a Loremark backup.")
    if not applied <= MigrationLoader(None).disk_migrations.keys():
        raise BackupError("That backup comes from a newer Loremark. Upgrade this one first.")


def _check_whole(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA integrity_check").fetchone() != ("ok",):
        raise sqlite3.DatabaseError


def _open(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=20))


def _read(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))
