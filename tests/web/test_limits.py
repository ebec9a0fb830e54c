import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaigns import limits
from campaigns.models import Note
from tests.server import ROOT
from tests.table import text
from tests.web.people import open_invite


def start(table, typed):
    fields = {"faction": "reborn", "nightfall-end": 10, "title": typed}
    return table.client.post("/new/darkness/", fields)


def join(table, typed):
    client = Client()
    return client.post(open_invite(client, table.campaign.player_key), {"name": typed})


def correct(table, typed):
    return table.post("facts/track.nightfall/", {"track.nightfall": 3, "reason": typed})


def fill_a_space(table, typed):
    key = re.search(r'<input name="([^"]+)"', table.get("notes/").content.decode())[1]
    return table.post("notes/", {key: typed, f"seen:{key}": ""})


def pin(table, typed):
    return table.post("notes/", {"pinned": typed, "seen:pinned": ""})


def note(table, typed):
    return table.post("entries/1/note/", {"text": typed})


def rename(table, typed):
    return table.post("manage/", {"title": typed})


@pytest.mark.parametrize(
    ("send", "limit"),
    [
        (start, limits.TITLE),
        (rename, limits.TITLE),
        (join, limits.NAME),
        (note, limits.NOTE),
        (pin, limits.NOTE),
        (fill_a_space, limits.BLANK),
        (correct, limits.REASON),
    ],
)
def test_text_over_its_limit_is_refused_and_kept_in_the_form(table, send, limit):
    refused = send(table, "é" * (limit + 1))
    assert refused.status_code == 422
    assert f"can have {limit:,} characters, and you typed {limit + 1:,}" in text(refused)
    assert "é" * (limit + 1) in refused.content.decode()
    assert send(table, " " + "e\u0301" * limit + "\0\r\n").status_code == 302


def test_a_flood_of_accents_is_refused_as_it_came(table):
    assert "you typed 4,001" in text(rename(table, "e" + "\u0301\u0323" * 2_000))
    assert rename(table, "Spaces" + " " * 4_000 + "do not count").status_code == 302


def test_a_campaign_holds_only_so_many_notes(table):
    campaign = table.campaign
    Note.objects.bulk_create(
        Note(campaign=campaign, moment=campaign.played_at, text="Earlier")
        for _ in range(limits.NOTES_A_CAMPAIGN - 1)
    )
    assert note(table, "The last").status_code == 302
    assert "can hold 1,000 notes" in text(note(table, "One too many"))


def test_a_file_over_the_limit_is_refused(gm):
    file = SimpleUploadedFile("big.json", b" " * (limits.FILE_BYTES + 1))
    response = gm.post("/import/", {"file": file})
    assert response.status_code == 422
    assert f"{limits.FILE_BYTES // 10**6} MB" in text(response)


def test_a_form_too_big_to_read_gets_a_page_that_says_so(table):
    response = note(table, "x" * 3_000_000)
    assert response.status_code == 400
    assert "too large" in text(response)


def test_the_docs_state_the_limits():
    section = (ROOT / "docs/hosting.md").read_text(encoding="utf-8").partition("## Limits")[2]
    stated = re.findall(r"^\|.*\| ([\d,]+)( MB)?.*\| `(\w+)` \|$", section, re.MULTILINE)
    assert {
        name: int(number.replace(",", "")) * (10**6 if mega else 1) for number, mega, name in stated
    } == {name: value for name, value in vars(limits).items() if name.isupper()}
