from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from campaigns import backups, startup


class Command(migrate.Command):
    """Django's `migrate`, with a backup first if it may change a SQLite database."""

    def handle(self, *args: Any, **options: Any) -> None:
        in_use = backups.possible() and connection.introspection.table_names()
        if in_use and (options["migration_name"] or startup.migrations_pending()):
            backups.back_up("before-migration")
        super().handle(*args, **options)
