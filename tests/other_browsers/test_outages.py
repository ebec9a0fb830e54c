from selenium.webdriver.common.keys import Keys

from tests.browser.outages import FILL_STORAGE, back_up, failing_database, restore


def test_through_errors_a_reload_a_full_storage_and_a_restore_no_tap_is_lost(handset, tmp_path):
    handset.start("siege").visit("?view=campaign")
    with failing_database(handset.server):
        handset.tap("Gold: add 1").shows("#trouble", "could not store")
        handset.find("Add to The log").send_keys("Rope", Keys.ENTER)
        handset.tap("Alarm: add 1", "Undo").shows("#trouble", "Undo Alarm +1")
        handset.visit("?view=campaign").run(FILL_STORAGE)
        handset.find("Add to The log").send_keys("Torch", Keys.TAB, Keys.TAB, Keys.TAB)
        handset.shows("#trouble", "Keep this page open to send: The log: “Torch”")
    handset.shows(".items", "Torch")
    handset.shows(".items", "Rope")
    handset.run("localStorage.clear()")
    state = handset.laptop.state(handset.table)
    assert (state["facts"]["track.gold"], state["facts"]["track.alarm"]) == (6, 0)
    assert (state["revision"], handset.errors) == (6, [])

    handset.server.kill()
    handset.tap("Gold: add 1").shows("#trouble", "Kept to send: Gold +1")
    restore(handset.server, back_up(handset.server, tmp_path / "backup.sqlite3"))
    handset.server.start()
    handset.shows("#trouble", "Not saved: Gold +1")
    assert handset.tap("Dismiss").laptop.state(handset.table) == state
