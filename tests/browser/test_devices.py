"""Several phones at one table, on a network that is not always there."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import games
from tests.browser.device import REFUSED, UNREACHABLE

NEWS, MOVE = re.compile("/news/"), re.compile("/move/")


def hold(device, address):
    """Keeps the device's requests for `address` waiting. Returns a way to get the next of them."""
    held = []
    device.page.route(address, lambda route: held.append(route))

    def next_held():
        for _ in range(3000):
            if held:
                return held.pop(0)
            device.page.wait_for_timeout(10)  # Playwright calls the handler only while it waits.
        pytest.fail(f"Nothing asked for {address}.")

    return next_held


def after_a_refresh(device):
    """Has the page fetched again, and waits until that has been dealt with."""
    device.page.evaluate("refreshPage()")


def stop_the_clock(device, game):
    """Starts `game` on a page whose time passes only when told to, however slow the machine."""
    device.page.clock.install(time=0)
    device.start(game).page.clock.pause_at(3600)
    device.page.evaluate("listen()")  # to the page, its stream has been silent for an hour
    return device


def until_in_step(device):
    updates = re.search(r'data-updates="(\d+)"', device.context.request.get(device.table).text())[1]
    expect(device.page.locator("#page")).to_have_attribute("data-updates", updates)


def test_three_devices_play_through_a_race_a_dropped_connection_and_an_expired_session(gm, device):
    gm.start(games.DARKNESS)
    player = device().join(gm.invite("player"), "Left seat")
    viewer = device().join(gm.invite("viewer"), "Sofa")
    assert "key" not in player.page.url
    expect(viewer.main.get_by_role("button")).to_have_count(0)

    gm.expect_errors(REFUSED)
    late = hold(gm, MOVE)
    with gm.next_page():
        gm.find("button", "Lost").click()
        player.tap("Won")
        late().continue_()
    gm.page.unroute(MOVE)
    expect(gm.focused).to_contain_text(re.compile("Not saved.*Left seat"))
    for each in (gm, player, viewer):
        expect(each.title).to_have_text("Into the Breach")
    assert "replay" not in gm.state["moves"]

    player.expect_errors(REFUSED, UNREACHABLE)
    player.context.set_offline(True)
    expect(player.trouble).to_contain_text("out of reach")
    gm.tap("Attack now")
    player.context.set_offline(False)
    expect(player.find("button", "Next turn")).to_be_visible()
    expect(player.trouble).to_be_empty()
    player.tap("Undo")
    expect(gm.find("button", "Attack now")).to_be_visible()

    player.context.clear_cookies()
    gm.post(f"{gm.table}manage/", {"title": "Renamed"})
    expect(player.main).to_contain_text("scan it again")
    player.join(gm.invite("player"), "Left seat again").tap("Prepare")
    expect(viewer.main).to_contain_text("Left seat again")


def test_a_tap_after_the_session_has_ended_leads_to_a_whole_sign_in_page_and_back(gm):
    hold(gm, NEWS)
    before = gm.start(games.DARKNESS).state
    gm.expect_errors(REFUSED, UNREACHABLE)
    gm.context.clear_cookies()
    gm.tap("Won")
    expect(gm.page).to_have_url(re.compile("/sign-in/"))
    expect(gm.title).to_contain_text("not signed in")
    assert gm.sign_in().state == before
    expect(gm.visit().find("button", "Won")).to_be_visible()


def test_a_removed_guest_is_shown_out(gm, device):
    guest = device().join(gm.start(games.DARKNESS).invite("player"), "Guest")
    guest.expect_errors(REFUSED)
    gm.visit("share/").tap("Remove Guest")
    expect(guest.title).to_contain_text("not signed in")


def test_an_update_keeps_a_half_filled_form_its_panel_and_focus_and_is_announced(gm):
    gm.start(games.QUEST_104).summary("More").click()
    gm.summary("Add Lava").click()
    square = gm.find("textbox").first
    square.fill("E-2")
    gm.keys("ArrowLeft")

    gm.play("place board=vault kind=chest square=D-2")
    expect(gm.announced).to_contain_text("Chest")
    expect(square).to_be_focused()
    gm.keys("1")
    expect(square).to_have_value("E-12")

    gm.press("Enter")
    assert gm.facts["piece.vault.lava"] == ["E-12"]


