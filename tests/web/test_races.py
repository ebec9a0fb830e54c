import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.sweeps import sweep
from tests.web.racing import at_once, on_another_device, statuses, tabs_of

PAGES = ["", "state.json", "resume/", "chronicle/", "entries/2/", "map/"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("path", "fields", "echoes"), [("move/", {"move": "replay"}, 2), ("undo/", {}, 1)]
)
def test_of_thirty_identical_taps_at_once_one_applies(table, gm, path, fields, echoes):
    before = table.play("lost", "replay", "lost").campaign
    fields = fields | {"revision": before.revision}
    answers = at_once(lambda tab: tab.post(table.url + path, fields), tabs_of(gm, 30))
    assert statuses(answers) == [302] + [409] * 29
    assert table.campaign.revision == before.revision + 1
    assert abs(table.campaign.head - before.head) == 1
    assert table.facts["track.echoes"] == echoes


def interrupted(table, path, before_query, change):
    """Gets a page, while another device makes a change just before one of its queries."""
    queries = []

    def interrupt(execute, sql, params, many, context):
        queries.append(sql)
        if len(queries) == before_query:
            on_another_device(change)
        return execute(sql, params, many, context)

    with connection.execute_wrapper(interrupt):
        return table.get(path)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("line", ["won", "undo"])
@pytest.mark.parametrize("path", sweep(PAGES, quick=["", "state.json"]))
def test_a_page_shows_one_revision_while_another_device_moves(table, gm, player, path, line):
    table.play("lost", "replay")
    with CaptureQueriesContext(connection) as queries:
        table.get(path)
    for query in range(1, len(queries) + 1):
        before = table.state
        page = interrupted(table, path, query, lambda: table.seen_by(player).play(line))
        assert page.status_code == 200
        if path == "state.json":
            assert page.json() in (before, table.state)
        else:
            campaign = page.context["campaign"]
            shown = before if campaign.revision == before["revision"] else table.state
            assert page.context["part"] is page.context["game"].pack.parts[shown["at"]]
            assert path or page.context["head"].number == campaign.head
        table.play("redo" if line == "undo" else "undo")
