"""A laptop's Share page: the switch, and signing a phone in as the GM."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from campaigns.hosting import laptop
from campaigns.hosting.network import sharing
from tests.table import text
from tests.web.conftest import signed_in
from tests.web.playing import HTMX

ADDRESS = "192.0.2.1"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 15_4 like Mac OS X)"


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """Stands in for the sockets, which tests/processes/test_sharing.py has."""

    def apply():
        sharing.addresses = [ADDRESS] if sharing.is_on else []

    for name, value in {"apply": apply, "port": 8420, "is_on": False, "addresses": []}.items():
        monkeypatch.setattr(sharing, name, value)
    yield
    laptop.phone_pass.withdraw()


@pytest.fixture
def gm():
    return signed_in("GM")  # a laptop's one user


def new_phone():
    return Client(REMOTE_ADDR="192.0.2.2", headers={"User-Agent": IPHONE})


def pass_on(table):
    found = re.search(r"/gm-phone/\?key=\w+", table.get("share/").content.decode())
    return found and found[0]


@pytest.fixture
def link(table):
    table.post("share/switch/", {"sharing": "on"})
    table.post("share/gm-phone/")
    return pass_on(table)


@pytest.fixture
def phone(link):
    phone = new_phone()
    phone.post(link)
    return phone


def test_one_tap_turns_sharing_on_and_another_off(table):
    assert "any device on this computer's networks" in text(table.get("share/"))
    table.post("share/switch/", {"sharing": "on"})
    page = table.get("share/")
    assert f"http://{ADDRESS}:8420/join/" in page.content.decode()
    assert "firewall" in text(page)
    table.post("share/switch/", {"sharing": "off"})
    assert ADDRESS not in table.get("share/").content.decode()


def test_a_server_that_cannot_share_says_so(table):
    sharing.apply = None
    table.post("share/switch/", {"sharing": "on"})
    assert "This server cannot share" in text(table.get("share/"))


def test_a_pass_outlives_a_preview_and_signs_in_one_phone(table, link):
    preview, phone, late = new_phone(), new_phone(), new_phone()
    assert (preview.head(link).status_code, preview.get(link).status_code) == (200, 200)
    assert phone.post(link).url == table.url
    assert table.seen_by(phone).get("export/").status_code == 200
    assert phone.get(link).url == "/"
    assert "no longer works" in text(late.post(link))
    assert [table.seen_by(each).get().status_code for each in (preview, late)] == [404, 404]


@pytest.mark.parametrize(
    ("path", "fields"),
    [("gm-phone/", {}), ("gm-phone/", {"withdraw": ""}), ("switch/", {"sharing": "off"})],
    ids=["replaced", "cancelled", "sharing off"],
)
def test_a_pass_can_be_taken_back(table, link, path, fields):
    table.post(f"share/{path}", fields)
    assert new_phone().post(link).status_code == 404


def test_a_pass_runs_out(table, link, monkeypatch):
    later = laptop.timezone.now() + laptop.PASS_LASTS + timedelta(seconds=1)
    monkeypatch.setattr(laptop.timezone, "now", lambda: later)
    assert new_phone().post(link).status_code == 404
    assert not pass_on(table)


def test_an_open_share_page_drops_the_pass_when_it_runs_out(table, link, monkeypatch):
    page = table.get("share/").content.decode()
    address, seconds = re.search(r'hx-get="([^"]*)" hx-trigger="every (\d+)s"', page).groups()
    assert int(seconds) <= laptop.PASS_LASTS.total_seconds()
    later = laptop.timezone.now() + timedelta(seconds=int(seconds))
    monkeypatch.setattr(laptop.timezone, "now", lambda: later)
    again = table.client.get(address, headers=HTMX).content.decode()
    assert 'id="gm-phones"' in again
    assert link not in again


@pytest.mark.parametrize("query", ["", "?key=", "?key=é", "?key=0"])
def test_another_key_neither_opens_nor_spends_it(link, query):
    assert new_phone().post(f"/gm-phone/{query}").status_code == 404
    assert new_phone().post(link).status_code == 302


def test_a_phone_neither_makes_nor_sees_a_pass_nor_switches_sharing(table, phone):
    on_phone = table.seen_by(phone)
    assert on_phone.post("share/gm-phone/").status_code == 404
    assert on_phone.post("share/switch/", {"sharing": "off"}).status_code == 404
    table.post("share/gm-phone/")
    assert pass_on(table)
    assert not pass_on(on_phone)


@pytest.mark.parametrize("by", ["gm", "phone"])
def test_a_phone_is_listed_and_can_be_signed_out(table, phone, by, request):
    share = table.get("share/")
    assert "An iPhone" in text(share)
    assert phone.session.session_key not in share.content.decode()
    listed = re.search(r'name="phone" value="(\w+)"', share.content.decode())[1]
    signer = table.seen_by(request.getfixturevalue(by))
    assert signer.post("share/gm-phone/sign-out/", {"phone": listed}).status_code == 302
    assert table.seen_by(phone).get().status_code == 404
    assert "An iPhone" not in text(table.get("share/"))
