"""A laptop has no passwords: the GM signs in by the link that `loremark` prints."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from campaigns.hosting import laptop
from tests.table import text
from tests.web.people import hosted

LINK = laptop.sign_in_link(8420)


def is_in(client):
    return client.get("/bin/").status_code == 200


def test_the_link_signs_every_browser_in_as_the_one_gm_for_a_year():
    for client in (Client(), Client()):
        response = client.get(LINK)
        assert response.url == "/"
        assert response.cookies["loremark_session"]["max-age"] == 365 * 24 * 60 * 60
        assert is_in(client)
    assert not User.objects.get().has_usable_password()


def test_without_the_link_a_visitor_is_told_how_to_get_one(stranger):
    assert "link that loremark printed" in text(stranger.get("/", follow=True))


@pytest.mark.parametrize(
    "token", ["", "from-an-earlier-run", "é\0", laptop.TOKEN[:-1]], ids=range(4)
)
def test_another_token_is_refused(stranger, token):
    assert "from an earlier run" in text(stranger.get("/sign-in/", {"token": token}))
    assert not is_in(stranger)


def test_the_link_works_from_loopback_only(stranger):
    headers = {"X-Forwarded-For": "127.0.0.1"}
    assert stranger.get(LINK, REMOTE_ADDR="192.0.2.7", headers=headers).status_code == 403
    assert not is_in(stranger)


@hosted
def test_the_link_does_not_exist_when_hosted(stranger):
    assert "Password" in text(stranger.get(LINK))
    assert not is_in(stranger)


@pytest.mark.parametrize("address", ["/import/", "/rules/?q=zo%C3%AB", "/campaigns/7/sheet/"])
def test_the_link_returns_to_where_you_were_once(stranger, address):
    stranger.get(address, follow=True)
    assert stranger.get(LINK).url == address
    assert stranger.get(LINK).url == "/"


@pytest.mark.parametrize(
    "back", ["https://other.example/", "//other.example", "/\\x", "bin", "/\n"]
)
def test_the_link_leads_only_to_our_own_pages(stranger, back):
    # Sent as a header, since Python's own cookies may refuse a control character.
    in_octal = "".join(f"\\{ord(character):03o}" for character in back)
    cookie = {"cookie": f'loremark_next="{in_octal}"'}
    assert stranger.get(LINK, {"token": laptop.TOKEN, "next": back}, headers=cookie).url == "/"


def test_opening_the_link_again_leaves_open_forms_working():
    client = Client(enforce_csrf_checks=True)
    client.get(LINK)
    token = client.get("/import/").context["csrf_token"]
    client.get(LINK)
    assert client.post("/example/", {"csrfmiddlewaretoken": str(token)}).status_code == 302
