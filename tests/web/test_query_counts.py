from copy import copy
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign, Entry
from tests.table import Table
from tests.web.playing import HTMX

# Each count includes the session, the account and the search for an uploaded pack.
# A tap's includes its savepoint.
PAGES = {
    "": 6,
    "state.json": 6,
    "news/": 3,
    "resume/": 14,
    "history/": 13,
    "history/?taps=1": 12,
    "history/?first=1": 13,
    "history/branches/": 7,
    "history/print/": 9,
    "map/": 6,
    "facts/": 5,
    "facts/track.gold/": 6,
    "notes/": 5,
    "sheet/": 10,
    "export/": 7,
    "entries/3/": 7,
    "entries/3/rewind/": 9,
    "entries/3/insert/": 9,
    "entries/3/drop/": 9,
    "entries/1/setup/": 6,
    "search/?q=back": 8,
}
TAPS = {"dig": 12, "undo": 16, "redo": 16, "won": 12, "hill": 15}
AN_ENDING = 9
THE_SHELF = 8


def grow(table, size):
    """Copies the last move until the journal has this many entries. It has to change no fact."""
    last = table.campaign.live_branch.last()
    copies = [copy(last) for _ in range(last.number, size)]
    for number, entry in enumerate(copies, last.number + 1):
        entry.pk, entry.number, entry.parent = None, number, number - 1
        entry.news = number
        entry.uid = f"e{number:07}"
        entry.made_at += timedelta(microseconds=number)
    Entry.objects.bulk_create(copies)
    Campaign.objects.filter(pk=table.id).update(head=size, entry_count=size)
    for entry in copies[:: len(copies) // 4]:
        table.post(f"entries/{entry.number}/note/", {"text": "Again"})


def count(request, *args):
    with CaptureQueriesContext(connection) as queries:
        assert request(*args).status_code in (200, 302)
    return len(queries)


@pytest.mark.parametrize("entries", [20, 2_000])
def test_a_campaigns_pages_and_taps_make_so_many_queries_however_long_it_is(gate, entries):
    grow(gate.play("dig", "lost"), entries)
    assert {path: count(gate.get, path) for path in PAGES} == PAGES
    assert {line: tapped(gate, line) for line in TAPS} == TAPS
    assert count(gate.get, "") == AN_ENDING


def tapped(table, line):
    """Counted with the page that answers it, as htmx asks for that."""
    path = f"{line}/" if line in ("undo", "redo") else "move/"
    fields = {"move": line, "revision": table.campaign.revision}
    return count(partial(table.client.post, headers=HTMX), table.url + path, fields)


@pytest.mark.parametrize("campaigns", [1, 15])
def test_the_shelf_makes_so_many_queries_however_full_it_is(gm, campaigns):
    for _ in range(campaigns):
        Table.start(gm, "last-ferry")
    assert count(gm.get, "/") == THE_SHELF
