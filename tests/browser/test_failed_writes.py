from playwright.sync_api import expect

from tests.browser import games
from tests.browser.outages import failing_database


def test_a_tap_that_cannot_be_stored_waits_with_the_servers_own_reason(lone_gm):
    revision = lone_gm.start(f"{games.DARKNESS}; won").state["revision"]
    lone_gm.expect_errors("503")
    with failing_database(lone_gm.server):
        lone_gm.find("button", "Attack now").click()
        expect(lone_gm.trouble).to_contain_text("Not saved yet: Attack now The database could not")
    assert lone_gm.in_step().state["revision"] == revision + 1
