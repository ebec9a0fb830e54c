"""One Chromium and one server for the package, and a fresh device for each person in a test."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.device import IN_THE_HAND, PATIENCE_MS, PHONE, Device
from tests.server import Server
from tests.web.siege import SIEGE

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="package")
def browser():
    """Ends with the package: Django refuses queries while Playwright's event loop runs."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("There is no `chromium` on PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("loremark")) as running:
        yield running


@pytest.fixture
def device(browser, server):
    """Makes devices, and fails the test if any of them logs an error that it did not expect."""
    made = []

    def make(server=server, **options):
        context = browser.new_context(base_url=server.base, **{"viewport": PHONE, **options})
        made.append(Device(context, server))
        return made[-1]

    yield make
    errors = [error for each in made for error in each.errors]
    for each in made:
        each.context.close()
    assert errors == []


@pytest.fixture
def gm(device):
    return device().sign_in()


@pytest.fixture
def in_mid_battle(device):
    """Makes a GM's phone that shows a game whose table is set up, some turns later."""

    def make(game, turns):
        phone = device(viewport=IN_THE_HAND["viewport"]).sign_in().start(game)
        return phone.tap("We have set up the table").play(turns).visit()

    return make


@pytest.fixture
def lone_gm(device, tmp_path):
    """A GM whose server no other test shares, to be stopped or aged."""
    with Server(tmp_path) as own:
        yield device(own).sign_in()


@pytest.fixture(scope="package")
def siege_server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("siege")
    (folder / "packs/siege").mkdir(parents=True)
    (folder / "packs/siege/pack.yaml").write_text(SIEGE)
    with Server(folder) as running:
        yield running


@pytest.fixture
def phone(device, siege_server):
    """Makes phones for the invented game that has every kind of fact."""
    return lambda: device(siege_server, **IN_THE_HAND)


@pytest.fixture
def siege(phone):
    """The GM's phone, in mid-battle."""
    return phone().sign_in().start("siege").tap("We have set up the table")
