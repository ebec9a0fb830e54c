from contextlib import chdir
from pathlib import Path

import polib
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from campaigns.catalogue import library, translations
from campaigns.languages import LANGUAGES, TRANSLATED

SOURCES = ("campaigns", "scripts_engine", "templates")


class Command(BaseCommand):
    help = (
        "In a checkout, updates the PO files of the pages and of the shipped packs, and compiles "
        "those of the pages. It needs GNU gettext."
    )
    requires_system_checks = []

    def handle(self, **options: object) -> None:
        if not (settings.ASSETS_DIR / "pyproject.toml").exists():
            raise CommandError("This command works only in a checkout of Loremark.")
        extract(TRANSLATED)
        for language in TRANSLATED:
            path = po_path(language)
            po = polib.pofile(path)
            po.save_as_mofile(str(path.with_suffix(".mo")))
            self.stdout.write(f"{path}: {po.percent_translated()}% translated")
        for folder in library.shipped_folders():
            for path in translations.paths_in(folder):
                call_command("translate", folder, translations.language_of(path.name))


def po_path(language: str) -> Path:
    return Path(settings.LOCALE_PATHS[0], language, "LC_MESSAGES", "django.po")


def extract(languages: list[str]) -> None:
    """Merges the source's strings into each PO file. Unchanged source changes no line."""
    others = [path.name for path in settings.ASSETS_DIR.iterdir() if path.name not in SOURCES]
    with chdir(settings.ASSETS_DIR):
        call_command(
            "makemessages",
            locale=languages,
            ignore_patterns=[f"./{name}" for name in others],
            add_location="file",
            no_obsolete=True,
            no_wrap=True,
            verbosity=0,
        )
    for language in languages:
        po = polib.pofile(po_path(language), wrapwidth=0)
        po.header = "Loremark's pages. docs/languages.md says how to improve a translation."
        po.metadata_is_fuzzy = False
        po.metadata = {
            "Project-Id-Version": "Loremark",
            "Language": language,
            "MIME-Version": "1.0",
            "Content-Type": "text/plain; charset=UTF-8",
            "Content-Transfer-Encoding": "8bit",
            "Plural-Forms": LANGUAGES[language].plural_forms,
        }
        po.save()
