"""Consistent copies of a SQLite database, in the data folder's `backups/`."""

import sqlite3
import tempfile
from contextlib import closing
from datetime import date
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

KEPT = 14
AUTOMATIC = ("daily", "before-migration")


class BackupError(Exception):
    """Worded for whoever ran the command."""


def possible() -> bool:
    return connection.vendor == "sqlite"


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def back_up(occasion: str, target: Path | None = None) -> Path:
    target = target or folder() / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-{occasion}.sqlite3"
    target.parent.mkdir(parents=True, exist_ok=True)
    # A copy gets its name only once it is whole.
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch) / "draft"
        draft.touch(mode=0o600)
        with closing(_live()) as live, closing(sqlite3.connect(draft)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
        draft.replace(target)
    automatic = sorted(path for kind in AUTOMATIC for path in folder().glob(f"*-{kind}.sqlite3"))
    for old in automatic[:-KEPT]:
        old.unlink(missing_ok=True)
    return target


def keep_todays() -> None:
    if possible():
        _keep_one_for(timezone.now().date(), folder())


@lru_cache(maxsize=1)  # so that a move looks at the folder only once a day
def _keep_one_for(day: date, backups: Path) -> None:
    if not any(backups.glob(f"{day}-*-daily.sqlite3")):
        back_up("daily")


def restore(source: Path) -> Path:
    """Replaces the database with a backup, and returns the copy of what it replaced."""
    try:
        with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as backup:
            _check(backup)
            kept = _set_aside()
            with closing(_live()) as live:
                backup.backup(live)
    except sqlite3.DatabaseError as error:
        raise BackupError(f"{source} is not a whole Loremark backup ({error}).") from None
    return kept


def _set_aside() -> Path:
    """Keeps the present database. One too damaged to copy is moved out of the way as it is."""
    try:
        return back_up("before-restore")
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        live = Path(connection.settings_dict["NAME"])
        kept = folder() / f"{timezone.now():%Y-%m-%d-%H%M%S}-damaged.sqlite3"
        for path in live.parent.glob(f"{live.name}*"):
            path.replace(f"{kept}{path.name.removeprefix(live.name)}")
        return kept


def _check(backup: sqlite3.Connection) -> None:
    if backup.execute("PRAGMA integrity_check").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it is damaged")
    applied = set(backup.execute("SELECT app, name FROM django_migrations WHERE app = 'campaigns'"))
    if not applied:
        raise sqlite3.DatabaseError("it holds no campaigns")
    if not applied <= MigrationLoader(None).disk_migrations.keys():
        raise BackupError("That backup comes from a newer Loremark. Upgrade this one first.")


def _live() -> sqlite3.Connection:
    return sqlite3.connect(connection.settings_dict["NAME"], timeout=20)
