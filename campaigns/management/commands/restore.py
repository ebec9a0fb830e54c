from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from campaigns.hosting import backups, database, restoring


class Command(BaseCommand):
    help = "Puts a backup in the SQLite database's place, and first keeps what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="without it, lists the backups, the newest last"
        )

    def handle(self, *, file: Path | None, **options: Any) -> None:
        if not database.is_sqlite():
            raise CommandError("This is for SQLite. Use pg_restore: see docs/hosting.md.")
        if not file:
            kept = [str(backup.path) for backup in backups.listed()]
            self.stdout.write("\n".join(kept) or "There are no backups yet.")
            return
        replaced = restoring.restore(file)
        call_command("migrate", verbosity=0)
        self.stdout.write(f"Restored {file}")
        if replaced:
            self.stdout.write(f"What it replaced is kept as {replaced}")
