"""A waiting tap is applied only where it was made, and only while it is fresh."""

import re

from playwright.sync_api import expect

from tests.browser import games
from tests.browser.device import REFUSED, UNREACHABLE
from tests.browser.outages import FILL_STORAGE, back_up, restore

MARK = re.compile("/mark/")


def tap_unheard(device, button):
    device.expect_errors(REFUSED, UNREACHABLE)
    device.page.route(MARK, lambda route: route.abort())
    device.find("button", button).dispatch_event("click")
    expect(device.trouble).to_contain_text("Kept to send")


def test_a_tap_that_waited_through_pack_up_is_shown_to_send(siege):
    tap_unheard(siege, "Dread: add 1")
    siege.post(f"{siege.table}pack-up/", {"revision": siege.state["revision"]})
    siege.page.unroute_all(behavior="wait")
    expect(siege.trouble).to_contain_text(re.compile(r"Dread \+1.*packed up"))
    assert siege.facts.get("track.pool") is None
    assert siege.tap("Send").facts["track.pool"] == 3


def test_a_tap_that_waited_five_hours_is_shown_to_discard(siege):
    siege.page.clock.install()
    tap_unheard(siege.visit(), "Dread: add 1")
    siege.page.clock.fast_forward("05:00:01")
    siege.page.unroute_all(behavior="wait")
    expect(siege.trouble).to_contain_text("five hours")
    siege.find("button", "Discard").click()
    expect(siege.in_step().trouble).to_be_empty()
    assert siege.facts.get("track.pool") is None


def test_a_tap_is_not_applied_as_the_next_person_and_its_notice_is_theirs_alone(siege, phone):
    guest = phone().join(siege.invite("player"), "Guest")
    tap_unheard(guest, "Dread: add 1")
    guest.sign_in().page.unroute_all(behavior="wait")
    expect(guest.trouble).to_contain_text(re.compile(r"Dread \+1.*someone else"))
    guest.page.goto("about:blank")
    guest.context.clear_cookies()
    expect(guest.join(siege.invite("player"), "Another").trouble).to_be_empty()
    assert siege.facts.get("track.pool") is None


def test_after_a_restore_an_open_page_follows_and_its_waiting_tap_is_refused(lone_gm, tmp_path):
    gm = lone_gm.start(games.DARKNESS)
    backup = back_up(gm.server, tmp_path / "backup.sqlite3")
    expect(gm.mark("track.dark-pool", to=7).number("track.dark-pool")).to_have_text("7")
    tap_unheard(gm, "Dark Points: add 1")
    restore(gm.server, backup)
    expect(gm.number("track.dark-pool")).to_have_text("0")
    gm.page.unroute_all(behavior="wait")
    expect(gm.trouble).to_contain_text(re.compile(r"Not saved: Dark Points \+1.*restored"))
    expect(gm.mark("track.dark-pool", to=4).number("track.dark-pool")).to_have_text("4")


def test_with_the_storage_full_a_tap_says_so_while_it_waits_and_is_still_sent(siege):
    siege.page.evaluate(FILL_STORAGE)
    tap_unheard(siege, "Dread: add 1")
    expect(siege.trouble).to_contain_text("Keep this page open to send: Dread +1")
    siege.page.unroute_all(behavior="wait")
    assert siege.in_step().facts["track.pool"] == 3
