"""Markup typed into any text field is shown as it was typed, on every page that shows it."""

import html
import re
from urllib.parse import urljoin

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaigns.models import Note
from tests.table import Table, hidden_fields
from tests.web.conftest import joined
from tests.web.people import hosted, open_invite


def markup(field):
    return f"'\"><x-{field}>&lt;{{{{7}}}}"


def shown_in(response):
    """The fields whose text this page shows, once it is sure that none became an element."""
    page = response.content.decode()
    assert "<x-" not in page.lower(), response.request["PATH_INFO"]
    return set(re.findall(r"'\"><x-(\w+)>&lt;\{\{7\}\}", html.unescape(page)))


def crawl(table):
    """The fields shown on the shelf, or on any page of this campaign that links lead to."""
    waiting, seen, shown = ["/", f"{table.url}resume/"], set(), set()
    while waiting:
        if (address := waiting.pop()) in seen:
            continue
        seen.add(address)
        response = table.client.get(address, follow=True)
        assert response.status_code == 200, address
        if "html" in response["Content-Type"]:
            shown |= shown_in(response)
            links = re.findall(r'<a [^>]*href="([^"#?]+)', response.content.decode())
            links = [urljoin(address, link) for link in links]
            waiting += [each for each in links if re.match(f"{table.url}(?!rules/.|facts/.)", each)]
    return shown


def test_in_a_campaigns_pages_and_in_those_of_its_import(gm, table):
    table.post("manage/", {"title": markup("title")})
    guest = table.seen_by(joined(table.campaign.player_key, markup("guest")))
    space = re.search(r'<input name="([^"]+)"', table.get("notes/").content.decode())[1]
    seen = hidden_fields(table.get("notes/"), "stack")  # the menu has a form too
    guest.post("notes/", seen | {"pinned": markup("pinned"), space: markup("space")})
    assert {"pinned", "space"} <= crawl(table)
    guest.play("won", "undo", "redo").post("entries/2/note/", {"text": markup("note")})
    guest.post("entries/2/note/", {"text": markup("evening"), "evening": "on"})
    table.post("facts/track.nightfall/", {"track.nightfall": 5, "reason": markup("reason")})
    fields = {"title", "guest", "note", "evening", "reason", "pinned", "space"}
    assert crawl(table) == fields
    assert shown_in(table.get("facts/track.nightfall/"))
    assert "note" in shown_in(table.get(f"notes/{Note.objects.filter(whole_evening=False)[0].pk}/"))

    file = SimpleUploadedFile("campaign.json", table.get("export/").content)
    assert crawl(Table.at(gm, gm.post("/import/", {"file": file}))) == fields


def test_in_a_seats_name(gm):
    heroes = ['"><x-seat>', "mok"]
    table = Table.at(gm, gm.post("/new/dark-star/", {"heroes": heroes, "act-rounds": 1}))
    crawl(table.play("next-turn", "next-turn"))
    assert heroes[0] in html.unescape(table.get().content.decode())


def test_in_notices(gm, table):
    table.post("manage/", {"title": markup("title")})
    visitor = Client()
    assert shown_in(visitor.get(open_invite(visitor, table.campaign.viewer_key))) == {"title"}
    table.seen_by(joined(table.campaign.player_key, markup("guest"))).play("won")
    assert "guest" in shown_in(table.post("move/", {"move": "won", "revision": 0}))
    remove = f"guests/{table.campaign.guests.get().pk}/remove/"
    assert "guest" in shown_in(table.post(remove, follow=True))
    assert "title" in shown_in(table.post("delete/", follow=True))
    assert "title" in shown_in(gm.get("/bin/"))


@pytest.mark.parametrize(
    ("address", "field"),
    [
        ("/new/darkness/", "title"),
        ("/new/darkness/", "nightfall-end"),
        ("/new/dark-star/", "heroes"),
        ("/new/darkness/from/scenario-2/", "title"),
        ("/import/", "code"),
        ("/sign-in/", "username"),
    ],
)
@hosted
def test_in_a_form_that_is_refused(gm, address, field):
    assert shown_in(gm.post(address, {field: markup("typed")})) == {"typed"}


def test_in_a_search(gm):
    assert shown_in(gm.get("/rules/", {"q": markup("typed")})) == {"typed"}


def test_in_the_name_of_an_export(table):
    table.post("manage/", {"title": 'a"; b=\r\nc/../d'})
    disposition = table.get("export/")["Content-Disposition"]
    assert re.fullmatch(r'attachment; filename="[\w-]+\.loremark\.json"', disposition)


def test_asterisks_in_the_name_of_whoever_was_first_are_not_bold_marks(table):
    table.seen_by(joined(table.campaign.player_key, "**Star**")).play("lost")
    response = table.post("move/", {"move": "won", "revision": 1})
    assert "<b>**Star**</b> was first" in response.content.decode()
