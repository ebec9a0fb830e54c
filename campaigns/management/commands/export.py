import io
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.hosting import startup
from campaigns.models import Campaign
from campaigns.transfer import exports


class Command(BaseCommand):
    help = "Writes a campaign as one JSON file. Without an id, lists the campaigns."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", nargs="?", type=int)
        parser.add_argument("file", nargs="?", type=Path, help="default: standard output")

    def handle(self, *, file: Path | None, **options: Any) -> None:
        startup.prepare_database()
        if options["id"] is None:
            listed = Campaign.objects.order_by("pk")
            for row in listed.values_list("pk", "owner__username", "pack", "title"):
                self.stdout.write("\t".join(map(str, row)))
            return
        if not (campaign := Campaign.objects.filter(pk=options["id"]).first()):
            raise CommandError("There is no such campaign. `loremark export` lists them.")
        content = exports.export(campaign)
        if not file:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")  # JSON's, whatever the console's is
            self.stdout.write(content.decode())
            return
        try:
            with file.open("xb") as output:
                output.write(content)
        except OSError as error:
            raise CommandError(f"{file} cannot be written: {error.strerror}.") from None
