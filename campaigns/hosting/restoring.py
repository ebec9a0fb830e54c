"""Puts a backup in the database's place, and says when that is needed."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaigns.hosting import backups, database, environment, postgres, sqlite, terminal
from campaigns.hosting.backups import BackupError


def restore(source: Path, rescue: Callable[[Path], None]) -> Path | None:
    """Replaces the database with a backup, and returns the copy of what it replaced.

    A damaged database cannot be copied. So `rescue` is called first, with a folder's path, to save
    there what can still be read.
    """
    engine = database.engine()
    try:
        _check(source)
        fault = engine.fault(read_through=True)
        if fault and database.is_sqlite():
            return _replace_file(source, rescue if fault == "damaged" else None)
        kept = None if fault else backups.back_up("before-restore")
        engine.replace_with(source)  # through the database, so a running server follows
        return kept
    except OSError as error:
        raise BackupError(f"The database cannot be replaced: {error.strerror}.") from None
    except (sqlite3.Error, postgres.ProgramError) as error:
        raise BackupError(f"The database cannot be replaced: {error}.") from None


def refuse_a_lost_database(*, read_through: bool = False) -> None:
    """Stops a start that would fail, or would show an empty shelf in place of the real one."""
    engine = database.engine()
    if not (fault := engine.fault(read_through=read_through)):
        return
    found = f"The database {engine.name()} is {fault}."
    if not (backup := _newest_good()):
        if fault == "damaged":
            raise BackupError(
                f"{found} There is no good backup in {backups.folder()}. "
                f"This may still read some campaigns: {terminal.command_line('export')}"
            )
        return
    if fault == "damaged":
        advice = "A restore first exports every campaign that can still be read."
    else:
        advice = "To start afresh, move the backups folder away."
    if environment.variable("DATABASE_URL"):
        advice += " Keep LOREMARK_DATABASE_URL as it is now."
    command = terminal.command_line("restore", backup)
    raise BackupError(f"{found} {advice} To put back the newest good backup, run: {command}")


def _newest_good() -> Path | None:
    for backup in reversed(backups.listed()):
        with suppress(BackupError):
            _check(backup.path)
            return backup.path
    return None


def _replace_file(source: Path, rescue: Callable[[Path], None] | None) -> Path | None:
    with sqlite.barring_servers() as is_alone:
        if not is_alone:  # it would play on in the old file, and those moves would be lost
            raise BackupError("Loremark is running on this database. Stop it, and then restore.")
        kept = backups.next_path("damaged")
        if rescue:
            rescue(kept.with_name(f"{kept.stem}-exports"))
            connection.close()
        _move_aside(kept)
        sqlite.live_file().touch(mode=0o600)
        sqlite.replace_with(source)
        return kept if kept.exists() else None


def _move_aside(kept: Path) -> None:
    """Moves the SQLite file, as it is and with its log, to a backup's path."""
    for suffix in sqlite.FILE_SUFFIXES:
        part = Path(f"{sqlite.live_file()}{suffix}")
        if part.exists():
            sqlite.restrict_to_owner(part)
            shutil.move(part, f"{kept}{suffix}")


def _check(source: Path) -> None:
    """Raises `BackupError` unless a file is a whole backup that this Loremark can use."""
    if not (applied := _migrations_of(source)):
        raise BackupError(f"{source} is not a Loremark backup.")
    if not applied <= MigrationLoader(None).disk_migrations.keys():
        raise BackupError("That backup comes from a newer Loremark. Upgrade this one first.")


def _migrations_of(source: Path) -> set[tuple[str, str]]:
    try:
        _check_kind(source)
        return database.engine().migrations_of(source)
    except FileNotFoundError:
        raise BackupError(
            f"There is no file {source}. To list the backups: {terminal.command_line('restore')}"
        ) from None
    except OSError as error:
        raise BackupError(f"{source} cannot be read: {error.strerror}.") from None
    except (sqlite3.Error, postgres.ProgramError) as error:
        if isinstance(error, sqlite3.Error) and sqlite.is_damage(error):
            raise BackupError(f"{source} is damaged, or is not a Loremark backup.") from None
        raise BackupError(f"{source} cannot be read: {error}.") from None


def _check_kind(source: Path) -> None:
    """Raises `BackupError` for the database's own file, or a backup of the other kind."""
    if database.is_sqlite() and sqlite.live_file().exists() and source.samefile(sqlite.live_file()):
        raise BackupError(f"{source} is the database itself, and not a backup.")
    with source.open("rb") as file:
        start = file.read(len(backups.HEADER))
    if database.is_sqlite() and start.startswith(postgres.HEADER):
        raise BackupError(f"{source} is a backup of PostgreSQL. Set LOREMARK_DATABASE_URL.")
    if not database.is_sqlite() and start == backups.HEADER:
        raise BackupError(
            f"{source} is a backup of SQLite, and this database is PostgreSQL. "
            "Move its campaigns with `loremark export` and `loremark import`."
        )
