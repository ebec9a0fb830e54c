"""Gives earlier rows what importing their export would.

It repeats parts of `transfer/version_1.py`, so that no edit there can change a released migration.
"""

import hashlib
import json
import string
from bisect import bisect_right
from datetime import UTC, datetime
from typing import Any

from django.db import migrations
from django.db.models import F

BATCH = 500
NOTE_LENGTH = 2_000
SHEET = "The save sheet"


def uid_at(made_at: datetime) -> str:
    """A replay kept its time, and no two entries on one line had the same."""
    digest = hashlib.sha256(made_at.astimezone(UTC).isoformat().encode()).digest()
    return "".join(string.ascii_lowercase[byte % 26] for byte in digest[:8])


def length(data: object) -> int:
    return len(json.dumps(data, separators=(",", ":")))


def weight(entry: Any) -> int:
    """A little more than the entry takes in an export."""
    names = 260  # of its fields, with its numbers and its time
    changes = {
        key: {"after": change["after"], "source": change["source"]}
        for key, change in entry.changes.items()
    }
    words = [entry.author, entry.move, entry.answers, entry.reason, entry.told]
    return names + length([*words, entry.readings, entry.todo, entry.rulings, changes])


def fill_in(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("campaigns", model).objects.using(schema_editor.connection.alias)

    rows("Entry").update(news=F("number"))
    rows("Campaign").update(moved_at=F("revision"), by_hand={"is_set_up": True})
    for campaign_id in list(rows("Campaign").values_list("pk", flat=True)):
        campaign = rows("Campaign").get(pk=campaign_id)
        give_uids(campaign)
        make_notes(campaign, rows("Blank").filter(campaign=campaign))


def give_uids(campaign: Any) -> None:
    campaign.size = length(campaign.to_enter)
    times = []
    for first in range(1, campaign.entry_count + 1, BATCH):
        entries = list(campaign.entries.filter(number__gte=first, number__lt=first + BATCH))
        for entry in entries:
            entry.uid = uid_at(entry.made_at)
            campaign.size += weight(entry)
            times.append(entry.made_at)
        campaign.entries.bulk_update(entries, ["uid"])
    times.sort()
    for note in campaign.notes.all():
        note.entry_uid = uid_at(times[max(0, bisect_right(times, note.moment) - 1)])
        note.save(update_fields=["entry_uid"])
    campaign.redo = [{"head": head} for head in campaign.redo]
    campaign.save(update_fields=["size", "redo"])


def make_notes(campaign: Any, blanks: Any) -> None:
    for text in blanks_in_words(blanks):
        head = campaign.entries.get(number=campaign.head)
        campaign.notes.create(
            entry_uid=head.uid, moment=head.made_at, whole_evening=True, author=SHEET, text=text
        )


def blanks_in_words(blanks: Any) -> list[str]:
    notes: list[str] = []
    last_part = None
    for part, key, text in sorted(blanks.values_list("part", "key", "text")):
        space = ", ".join(in_words(name) for name in key.split(".") if name)
        line = f"\n{space}: {text}"
        if part != last_part or len(notes[-1] + line) > NOTE_LENGTH:
            notes.append(f"Typed on the save sheet in {in_words(part)}:")
        notes[-1] += line
        last_part = part
    return notes


def in_words(name: str) -> str:
    return name.replace("-", " ").capitalize()


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_second_version")]
    operations = [migrations.RunPython(fill_in)]
