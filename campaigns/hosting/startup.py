"""What has to be in place before the first request."""

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def prepare() -> None:
    with (settings.DATA_DIR / "starting.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)  # processes that share a data folder take turns
        prepare_database()
        connection.close()  # requests run on other threads
        _collect_static_files()
    (settings.DATA_DIR / "packs").mkdir(exist_ok=True)


def prepare_database() -> None:
    """A laptop migrates by itself. A hosted server shares its database, and migrates on command."""
    if migrations_pending():
        if settings.HOSTED_URL:
            raise CommandError("The database is not up to date. Run: loremark migrate")
        call_command("migrate", verbosity=0)


def migrations_pending() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _collect_static_files() -> None:
    files = (found for finder in get_finders() for found in finder.list([]))
    version = "\n".join(
        sorted(f"{store.path(name)} {store.get_modified_time(name)}" for name, store in files)
    )
    stamp = settings.DATA_DIR / "static-version"
    if not (settings.STATIC_ROOT.exists() and stamp.exists() and stamp.read_text() == version):
        # Older files stay: during an upgrade, another process may still be serving them.
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.write_text(version)
