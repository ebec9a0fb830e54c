from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.pocket.building import site


class Command(BaseCommand):
    help = "Writes the pocket edition, a static site that runs on a phone with no server."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="a new folder, or an earlier build")

    def handle(self, *, folder: Path, **options: Any) -> None:
        try:
            size = site.build(folder.expanduser(), self.say)
        except OSError as error:
            raise CommandError(f"{error.filename or folder}: {error.strerror or error}.") from None
        self.stdout.write(f"Done: {size / 1e6:.1f} MB. Serve that folder over HTTPS.")

    def say(self, step: str) -> None:
        self.stdout.write(f"{step}…")
        self.stdout.flush()
