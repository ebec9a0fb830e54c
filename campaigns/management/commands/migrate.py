from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import DatabaseError, connection, transaction

from campaigns.hosting import backups, database, sqlite, startup, terminal
from campaigns.hosting.backups import BackupError


class Command(migrate.Command):
    """Django's `migrate`, after a backup, and in one transaction however many migrations it has."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        startup.guard_database()  # Django's checks connect before `handle` is called
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        may_change = options["migration_name"] or startup.migrations_pending()
        if may_change and settings.AUTOMATIC_BACKUPS and not database.engine().fault():
            backups.back_up_before_migration()
        try:
            # SQLite alters tables with foreign keys off, which no transaction can turn them.
            with connection.constraint_checks_disabled(), transaction.atomic():
                super().handle(*args, **options)
        except DatabaseError as error:
            if options["traceback"]:
                raise
            raise BackupError(
                f"The upgrade failed, and changed nothing: {' '.join(str(error).split())}. "
                f"To list the backups: {terminal.command_line('restore')}"
            ) from error
        if database.is_sqlite():
            sqlite.shrink_on_deletes()

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        # PostgreSQL will not alter a table while an earlier migration's checks on it are deferred.
        if action in ("apply_success", "unapply_success") and not database.is_sqlite():
            connection.check_constraints()
        super().migration_progress_callback(action, *args, **kwargs)