def test_an_update_keeps_ticks_open_folds_and_the_place_on_the_page(gm):
    gm.start(games.DARKNESS).find("checkbox").first.check()
    ruling = gm.summary("Ruling")
    ruling.click()
    top = ruling.bounding_box()["y"]
    gm.post(f"{gm.table}manage/", {"title": "Renamed"})
    expect(gm.main).to_contain_text("Renamed")
    expect(gm.find("checkbox").first).to_be_checked()
    expect(ruling.locator("..")).to_have_attribute("open", "")
    assert ruling.bounding_box()["y"] == top


def test_an_update_leaves_a_piece_in_hand(gm):
    gm.start(games.QUEST_104).visit("boards/vault/").tap(gm.square("F-7"))
    gm.play("place board=vault kind=chest square=D-2")
    expect(gm.square("D-2")).to_have_accessible_name("D-2, Chest")
    expect(gm.focused).to_have_accessible_name("F-7, Wall")
    gm.tap(gm.square("F-6"))
    assert gm.facts["piece.vault.wall"] == ["F-6", "K-7"]


def test_a_tap_counts_just_after_an_update_that_changed_nothing_on_the_page(gm, device):
    device().join(stop_the_clock(gm, games.DARKNESS).invite("viewer"), "Sofa")
    until_in_step(gm)
    gm.find("button", "Won").click()
    expect(gm.title).to_have_text("Into the Breach")


def test_a_tap_meant_for_the_page_before_an_update_says_that_it_was_not_saved(gm):
    before = stop_the_clock(gm, f"{games.DARKNESS}; won; attack").play("next-turn").state
    until_in_step(gm)
    gm.find("button", "Next turn").click()
    expect(gm.trouble).to_contain_text("Not saved. The page changed")
    assert gm.state == before
    gm.page.clock.resume()
    assert gm.tap("Next turn").state["revision"] == before["revision"] + 1
    expect(gm.trouble).to_be_empty()


def test_an_update_does_not_take_a_button_from_under_a_press(gm):
    gm.start(games.DARKNESS).find("button", "Won").hover()
    gm.page.mouse.down()
    gm.post(f"{gm.table}manage/", {"title": "Renamed"})
    gm.page.wait_for_function("() => heard > shownUpdates()")
    gm.page.mouse.up()
    expect(gm.title).to_have_text("Into the Breach")
    expect(gm.main).to_contain_text("Renamed")


