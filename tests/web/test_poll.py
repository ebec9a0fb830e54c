import html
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


def polled_by(table):
    """The address that the table page asks for news."""
    return html.unescape(re.search(r'data-poll="([^"]+)"', table.get().content.decode())[1])


@pytest.mark.parametrize(("who", "queries"), [("gm", 3), ("viewer", 2)])
def test_no_news_is_a_cheap_204(table, who, queries, request, django_assert_num_queries):
    client = request.getfixturevalue(who)
    address = polled_by(table.seen_by(client))
    with django_assert_num_queries(queries):
        response = client.get(address)
    assert (response.status_code, response.content, dict(response.cookies)) == (204, b"", {})
    assert "no-store" in response["Cache-Control"]


@pytest.mark.parametrize("news", NEWS)
def test_a_change_is_news_until_the_page_is_fetched_again(gm, table, viewer, news):
    address = polled_by(table.play("won", "undo"))
    NEWS[news](table, viewer)
    assert gm.get(address).status_code == 200
    assert gm.get(polled_by(table)).status_code == 204


def test_a_refused_move_is_no_news(gm, table):
    address = polled_by(table)
    assert table.send("no-such-move").status_code == 422
    assert gm.get(address).status_code == 204
