from copy import copy
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign, Entry
from tests.table import Table

PAGES = (
    *("", "state.json", "news/", "resume/", "chronicle/", "chronicle/?page=1", "chronicle/print/"),
    *("map/", "facts/", "facts/track.gold/", "notes/", "sheet/", "export/", "entries/3/"),
    *("entries/3/rewind/", "entries/3/insert/", "entries/3/drop/", "entries/1/setup/"),
)


def grow(table, size):
    """Copies the last move until the journal has this many entries. It has to change no fact."""
    last = table.campaign.line.last()
    copies = [copy(last) for _ in range(last.number, size)]
    for number, entry in enumerate(copies, last.number + 1):
        entry.pk, entry.number, entry.parent = None, number, number - 1
        entry.uid = f"e{number:07}"
        entry.made_at += timedelta(microseconds=number)
    Entry.objects.bulk_create(copies)
    Campaign.objects.filter(pk=table.id).update(head=size, entry_count=size)
    for entry in copies[:: len(copies) // 4]:
        table.post(f"entries/{entry.number}/note/", {"text": "Again"})


def counts(table):
    def count(request, *args):
        with CaptureQueriesContext(connection) as queries:
            assert request(*args).status_code in (200, 302)
        return len(queries)

    pages = {path: count(table.get, path) for path in PAGES}
    taps = {line: count(table.send, line) for line in ("dig", "undo", "redo", "won", "hill")}
    return pages | taps | {"ending": count(table.get, "")}


def test_each_page_makes_as_many_queries_with_2000_entries_as_with_20(gate, gm):
    long = Table.start(gm, "gate")
    grow(gate.play("dig", "lost"), 20)
    grow(long.play("dig", "lost"), 2_000)
    assert counts(long) == counts(gate)
