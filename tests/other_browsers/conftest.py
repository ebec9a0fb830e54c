"""Each test runs in WebKit and in Firefox. Each is started once, and signed in as the GM."""

import pytest

from tests.browser.webdriver import webkit
from tests.other_browsers.firefox import firefox
from tests.other_browsers.handset import Handset
from tests.server import Server
from tests.web.siege import SIEGE

BROWSERS = {"webkit": webkit, "firefox": firefox}


@pytest.fixture(scope="package", params=BROWSERS)
def handset(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("loremark")
    (folder / "packs/siege").mkdir(parents=True)
    (folder / "packs/siege/pack.yaml").write_text(SIEGE, encoding="utf-8")
    browser = BROWSERS[request.param](tmp_path_factory.mktemp("profile"))
    with browser as driver, Server(folder) as server:
        yield Handset(driver, server)
