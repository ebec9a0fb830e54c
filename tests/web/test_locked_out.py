"""A session that ends in mid-game leads to a whole sign-in page, and back to the table."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from campaigns.hosting import laptop
from tests.table import Table, hidden_fields, text
from tests.web.people import PASSWORD, expire, hosted
from tests.web.playing import HTMX

LOSSES = {
    "the session expired": expire,
    "the cookies were cleared": lambda client: client.cookies.clear(),
    "both": lambda client: (expire(client), client.cookies.pop("loremark_csrf")),
}


@pytest.fixture
def gm():
    client = Client()
    client.force_login(laptop.gm(), "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def browser(gm):
    """The GM's session, in a client that the CSRF check applies to."""
    client = Client(enforce_csrf_checks=True)
    client.cookies = gm.cookies
    return client


def tap_after(loss, table, **options):
    fields = hidden_fields(table.get(), "/move/") | {"move": "won"}
    LOSSES[loss](table.client)
    response = table.post("move/", fields, **options)
    assert table.campaign.entries.count() == 1
    return response


@pytest.mark.parametrize("loss", LOSSES)
def test_on_a_laptop_the_printed_link_leads_back(table, browser, loss):
    page = browser.get(tap_after(loss, table.seen_by(browser), headers=HTMX)["HX-Redirect"])
    assert page.content.startswith(b"<!doctype html>")
    assert "You are not signed in" in text(page)
    assert browser.get(laptop.sign_in_link(8420)).url == table.url


@pytest.mark.parametrize("loss", LOSSES)
def test_a_plain_form_leads_back_too(table, browser, loss):
    assert "You are not signed in" in text(tap_after(loss, table.seen_by(browser)))
    assert browser.get(laptop.sign_in_link(8420)).url == table.url


@hosted
@pytest.mark.parametrize("loss", LOSSES)
def test_when_hosted_the_password_leads_back(table, browser, loss):
    user = User.objects.get()
    page = browser.get(tap_after(loss, table.seen_by(browser), headers=HTMX)["HX-Redirect"])
    user.set_password(PASSWORD)
    user.save()
    assert page.content.startswith(b"<!doctype html>")
    fields = hidden_fields(page, "post") | {"username": "gm", "password": PASSWORD}
    assert browser.post("/sign-in/", fields).url == table.url


@pytest.mark.parametrize("address", ["/rules/", "/import/"])
def test_htmx_never_swaps_the_sign_in_page_into_another(stranger, address):
    assert stranger.get(address, headers=HTMX)["HX-Redirect"] == f"/sign-in/?next={address}"


def test_a_form_without_its_token_is_not_saved_and_says_so(table, browser):
    response = Table(browser, table.id).send("won")
    assert response.status_code == 403
    assert "Not saved" in text(response)
    assert table.campaign.entries.count() == 1
