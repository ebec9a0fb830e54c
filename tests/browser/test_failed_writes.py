from playwright.sync_api import expect

from tests.browser import games

REFUSE_ENTRIES = """
    CREATE TRIGGER refuse BEFORE INSERT ON campaigns_entry BEGIN SELECT RAISE(ABORT, 'no'); END
"""


def test_a_tap_that_cannot_be_stored_gives_the_servers_own_reason(lone_gm):
    lone_gm.start(f"{games.DARKNESS}; won").expect_errors("503")
    lone_gm.sql(REFUSE_ENTRIES)
    lone_gm.find("button", "Attack now").click()
    expect(lone_gm.trouble).to_contain_text("Not saved: Attack now The database could not store it")
