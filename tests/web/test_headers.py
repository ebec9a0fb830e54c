import re

import pytest
from django.test import Client

from campaigns.hosting import laptop
from campaigns.hosting.network import sharing


@pytest.mark.parametrize("path", ["", "sheet/", "map/", "share/", "no-such-page/"])
def test_a_page_may_load_only_our_own_files_and_needs_no_more(table, monkeypatch, path):
    monkeypatch.setattr(sharing, "addresses", ["192.0.2.1"])  # for the QR codes
    response = table.play("won").get(path)
    assert set(response["Content-Security-Policy"].split("; ")) == {
        "default-src 'self'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    }
    assert response["Referrer-Policy"] == "same-origin"
    assert response["X-Content-Type-Options"] == "nosniff"
    blocked = r'<style|<script(?![^>]* src="/)|<[^>]* (?:style|on\w+|hx-on[^=]*)="'
    assert not re.findall(blocked, response.content.decode())


def test_the_cookies_have_loremarks_own_names():
    client = Client()
    client.get(laptop.sign_in_link(8420))
    client.post("/example/", follow=True)
    cookies = {name: cookie for name, cookie in client.cookies.items() if cookie.value}
    assert cookies.keys() == {"loremark_session", "loremark_csrf"}
    assert cookies["loremark_session"]["httponly"]
    assert {cookie["samesite"] for cookie in cookies.values()} == {"Lax"}


def test_a_campaigns_pages_are_never_cached(table):
    assert set(table.get()["Cache-Control"].split(", ")) == {"private", "no-store"}


def test_another_host_name_is_refused_but_for_the_health_address(gm):
    headers = {"Host": "other.example"}
    assert gm.get("/", headers=headers).status_code == 400
    assert gm.get("/health/", headers=headers).content == b"ok\n"


@pytest.mark.parametrize(
    ("cookie", "zone"),
    [("Asia/Tokyo", "Asia/Tokyo"), ("Asia", "UTC"), ("../x", "UTC"), ("x" * 500, "UTC")],
    ids=range(4),
)
def test_times_are_in_the_browsers_zone_if_it_is_a_real_one(gm, table, cookie, zone):
    table.campaign.entries.update(made_at="2030-05-03T20:00Z")
    gm.cookies["loremark_zone"] = cookie
    day = {"UTC": "3 May", "Asia/Tokyo": "4 May"}[zone]
    assert day in table.get("history/").content.decode()
