from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from campaigns.hosting import backups


class Command(BaseCommand):
    help = "Puts a backup in the SQLite database's place, and first keeps what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="without it, lists the backups")

    def handle(self, *, file: Path | None, **options: Any) -> None:
        if not backups.possible():
            raise CommandError("This is for SQLite. Use pg_restore: see docs/hosting.md.")
        if not file:
            kept = [str(path) for path in sorted(backups.folder().glob("*.sqlite3"))]
            self.stdout.write("\n".join(kept) or "There are no backups yet.")
            return
        replaced = backups.restore(file)
        call_command("migrate", verbosity=0)
        self.stdout.write(f"Restored {file}")
        if replaced:
            self.stdout.write(f"What it replaced is kept as {replaced}")
