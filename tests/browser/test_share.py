"""The Share page, left open on the laptop."""

import sys

from playwright.sync_api import expect

from tests.browser.looks import faults
from tests.server import Server

# Loremark on a network that is only this computer.
ON_LOOPBACK = """
from campaigns.hosting import network
network.addresses = lambda first="": ["127.0.0.2"]
from campaigns.cli import main
main()
"""


def test_the_gms_code_leaves_the_page_when_its_time_is_up(device, tmp_path):
    with Server(tmp_path, program=[sys.executable, "-c", ON_LOOPBACK]) as server:
        gm = device(server).sign_in().start("any-game")
        gm.page.clock.install()
        gm.post(f"{gm.table}share/switch/", {"sharing": "on"})
        gm.post(f"{gm.table}share/gm-phone/", {})
        code = gm.visit("share/").find("img", "signs a phone in")
        expect(code).to_be_visible()
        gm.post(f"{gm.table}share/gm-phone/", {"withdraw": ""})  # as silently as it expires
        gm.page.clock.fast_forward("05:01")
        expect(gm.find("button", "Show a code")).to_be_visible()
        expect(code).to_be_hidden()


def test_the_codes_for_players_a_phone_and_a_tv_fit_and_can_be_read(device, tmp_path):
    with Server(tmp_path, program=[sys.executable, "-c", ON_LOOPBACK]) as server:
        gm = device(server).sign_in().start("any-game")
        gm.post(f"{gm.table}share/switch/", {"sharing": "on"})
        gm.post(f"{gm.table}share/gm-phone/", {})
        expect(gm.visit("share/").tap("Get a code for a TV").main).to_contain_text("works once")
        assert faults(gm.page) == []
