from typing import Any

from django.core.management.commands import migrate

from campaigns.hosting import backups, database, startup


class Command(migrate.Command):
    """Django's `migrate`, with a backup first if it may change a SQLite database."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        startup.guard_database()  # Django's checks connect before `handle` is called
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        if not database.is_sqlite() or options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        may_change = options["migration_name"] or startup.migrations_pending()
        if may_change and not database.fault():
            backups.back_up("before-migration")
        super().handle(*args, **options)
        database.shrink_on_deletes()
