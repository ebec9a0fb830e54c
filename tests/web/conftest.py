"""One cast for every test of the pages: each fixture is that person's browser."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from tests.table import Table
from tests.web.playing import install
from tests.web.siege import SIEGE


@pytest.fixture(autouse=True)
def _database(db):
    pass


def signed_in(name):
    client = Client()
    client.force_login(User.objects.create_user(name), "django.contrib.auth.backends.ModelBackend")
    return client


def joined(key, name):
    client = Client()
    client.get("/join/", {"key": key})
    assert client.post("/join/", {"name": name}).status_code == 302
    return client


@pytest.fixture
def gm():
    return signed_in("gm")


@pytest.fixture
def other_gm():
    return signed_in("other-gm")


@pytest.fixture
def stranger():
    return Client()


@pytest.fixture
def table(gm):
    """The GM's Darkness campaign, in its first battle."""
    return Table.start(gm)


@pytest.fixture
def player(table):
    return joined(table.campaign.player_key, "Player")


@pytest.fixture
def viewer(table):
    return joined(table.campaign.viewer_key, "Viewer")


@pytest.fixture
def gate(gm, settings, tmp_path):
    """The GM's campaign of a tiny invented game."""
    install(settings, tmp_path)
    return Table.start(gm, "gate")


@pytest.fixture
def siege(gm, settings, tmp_path):
    """The GM's campaign of the invented game that has every kind of fact."""
    install(settings, tmp_path, SIEGE)
    return Table.start(gm, "gate")
