from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from campaigns.hosting import backups, startup


class Command(migrate.Command):
    """Django's `migrate`, with a backup first if it may change a SQLite database."""

    def handle(self, *args: Any, **options: Any) -> None:
        only_looking = options["plan"] or options["check_unapplied"]
        has_tables = backups.possible() and connection.introspection.table_names()
        may_change = options["migration_name"] or startup.migrations_pending()
        if has_tables and may_change and not only_looking:
            backups.back_up("before-migration")
        super().handle(*args, **options)
