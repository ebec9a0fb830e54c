"""Prepares the database and the static files, before the first request."""

import os

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaigns.hosting import backups, database, restoring, sqlite


def prepare() -> None:
    """Prepares the database, the static files and the packs folder for serving."""
    with (settings.DATA_DIR / "starting.lock").open("ab") as lock:
        locks.lock(lock, locks.LOCK_EX)  # processes that share a data folder take turns
        prepare_database(read_through=True)
        connection.close()  # requests run on other threads
        _collect_static_files()
    (settings.DATA_DIR / "packs").mkdir(exist_ok=True)


def prepare_database(*, read_through: bool = False) -> None:
    """Migrates a laptop's database. A hosted one is shared, so it migrates only on command."""
    guard_database(read_through=read_through)
    if migrations_pending():
        if settings.HOSTED_URL:
            raise CommandError("The database is not up to date. Run: loremark migrate")
        call_command("migrate", verbosity=0)


def guard_database(*, read_through: bool = False) -> None:
    """Refuses a lost database, and keeps a sound one private.

    Call it before Django's first connection, which would make a new file in a lost one's place.
    """
    restoring.refuse_a_lost_database(read_through=read_through)
    if database.is_sqlite():
        connection.ensure_connection()
        sqlite.keep_private()
        sqlite.restrict_to_owner(backups.folder())


def migrations_pending() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _collect_static_files() -> None:
    version = _static_version()
    stamp = settings.DATA_DIR / "static-version"
    if not (settings.STATIC_ROOT.exists() and stamp.exists() and stamp.read_bytes() == version):
        # Older files stay: during an upgrade, another process may still be serving them.
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.write_bytes(version)


def _static_version() -> bytes:
    """Returns the static files' paths and times, in bytes, since a path may have any letters."""
    lines = []
    for finder in get_finders():
        for name, store in finder.list([]):
            lines.append(f"{store.path(name)} {store.get_modified_time(name)}")
    return os.fsencode("\n".join(sorted(lines)))
