from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import DatabaseError

from campaigns.hosting import backups, database, restoring, terminal
from campaigns.models import Campaign
from campaigns.transfer import exports


class Command(BaseCommand):
    help = "Puts a backup in the database's place, and first keeps what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="without it, lists the backups, the newest last"
        )

    def handle(self, *, file: Path | None, **options: Any) -> None:
        if not file:
            kept = [str(backup.path) for backup in backups.listed()]
            self.stdout.write("\n".join(kept) or f"There are no backups in {backups.folder()}.")
            return
        if not file.exists() and (backups.folder() / file).exists():
            file = backups.folder() / file
        self.rescued: list[tuple[Campaign, Path]] = []
        replaced = restoring.restore(file, self.rescue)
        call_command("migrate", verbosity=0)
        self.stdout.write(f"Restored {file} into {database.engine().name()}")
        if replaced:
            self.stdout.write(f"What it replaced is kept as {replaced}")
        for campaign, path in self.rescued:
            if not Campaign.objects.filter(pk=campaign.pk, updates=campaign.updates).exists():
                self.offer_import(campaign, path)

    def rescue(self, folder: Path) -> None:
        """Exports every campaign that a damaged database can still give."""
        for campaign_id in self.readable_ids():
            try:
                campaign = Campaign.objects.get(pk=campaign_id)
                content = exports.export(campaign)
            except Exception as error:  # a damaged page can hold anything
                self.stdout.write(f"Campaign {campaign_id} can no longer be read: {error}")
                continue
            folder.mkdir(mode=0o700, exist_ok=True)
            path = folder / f"campaign-{campaign_id}.loremark.json"
            path.write_bytes(content)
            self.rescued.append((campaign, path))
        self.stdout.write(f"Campaigns exported from the damaged database: {len(self.rescued)}.")

    def readable_ids(self) -> list[int]:
        """Returns the campaigns' ids, read from both ends so as to reach round a damaged page."""
        found: set[int] = set()
        for order in ("pk", "-pk"):
            ids = Campaign.with_unfinished.order_by(order).values_list("pk", flat=True)
            with suppress(DatabaseError):
                found.update(ids.iterator(chunk_size=1))
        return sorted(found)

    def offer_import(self, campaign: Campaign, path: Path) -> None:
        user = ["--user", "NAME"] if settings.HOSTED_URL else []
        self.stdout.write(
            f"“{campaign.title}” has changed since that backup. To bring it back as it last was, "
            f"run: {terminal.command_line('import', path, *user)}"
        )
