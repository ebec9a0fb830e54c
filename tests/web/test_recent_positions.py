"""A table's phones share the work of a page, and none can tell."""

import re

import pytest

from campaigns.models import Campaign
from campaigns.saves import recent
from tests.table import Table, text
from tests.web.playing import GATE, HTMX, install


def refreshed(table, path=""):
    page = table.get(path, headers=HTMX).content.decode()
    return re.sub(r'csrfmiddlewaretoken" value="\w+', "", page)


@pytest.fixture(autouse=True)
def _however_slow_the_machine(monkeypatch):
    monkeypatch.setattr(recent, "FRESH_SECONDS", 3600)


def test_after_a_move_another_phone_reads_only_who_it_is(table, player, django_assert_num_queries):
    table.send("end-turn", headers=HTMX)
    with django_assert_num_queries(2):
        assert "Turn II" in refreshed(table.seen_by(player))


def test_each_phone_gets_the_page_that_it_would_have_had_alone(table, player, viewer):
    phones = [table, table.seen_by(player), table.seen_by(viewer)]
    taps = [
        lambda: table.send("end-turn", headers=HTMX),
        lambda: table.post("mark/", {"key": "track.dark-pool", "by": 2}, headers=HTMX),
        lambda: table.post("todo/", {"all": "yes"}, headers=HTMX),
        lambda: table.post("take-move-back/", {"shown": table.campaign.head}, follow=True),
        lambda: table.send("won", headers=HTMX),
        lambda: table.send("undo", headers=HTMX),
        lambda: table.send("redo", headers=HTMX),
    ]
    for tap in taps:
        assert tap().status_code == 200
        shared = [refreshed(phone) for phone in phones]
        for phone, page in zip(phones, shared, strict=True):
            recent._kept.clear()
            assert refreshed(phone) == page
        assert len(set(shared)) == len(phones)


def test_a_column_that_changed_without_news_is_shown_as_it_is_now(table):
    refreshed(table)
    Campaign.objects.update(title="Another name")
    assert "Another name" in refreshed(table)


def test_an_edit_to_the_pack_shows_at_once(gate, settings, tmp_path):
    assert "At the gate" in refreshed(gate)
    install(settings, tmp_path, GATE.replace("At the gate", "Before the walls"))
    assert "Before the walls" in refreshed(gate)


def test_rows_that_were_restored_are_read_again(table, monkeypatch):
    monkeypatch.setattr(recent, "FRESH_SECONDS", -1)
    refreshed(table)
    table.campaign.facts.filter(key="track.echoes").update(value=4)
    assert "Echoes 4" in text(table.get(headers=HTMX))


def test_only_a_few_are_kept(gm):
    for _ in range(recent.KEPT + 2):
        refreshed(Table.start(gm, "last-ferry"))
    assert len(recent._kept) == recent.KEPT
