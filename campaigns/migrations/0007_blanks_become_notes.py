"""Gives earlier rows what importing their export would: see `transfer/version_1.py`."""

from itertools import groupby
from typing import Any

from django.db import migrations
from django.db.models import F

from campaigns.transfer.version_1 import SHEET, blanks_in_words


def fill_in(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("campaigns", model).objects.using(schema_editor.connection.alias)

    rows("Entry").update(news=F("number"))
    rows("Campaign").update(moved_at=F("revision"), by_hand={"is_set_up": True})
    blanks = list(rows("Blank").select_related("campaign").order_by("campaign"))
    for campaign, typed in groupby(blanks, lambda blank: blank.campaign):
        head = rows("Entry").get(campaign=campaign, number=campaign.head)
        for text in blanks_in_words((blank.part, blank.key, blank.text) for blank in typed):
            rows("Note").create(
                campaign=campaign,
                entry_uid=head.uid,
                moment=head.made_at,
                whole_evening=True,
                author=SHEET,
                text=text,
            )


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_marks_and_taps")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
