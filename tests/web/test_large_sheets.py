"""Whatever fields are accepted can be played, exported and read back."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.catalogue import layouts
from scripts_engine.facts import own_limits
from tests.sweeps import sweep
from tests.table import text
from tests.web.files import exported, from_file, save_code, unpacked, upload
from tests.web.sheets import Sheet

NUMBERS = [str(number) for number in range(300)]
SKILLS = [f"Skill number {number:03}" for number in range(300)]


def layout(lists, **parts):
    fields = [{"label": f"L{n}", "kind": "list", "items": NUMBERS, **parts} for n in range(lists)]
    whole = {"format": layouts.FORMAT, "version": 1, "fields": fields}
    return json.dumps(whole, separators=(",", ":")).encode()


def add_layout(sheet, content):
    return sheet.post("layout/", {"file": SimpleUploadedFile("a.json", content)})


@pytest.mark.parametrize(("characters", "lists"), sweep([(16, 10), (100, 2)], quick=[(16, 10)]))
def test_many_characters_with_long_lists_play_and_export(gm, characters, lists):
    sheet = Sheet.begin(gm).play(*(f"join name=No.{n}" for n in range(characters)))
    assert add_layout(sheet, layout(lists, per_seat=True, items=SKILLS)).status_code == 302
    assert SKILLS[-1] in text(sheet.get("?view=campaign"))
    assert from_file(gm, exported(sheet)).facts == sheet.facts


def test_a_large_layout_is_read_back_and_its_page_stays_small(gm):
    sheet = Sheet.at(gm, upload(gm, layout(200)))
    saved = sheet.get("layout/").content
    assert Sheet.at(gm, upload(gm, saved)).get("layout/").content == saved
    page = sheet.get("?view=campaign")
    assert len(page.content) < 1_500_000
    assert "Open L199 (300 items)" in text(page)
    key = f"list.{max(sheet.names)}"
    assert f"{key}:_299".encode() in sheet.get(f"?open={key}").content


def test_nothing_grows_past_the_limit_but_what_is_over_it_plays_on(gm, monkeypatch):
    sheet = Sheet.begin(gm, characters=["Wren", "Ash"])
    log = sheet.add("Log", "list")
    add_layout(sheet, layout(1, per_seat=True))
    [name] = sheet.names - {log}
    monkeypatch.setattr(own_limits, "MAX_ITEMS_IN_ALL", 500)
    for response in (
        sheet.send("join name=Zoë"),
        sheet.post("mark/", {"key": f"list.{log}", "add": "Rope"}),
        sheet.post("fields/", {"label": "More", "kind": "list", "items": "Rope"}),
    ):
        assert "hold 500 items at most" in text(response)
    sheet.mark(f"list.ash.{name}:_0", to="struck").play("end-battle").add("Gold")
    assert from_file(gm, exported(sheet)).facts == sheet.facts


def test_removed_items_weigh_nothing_in_a_save_code(gm):
    sheet = Sheet.begin(gm)
    key = f"list.{sheet.add('Log', 'list', items='Rope')}"
    sheet.mark(f"{key}:_0", remove="yes")
    before = unpacked(save_code(sheet))["facts"]
    sheet.mark(key, first=1, last=4)
    added = [each for each in sheet.facts if each.startswith(f"{key}:")]
    for each in added:
        sheet.mark(each, remove="yes")
    sheet.campaign.facts.filter(key=added[0]).update(value=[])  # as version 2 left it
    assert unpacked(save_code(sheet))["facts"] == before
