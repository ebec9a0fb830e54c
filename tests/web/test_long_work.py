"""Repair, import and copy write a batch at a time, and nothing half-made is ever seen."""

from datetime import timedelta

import pytest
from django.db import DatabaseError
from django.utils import timezone

from campaigns.hosting import expiry
from campaigns.models import Campaign, Entry
from campaigns.writes import batches
from tests.table import Table, text
from tests.web.files import exported, upload
from tests.web.playing import stored

WORK = {
    "repair": lambda table: table.post("entries/2/drop/?accept"),
    "import": lambda table: upload(table.client, exported(table)),
    "copy": lambda table: table.post("copy/"),
}


@pytest.fixture
def long(gate, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SIZE", 2)
    return gate.play("find", *["dig"] * 5)


@pytest.fixture
def meanwhile(monkeypatch):
    """Does something once, in the rest after the first batch."""

    def arrange(action):
        waiting, giving_way = [action], batches._giving_way

        def interrupted(rows):
            if Entry.objects.filter(campaign__unfinished_since__isnull=False) and waiting:
                waiting.pop()()
            return giving_way(rows)

        monkeypatch.setattr(batches, "_giving_way", interrupted)

    return arrange


@pytest.mark.parametrize("work", WORK)
def test_nothing_is_seen_until_the_work_is_whole(long, gm, meanwhile, work):
    def look():
        half = Campaign.with_unfinished.exclude(pk=long.id).get()
        seen.append((stored(long), text(gm.get("/")), gm.get(half.get_absolute_url()).status_code))

    seen, before = [], (stored(long), text(gm.get("/")), 404)
    meanwhile(look)
    assert WORK[work](long).status_code == 302
    assert seen == [before]
    assert not Campaign.with_unfinished.exclude(unfinished_since=None)


@pytest.mark.parametrize("work", WORK)
def test_work_that_fails_leaves_nothing(long, meanwhile, work):
    def fail():
        raise DatabaseError("disk I/O error")

    before = stored(long)
    meanwhile(fail)
    assert WORK[work](long).status_code == 503
    assert stored(long) == before
    assert (Campaign.with_unfinished.count(), Entry.objects.count()) == (1, 7)


def test_a_move_made_while_a_repair_is_stored_wins(long, meanwhile):
    meanwhile(lambda: long.play("dig"))
    assert WORK["repair"](long).status_code == 409
    assert (long.facts["track.gold"], long.facts["sticker.K1"], Entry.objects.count()) == (6, 1, 8)


def test_a_copy_is_of_one_moment_though_play_goes_on(long, gm, meanwhile, monkeypatch):
    monkeypatch.setattr("campaigns.saves.routes.BATCH_SIZE", 2)
    meanwhile(lambda: long.play("undo", "undo", "break"))
    twin = Table.at(gm, WORK["copy"](long))
    assert (twin.facts["track.gold"], twin.campaign.live_branch.count()) == (5, 7)


def test_what_a_stopped_process_left_half_made_is_cleared(long):
    owner, now = long.campaign.owner, timezone.now()
    running = Campaign.objects.create(owner=owner, unfinished_since=now)
    abandoned = Campaign.objects.create(owner=owner, unfinished_since=now - timedelta(hours=2))
    batches.fill(abandoned, long.campaign.entries.all())
    expiry.clear()
    assert set(Campaign.with_unfinished.all()) == {long.campaign, running}
    assert Entry.objects.count() == 7
