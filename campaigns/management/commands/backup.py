from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.hosting import backups, database


class Command(BaseCommand):
    help = "Makes a consistent copy of the database, even while the server is running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="default: in the data folder")

    def handle(self, *, file: Path | None, **options: Any) -> None:
        if database.engine().fault() in ("missing", "empty"):
            raise CommandError("There is nothing to back up yet.")
        if file and file.exists():
            raise CommandError(f"{file} exists already. Name a new file.")
        made = backups.back_up_to(file) if file else backups.back_up("by-hand")
        self.stdout.write(f"Backed up to {made}")
