from argparse import ArgumentParser
from pathlib import Path

from django.core.management.base import BaseCommand, CommandError

from campaigns.catalogue import library, starters, translations
from campaigns.languages import LANGUAGES
from scripts_engine import PackError, Refused
from scripts_engine.translation import messages_in


class Command(BaseCommand):
    help = "Writes or updates the PO file that translates a pack into a language."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="FOLDER")
        parser.add_argument("language", type=str.lower, choices=LANGUAGES)

    def handle(self, *, folder: Path, language: str, **options: object) -> None:
        try:
            messages = starters.messages_in(folder) | messages_in(library.read_pack(folder))
            path = translations.update_file(messages, folder, language)
        except (OSError, PackError, Refused) as error:
            raise CommandError(str(error)) from None
        self.stdout.write(f"Wrote {path}")
