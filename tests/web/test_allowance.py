"""What one account may make the server store."""

import pytest

from campaigns import limits
from campaigns.models import Campaign
from tests.table import Table, text
from tests.web.books import BookTable
from tests.web.files import exported, paste, refusal, save_code, upload
from tests.web.racing import at_once, statuses, tabs_of

WAYS = ["new", "example", "copy", "file", "code"]


@pytest.fixture
def ferry(gm):
    """A campaign of three entries."""
    return Table.start(gm, "last-ferry", "buy", "wade roll=2")


@pytest.fixture(params=WAYS)
def add_one(request, ferry):
    """Asks for another campaign, in each of the ways that there are."""
    file, code = exported(ferry), save_code(ferry)
    return {
        "new": lambda client: client.post("/new/last-ferry/"),
        "example": lambda client: client.post("/example/"),
        "copy": lambda client: client.post(ferry.url + "copy/"),
        "file": lambda client: upload(client, file),
        "code": lambda client: paste(client, code),
    }[request.param]


def test_campaigns_count_until_the_bin_is_emptied(gm, other_gm, add_one, monkeypatch):
    monkeypatch.setattr(limits, "CAMPAIGNS_AN_ACCOUNT", 2)
    Table.start(other_gm, "last-ferry")
    second = Table.at(gm, add_one(gm))
    second.post("delete/")
    assert "An account can have 2 campaigns" in refusal(add_one, gm)
    gm.post("/bin/", {"empty": second.id})
    assert add_one(gm).status_code == 302


def test_a_full_account_adds_no_campaign_but_plays_on(gm, ferry, add_one, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES_AN_ACCOUNT", 3)
    assert "An account can have 3 steps of history" in refusal(add_one, gm)
    assert ferry.play("undo", "wade roll=3").campaign.entry_count == 4


def test_long_entries_fill_an_account_too(gm, ferry, add_one, monkeypatch):
    monkeypatch.setattr(limits, "BYTES_AN_ACCOUNT", ferry.campaign.size)
    assert "MB of history" in refusal(add_one, gm)


def test_a_book_fills_an_account_too(gm, monkeypatch):
    table = BookTable.imported(gm)
    monkeypatch.setattr(limits, "BYTES_AN_ACCOUNT", table.campaign.size + 2000)
    table.write("section", "1", note="w" * 2000)
    assert "MB of history and books" in text(gm.post("/new/any-game/"))


@pytest.mark.parametrize("add_one", ["copy", "file"], indirect=True)
def test_a_whole_journal_has_to_fit(gm, add_one, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES_AN_ACCOUNT", 5)
    assert "steps of history" in refusal(add_one, gm)
    monkeypatch.setattr(limits, "ENTRIES_AN_ACCOUNT", 6)
    assert add_one(gm).status_code == 302


@pytest.mark.django_db(transaction=True)
def test_of_eight_at_once_only_those_that_fit_are_stored(gm, add_one, monkeypatch):
    monkeypatch.setattr(limits, "CAMPAIGNS_AN_ACCOUNT", 3)
    assert statuses(at_once(add_one, tabs_of(gm, 8))) == [302] * 2 + [422] * 6
    assert Campaign.objects.count() == 3
