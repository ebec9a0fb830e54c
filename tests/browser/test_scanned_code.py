"""A hosted server's sheet, scanned by a phone that is not signed in yet."""

import re

from playwright.sync_api import expect

from tests.processes.visitor import PASSWORD, SECRET_KEY, Visitor
from tests.server import Server, command, free_port


def test_the_code_outlasts_signing_in_and_one_tap_resumes(device, tmp_path):
    port = free_port()
    club = {"URL": f"http://127.0.0.1:{port}", "SECRET_KEY": SECRET_KEY}
    assert command(tmp_path, "migrate", **club).returncode == 0
    with Server(tmp_path, port=port, **club) as server:
        laptop = Visitor(port)
        laptop.claim_account(tmp_path, "keeper", **club)
        table = laptop.start()
        code = re.search(r"LOREMARK-3-\w+", laptop.get(f"{table}sheet/").text)[0]

        phone = device(server).visit(f"/code/#{code}")
        phone.find("textbox", "name").fill("keeper")
        phone.page.get_by_label("Password").fill(PASSWORD)
        phone.find("button", "Sign in").click()
        expect(phone.find("button", "Resume")).to_be_visible()
        phone.page.wait_for_load_state()
        assert phone.tap("Resume").stay().facts == laptop.state(table)["facts"]
        assert phone.table != table
