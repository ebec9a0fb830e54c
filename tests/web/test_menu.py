"""The menu is short, and what is not in it is one tap further on."""

import re

import pytest

from campaigns.models import Campaign
from tests.table import markup
from tests.web.playing import follow

FOR_ALL = ["Search", "History", "Save sheet"]
LAST = ["Settings", "Help", "My campaigns"]


def entries(response):
    menu = re.search(r'(?s)<details class="menu".*?</details>', markup(response))[0]
    links = re.findall(r"(?s)<a .*?>(.*?)(?:<small>|</a>)", menu)
    return [re.sub(r"<.*?>", "", link).strip() for link in links]


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ("gm", ["Pack up for tonight", *FOR_ALL, "Share", "Edit campaign", *LAST]),
        ("player", ["Pack up for tonight", *FOR_ALL, *LAST]),
        ("viewer", [*FOR_ALL, *LAST]),
    ],
)
def test_each_role_has_only_the_entries_that_it_can_use(table, who, expected, request):
    assert entries(table.seen_by(request.getfixturevalue(who)).get()) == expected


def test_a_menu_that_was_drawn_before_follows_the_role_the_title_and_the_language(table, viewer):
    assert "Share" in entries(table.get())
    assert "Share" not in entries(table.seen_by(viewer).get())
    Campaign.objects.update(title="Renamed")
    assert '<p class="label" dir="auto">Renamed</p>' in markup(table.get())
    assert "Hilfe" in entries(table.client.get(table.url, headers={"Accept-Language": "de"}))


@pytest.mark.parametrize(
    ("entry", "link", "path"),
    [
        ("History", "Where were we?", "resume/"),
        ("History", "Pinned note", "notes/"),
        ("History", "Story map", "map/"),
        ("Search", "Browse the rules", "rules/"),
        ("Edit campaign", "Edit values", "facts/"),
        ("Edit campaign", "Your own fields", "fields/"),
        ("Help", "Back to the game", ""),
    ],
)
def test_the_other_pages_are_one_tap_from_an_entry(table, entry, link, path):
    page = follow(follow(table.get("help/"), entry), link)
    assert page.wsgi_request.path == table.url + path
