from argparse import ArgumentParser
from pathlib import Path

from django.core.management.base import BaseCommand, CommandError

from campaigns.catalogue import library, translations
from scripts_engine import PackError


class Command(BaseCommand):
    help = "Writes or updates the PO file that translates a pack into a language."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="FOLDER")
        parser.add_argument("language", type=str.lower, choices=translations.PLURAL_FORMS)

    def handle(self, *, folder: Path, language: str, **options: object) -> None:
        try:
            path = translations.update_file(library.read_pack(folder), folder, language)
        except (OSError, PackError) as error:
            raise CommandError(str(error)) from None
        self.stdout.write(f"Wrote {path}")