def show(device, *, hidden):
    """A headless browser has no tabs to hide."""
    script = """(value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    device.page.evaluate(script, hidden)


def test_a_hidden_tab_closes_its_stream_and_catches_up_when_shown(gm):
    show(gm.start(games.DARKNESS), hidden=True)
    assert gm.page.evaluate("stream.readyState === EventSource.CLOSED")
    show(gm.play("won"), hidden=False)
    expect(gm.title).to_have_text("Into the Breach")


def test_an_idle_table_asks_for_nothing_and_a_silent_stream_is_replaced(gm):
    stop_the_clock(gm, games.DARKNESS).page.clock.run_for("00:10")
    gm.play("won")
    until_in_step(gm)
    asked = []
    gm.page.on("request", lambda request: asked.append(request.resource_type))
    gm.page.clock.run_for("00:30")
    assert not {"eventsource", "fetch", "xhr"} & set(asked)
    with gm.page.expect_request(NEWS):
        gm.page.clock.run_for("00:40")


def test_the_screen_stays_awake_only_while_the_page_asks_for_it(gm):
    gm.page.add_init_script("""
        window.locks = 0;
        navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
    """)
    gm.start(games.DARKNESS)
    assert gm.page.evaluate("locks") == 0
    gm.page.evaluate("document.body.dataset.awake = ''")
    assert gm.tap("Won").page.evaluate("locks") == 1
    show(gm, hidden=True)
    assert gm.page.evaluate("locks") == 0
    show(gm, hidden=False)
    assert gm.page.evaluate("locks") == 1
    gm.page.evaluate("delete document.body.dataset.awake")
    assert gm.tap("Undo").page.evaluate("locks") == 0


def test_a_slow_update_never_overwrites_a_newer_page(gm):
    gm.start(f"{games.DARKNESS}; won").expect_errors(REFUSED)
    slow = hold(gm, gm.table)
    gm.play("attack")
    update = slow()
    old_news = update.fetch()
    gm.play("won").tap("Prepare")
    expect(gm.title).to_have_text("Pillars of the Sunless Sky")
    update.fulfill(response=old_news)
    after_a_refresh(gm)
    expect(gm.title).to_have_text("Pillars of the Sunless Sky")


def test_with_the_server_down_a_tap_is_not_saved_and_the_page_recovers_by_itself(lone_gm):
    gm = lone_gm.start(games.DARKNESS)
    gm.expect_errors(UNREACHABLE)
    gm.server.kill()
    expect(gm.trouble).to_contain_text("out of reach")
    gm.find("button", "Won").click()
    expect(gm.trouble).to_contain_text("Not saved")
    after_a_refresh(gm)
    expect(gm.trouble).to_contain_text("Not saved")

    gm.server.start()
    expect(gm.trouble).to_contain_text("is back")
    expect(gm.title).to_have_text("A New Threat")
    expect(gm.tap("Won").title).to_have_text("Into the Breach")
    expect(gm.trouble).to_be_empty()


def test_a_slow_tap_says_that_it_is_not_saved_yet(gm):
    slow = hold(gm.start(games.DARKNESS), MOVE)
    gm.find("button", "Won").click()
    expect(gm.trouble).to_contain_text("Not saved yet")
    gm.find("button", "Lost").click()
    slow().continue_()
    expect(gm.title).to_have_text("Into the Breach")
    expect(gm.trouble).to_be_empty()


def test_a_tap_whose_answer_is_lost_shows_where_the_game_really_stands(gm):
    lost = hold(gm.start(games.DARKNESS), MOVE)
    gm.expect_errors(UNREACHABLE)
    gm.find("button", "Won").click()
    tap = lost()
    tap.fetch()
    tap.abort()
    expect(gm.title).to_have_text("Into the Breach")
    expect(gm.trouble).to_contain_text("whether your last tap counted")


@pytest.mark.parametrize("status", [403, 500, 503])
def test_a_tap_that_the_server_fails_stays_not_saved_while_refreshes_succeed(gm, status):
    gm.start(games.DARKNESS).expect_errors(str(status))
    gm.page.route(MOVE, lambda route: route.fulfill(status=status, body="<h1>Failed</h1>"))
    gm.find("button", "Won").click()
    after_a_refresh(gm)
    expect(gm.trouble).to_contain_text("Not saved")
    expect(gm.title).to_have_text("A New Threat")


@pytest.mark.parametrize("button", ["Next turn", "Undo"])
def test_a_double_tap_does_not_answer_the_next_question(gm, button):
    revision = stop_the_clock(gm, f"{games.DARKNESS}; won; attack").state["revision"]
    sent = []
    gm.page.on("request", lambda request: request.method == "POST" and sent.append(request))
    gm.find("button", button).click()
    expect(gm.announced).not_to_be_empty()
    gm.find("button", button).click()
    gm.page.clock.resume()
    after_a_refresh(gm)
    assert (len(sent), gm.state["revision"]) == (1, revision + 1)
    expect(gm.trouble).to_be_empty()


def test_a_double_tap_on_a_plain_form_sends_it_once(gm):
    gm.start(games.DARKNESS).visit("entries/1/").find("textbox").fill("Once only.")
    # An answer without content leaves the form showing, as a slow one does.
    sent = []
    gm.page.route("**/note/", lambda route: (sent.append(route), route.fulfill(status=204)))
    with gm.page.expect_response("**/note/"):
        gm.find("button", "Save").click()
    gm.find("button", "Save").click()
    gm.visit()
    assert len(sent) == 1
