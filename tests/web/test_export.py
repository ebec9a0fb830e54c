"""The export file, and the campaign that it comes back as."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.conf import settings
from django.db.models import F

from campaigns import limits
from campaigns.models import Entry
from campaigns.transfer import export_format
from tests.table import Table, text
from tests.web.files import (
    exported,
    from_code,
    from_file,
    packed,
    refusal,
    save_code,
    standing,
    upload,
    well_worn,
)
from tests.web.playing import Clock

DOCS = (settings.ASSETS_DIR / "docs" / "formats.md").read_text(encoding="utf-8")


def rows(table):
    """Everything that is stored of a campaign's game, without what names the campaign."""
    campaign = table.campaign
    tables = (
        campaign.entries.order_by("number"),
        campaign.facts.order_by("key"),
        campaign.notes.all(),
    )
    return [[row | {"id": 0, "campaign_id": 0} for row in each.values()] for each in tables]


def test_an_import_holds_branches_repairs_corrections_and_notes(gm, other_gm):
    original = well_worn(gm)
    file = exported(original)
    journal = json.loads(file)["journal"]
    assert [entry["parent"] for entry in journal] == [None, 1, 1, 3, 3, 5]
    assert (journal[4]["repaired"], journal[5]["kind"]) == (True, "correction")

    imported = from_file(other_gm, file)
    assert exported(imported) == file
    assert rows(imported) == rows(original)
    assert "Zoë packs the «medicine» 🧪" in text(imported.get("history/"))
    assert "Борис has the map" in text(imported.get("sheet/"))


def test_a_line_that_was_set_aside_can_be_taken_up_in_an_import(gm):
    original = well_worn(gm)
    imported = from_file(gm, exported(original))
    for table in (original, imported):
        assert table.post("entries/2/rewind/").status_code == 302
    assert imported.facts["track.tide"] == 2
    assert standing(imported) == standing(original)


def test_a_repaired_set_up_comes_back_with_both_of_its_starts(gm):
    original = Table.start(gm, "last-ferry purse=4", "buy")
    assert original.post("entries/1/setup/?accept", {"purse": "2"}).status_code == 302
    imported = from_file(gm, exported(original))
    assert imported.facts["track.coins"] == 0
    assert rows(imported) == rows(original)


def test_a_campaign_begun_from_a_save_code_exports_too(gm, table):
    resumed = from_code(gm, save_code(table))
    assert rows(from_file(gm, exported(resumed))) == rows(resumed)


def test_typed_blanks_come_back(gm, table):
    key = re.findall(r'name="seen:([^"]+)"', table.get("notes/").content.decode())[-1]
    table.post("notes/", {key: "3 left", f"seen:{key}": ""})
    assert from_file(gm, exported(table)).facts[key] == "3 left"


def test_evenings_stay_apart(gm):
    table = Table.start(gm, "last-ferry")
    Entry.objects.update(made_at=F("made_at") - timedelta(days=7))
    imported = from_file(gm, exported(table.play("leave")))
    assert [entry.evening for entry in imported.campaign.live_branch] == [1, 2]


def test_an_import_is_a_new_campaign_with_new_invites_and_no_guests(other_gm, table, player):
    imported, original = from_file(other_gm, exported(table)).campaign, table.campaign
    assert imported.pk != original.pk
    assert imported.owner.username == "other-gm"
    assert {imported.player_key, imported.viewer_key}.isdisjoint(
        {original.player_key, original.viewer_key}
    )
    assert not imported.guests.exists()


def test_an_export_holds_no_secrets(gm, table, player):
    table.seen_by(player).post("entries/1/note/", {"text": "Hello"})
    campaign, file = table.campaign, exported(table).decode()
    cookies = [cookie.value for client in (gm, player) for cookie in client.cookies.values()]
    keys = [campaign.player_key, campaign.viewer_key, campaign.owner.password, settings.SECRET_KEY]
    assert "Hello" in file
    assert not [secret for secret in (*keys, *cookies) if secret and secret in file]


def test_an_export_is_ascii(gm):
    assert exported(well_worn(gm)).isascii()


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ('../Tuesday "nights"', 'filename="tuesday-nights.loremark.json"'),
        ("Zoë", "filename*=utf-8''zo%C3%AB.loremark.json"),
        ("???", 'filename="campaign.loremark.json"'),
    ],
)
def test_the_file_is_named_after_the_title(table, title, name):
    table.post("manage/", {"title": title})
    assert table.get("export/")["Content-Disposition"] == f"attachment; {name}"


def test_the_docs_name_every_field():
    fields = {name for each in export_format.Strict.__subclasses__() for name in each.model_fields}
    assert not {name for name in fields if f"`{name}`" not in DOCS}


def test_the_docs_examples_open(gm):
    file, snapshot, _game_file = re.findall(r"```json\n(.*?)```", DOCS, re.DOTALL)
    assert from_file(gm, file.encode()).state["moves"] == ["buy", "leave"]
    assert from_code(gm, packed(json.loads(snapshot))).state["moves"] == ["wade"]


def test_a_game_begun_in_1970_imports(gm, monkeypatch):
    Clock(monkeypatch).now = datetime(1970, 1, 1, tzinfo=UTC)
    original = Table.start(gm, "last-ferry", "buy")
    imported = from_file(gm, exported(original))
    assert rows(imported) == rows(original)
    assert imported.campaign.played_at.year == 1970


def test_a_journal_is_weighed_as_it_is_exported(gm):
    table = well_worn(gm)
    journal = exported(table).partition(b'"journal":[')[2]
    assert abs(table.campaign.size - len(journal)) < 5


def test_the_fullest_campaign_fits_in_a_file():
    longest_note = len(json.dumps("🧪" * (limits.NOTE + 150))) + 200
    notes = (limits.NOTES_A_CAMPAIGN + 1) * longest_note
    files = limits.PHOTOS_A_CAMPAIGN * limits.PHOTO_BYTES + limits.PACK_BYTES
    in_base_64 = files * 4 // 3
    assert limits.JOURNAL_BYTES + notes + in_base_64 + 1_000_000 < limits.FILE_BYTES


@pytest.mark.parametrize(
    ("limit", "total"), [("ENTRIES_A_CAMPAIGN", "entry_count"), ("JOURNAL_BYTES", "size")]
)
def test_a_full_journal_takes_no_more_and_still_imports(gate, gm, monkeypatch, limit, total):
    gate.play("find", "break", "dig").post("entries/2/drop/?accept")
    monkeypatch.setattr(limits, limit, getattr(gate.play("dig", "dig").campaign, total))
    file = exported(gate)
    assert "history is full" in text(gate.send("dig"))
    assert "history is full" in text(gate.post("entries/5/drop/?accept"))
    assert exported(gate) == file == exported(from_file(gm, file))
    monkeypatch.setattr(limits, limit, getattr(limits, limit) - 1)
    assert "more than a campaign can" in refusal(upload, gm, file)
