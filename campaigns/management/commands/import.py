from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError

from campaigns import limits
from campaigns.forms.accounts import find_account
from campaigns.hosting import laptop, startup
from campaigns.models import Campaign
from campaigns.transfer import imports
from scripts_engine import PackError, Refused


class Command(BaseCommand):
    help = "Makes a new campaign from an exported file, or adds a pack from its zip."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--user", help="on a hosted server, who gets the campaign")

    def handle(self, *, file: Path, user: str | None, **options: Any) -> None:
        startup.prepare_database()
        try:
            with file.open("rb") as source:
                content = source.read(limits.FILE_BYTES + 1)
            imported = imports.take_in(owner(user), file.name, content)
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        except (PackError, Refused) as refusal:
            raise CommandError(refusal) from None
        if isinstance(imported, Campaign):
            self.stdout.write(f"Imported as campaign {imported.pk}.")
        else:
            self.stdout.write(f"Imported the pack {imported.id}.")


def owner(name: str | None) -> User:
    """Returns the account that gets the imported campaigns."""
    if not settings.HOSTED_URL:
        return laptop.gm()
    if not (user := find_account(name or "")):
        raise CommandError("Give --user, with the name of an account.")
    return user
