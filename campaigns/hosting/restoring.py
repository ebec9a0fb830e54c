"""Putting a backup in the database's place, and saying when that is needed."""

import os
import shlex
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from django.db.migrations.loader import MigrationLoader

from campaigns.hosting import backups, database
from campaigns.hosting.backups import BackupError


def restore(source: Path) -> Path | None:
    """Replaces the database with a backup, and returns the copy of what it replaced."""
    try:
        _check(source)
        if not database.fault(read_through=True):
            kept = backups.back_up("before-restore")
            _write_from(source)  # through SQLite, so a running server follows
            return kept
        return _replace_file(source)
    except OSError as error:
        raise BackupError(f"The database cannot be replaced: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise BackupError(f"The database cannot be replaced: {error}.") from None


def refuse_a_lost_database(*, read_through: bool = False) -> None:
    """Stops a start that would fail, or would show an empty shelf in place of the real one."""
    if not (fault := database.fault(read_through=read_through)):
        return
    found = f"The database {database.live_file()} is {fault}."
    if not (backup := _newest_good()):
        if fault == "damaged":
            raise BackupError(
                f"{found} There is no good backup in {backups.folder()}. "
                "`loremark export` may still read some campaigns."
            )
        return
    afresh = "" if fault == "damaged" else " To start afresh, move the backups folder away."
    quoted = f'"{backup}"' if os.name == "nt" else shlex.quote(str(backup))
    raise BackupError(
        f"{found}{afresh} To put back the newest good backup, run: loremark restore {quoted}"
    )


def _newest_good() -> Path | None:
    for backup in reversed(backups.listed()):
        with suppress(BackupError):
            _check(backup.path)
            return backup.path
    return None


def _replace_file(source: Path) -> Path | None:
    with database.barring_servers() as is_alone:
        if not is_alone:  # it would play on in the old file, and those moves would be lost
            raise BackupError("Loremark is running on this database. Stop it, and then restore.")
        kept = _move_aside()
        database.live_file().touch(mode=0o600)
        _write_from(source)
        return kept


def _move_aside() -> Path | None:
    """A database that cannot be copied is kept as it is, with its log."""
    kept = backups.next_path("damaged")
    for suffix in database.SUFFIXES:
        part = Path(f"{database.live_file()}{suffix}")
        if part.exists():
            database.close_to_others(part)
            shutil.move(part, f"{kept}{suffix}")
    return kept if kept.exists() else None


def _write_from(source: Path) -> None:
    with database.connect(source, "ro") as backup, database.connect(database.live_file()) as live:
        backup.backup(live)


def _check(source: Path) -> None:
    if not (applied := _migrations_of(source)):
        raise BackupError(f"{source} is not a Loremark backup.")
    if not applied <= MigrationLoader(None).disk_migrations.keys():
        raise BackupError("That backup comes from a newer Loremark. Upgrade this one first.")


def _migrations_of(source: Path) -> set[tuple[str, str]]:
    try:
        if database.live_file().exists() and source.samefile(database.live_file()):
            raise BackupError(f"{source} is the database itself, and not a backup.")
        source.open("rb").close()  # SQLite would not say why it cannot
        with database.connect(source, "ro") as backup:
            database.check_whole(backup)
            return database.migrations_in(backup)
    except FileNotFoundError:
        raise BackupError(
            f"There is no file {source}. `loremark restore` lists the backups."
        ) from None
    except OSError as error:
        raise BackupError(f"{source} cannot be read: {error.strerror}.") from None
    except sqlite3.Error as error:
        if database.is_damage(error):
            raise BackupError(f"{source} is damaged, or is not a Loremark backup.") from None
        raise BackupError(f"{source} cannot be read: {error}.") from None
