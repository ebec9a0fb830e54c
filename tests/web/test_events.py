import re

import pytest

from campaigns.models import Guest
from tests.web.conftest import joined
from tests.web.people import open_invite

PINNED = {"seen:pinned": "", "pinned": "Bring dice"}
NEWS = {
    "a move": lambda table, viewer: table.play("redo", "undo", "won"),
    "a redo": lambda table, viewer: table.play("redo"),
    "a note": lambda table, viewer: table.post("entries/1/note/", {"text": "Mind the ford"}),
    "a pinned note": lambda table, viewer: table.post("notes/", PINNED),
    "a new title": lambda table, viewer: table.post("manage/", {"title": "Renamed"}),
    "a new guest": lambda table, viewer: joined(table.campaign.player_key, "Player"),
    "a promotion": lambda table, viewer: open_invite(viewer, table.campaign.player_key),
    "a removal": lambda table, viewer: table.post(f"guests/{Guest.objects.get().pk}/remove/"),
    "a new link": lambda table, viewer: table.post("share/replace/", {"role": "viewer"}),
}


def shown(table):
    """The event that would be no news to the table page."""
    count = re.search(r'data-updates="(\d+)"', table.get().content.decode())[1]
    return f"data: {count}\nid: {table.campaign.history}\n\n"


def heard(table):
    return table.get("news/").content.decode()


@pytest.mark.parametrize(("who", "queries"), [("gm", 3), ("viewer", 2)])
def test_a_stream_is_cheap_to_open_and_holds_only_a_count(
    table, who, queries, request, django_assert_num_queries
):
    seen = table.seen_by(request.getfixturevalue(who))
    expected = shown(seen)
    with django_assert_num_queries(queries):
        response = seen.get("news/")
    assert (response.content.decode(), dict(response.cookies)) == (expected, {})
    assert response["Content-Type"] == "text/event-stream"
    assert "no-store" in response["Cache-Control"]


@pytest.mark.parametrize("news", NEWS)
def test_a_change_is_news_until_the_page_is_fetched_again(table, viewer, news):
    before = shown(table.play("won", "undo"))
    NEWS[news](table, viewer)
    assert heard(table) != before
    assert heard(table) == shown(table)


def test_a_refused_move_is_no_news(table):
    before = shown(table)
    assert table.send("no-such-move").status_code == 422
    assert heard(table) == before


def test_without_live_updates_a_page_names_no_stream(table, settings):
    assert f'data-events="{table.url}news/"' in table.get().content.decode()
    settings.LIVE_UPDATES = False
    assert "news/" not in table.get().content.decode()
