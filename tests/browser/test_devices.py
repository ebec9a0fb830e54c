"""Several phones at one table, on a network that is not always there."""

import re
from itertools import cycle

from playwright.sync_api import expect

from tests.browser import games
from tests.browser.device import REFUSED, UNREACHABLE

NEWS, MARK = re.compile("/news/"), re.compile("/mark/")
WATCH_STREAMS = """window.heard = [];
    window.EventSource = class extends EventSource {
        constructor(url) {
            super(url);
            window.stream = this;
            this.addEventListener("message", ({ data }) => heard.push(data));
        }
    };"""


def make_flaky(device, *fates):
    """Its marks meet these fates in turn. A late one reaches the server after its own repeat."""
    fates, late = cycle(fates), []

    def carry(route):
        fate = next(fates)
        if fate == "arrives":
            route.fulfill(response=route.fetch())
            while late:
                device.context.request.fetch(late.pop())
            return
        if fate == "unanswered":
            route.fetch()
        elif fate == "late":
            late.append(route.request)
        route.abort()

    device.expect_errors(REFUSED, UNREACHABLE)
    device.page.route(MARK, carry)


def refused_points(device):
    notices = " ".join(device.trouble.locator(".refused b").all_inner_texts())
    return sum(map(int, re.findall(r"HP −(\d+)", notices)))


def test_three_phones_mark_on_bad_connections_while_a_fourth_moves(siege, phone):
    players = [phone().join(siege.invite("player"), name) for name in ("Ash", "Birch", "Cedar")]
    make_flaky(players[0], "unanswered", "arrives", "arrives")
    make_flaky(players[1], "lost", "arrives", "arrives")
    make_flaky(players[2], "late", "arrives", "arrives")

    def hit_the_ogre(times):
        for player in players * times:
            # The buttons may lie under a notice, or shift as a move brings news.
            player.find("button", "HP: subtract 1").dispatch_event("click")

    for move in ("Ring the bell", "Next turn", "Next turn"):
        hit_the_ogre(2)
        siege.tap(move)
    for player in players:
        expect(player.in_step().trouble).to_be_empty()
    for each in (siege, *players):
        expect(each.in_step().number("track.ogre-hp")).to_have_text(str(210 - 18))

    # The battle ends with taps on their way. Each counted in it, or is refused by name.
    players[0].go_offline()
    players[0].page.route(MARK, lambda route: route.abort(), times=1)
    hit_the_ogre(2)
    siege.follow("End battle").tap("Lost")
    players[0].go_online()
    refused = sum(refused_points(player.in_step()) for player in players)
    assert siege.facts.get("track.ogre-hp") is None
    assert siege.in_step().rested().tap("Undo").facts["track.ogre-hp"] == 210 - 24 + refused


def test_marks_and_a_move_made_with_the_server_down_arrive_when_it_is_back(lone_gm):
    gm = lone_gm.start(f"{games.DARKNESS}; won; attack")
    gm.expect_errors(UNREACHABLE)
    gm.server.kill()
    expect(gm.trouble).to_contain_text("out of reach")
    gm.find("button", "Dark Points: add 1").dispatch_event("click")
    gm.find("button", "Next turn").click()
    expect(gm.trouble).to_contain_text("Kept to send: Dark Points +1, Next turn")
    gm.page.goto("about:blank")

    gm.server.start()
    facts = gm.visit().in_step().facts
    assert (facts["track.dark-pool"], facts["track.time"]) == (1, 2)
    expect(gm.trouble).to_be_empty()


def test_a_tap_after_the_session_has_ended_is_named_on_the_sign_in_page(siege):
    siege.hold(NEWS)
    before = siege.visit().state
    siege.expect_errors(REFUSED, UNREACHABLE)
    siege.context.clear_cookies()
    siege.find("button", "Next turn").click()
    expect(siege.title).to_contain_text("not signed in")
    expect(siege.trouble).to_contain_text("Not saved: Next turn")
    assert siege.sign_in().state == before


def test_a_removed_guest_is_told_so_and_which_marks_were_lost(siege, phone):
    guest = phone().join(siege.invite("player"), "Guest")
    make_flaky(guest, "lost")
    guest.find("button", "Dread: add 1").click()
    siege.visit("share/").follow("Remove Guest").tap("Remove")
    expect(guest.main).to_contain_text("The GM has removed you")
    expect(guest.trouble).to_contain_text("Not saved: Dread +1")


def test_a_viewer_follows_the_game_and_has_no_buttons(siege, phone):
    viewer = phone().join(siege.invite("viewer"), "Sofa")
    siege.tap("Next turn")
    expect(viewer.announced).to_contain_text("The ram comes")
    expect(viewer.main.locator("button:enabled")).to_have_count(0)


def test_anothers_move_keeps_open_folds(siege):
    siege.follow("Briefing").summary("Ruling").click()
    ruling = siege.page.locator("main details[open]")
    siege.play("ring").in_step()
    expect(ruling).to_contain_text("A ladder holds one model.")


def test_anothers_move_keeps_a_half_typed_square_and_is_announced(gm):
    gm.start(games.QUEST_104).visit("boards/vault/").summary("typing").click()
    gm.find("combobox", "Piece").select_option(label="Lava")
    square = gm.find("textbox", "Square")
    square.fill("E-2")
    gm.keys("ArrowLeft").play("place board=vault kind=chest square=D-2")
    expect(gm.announced).to_contain_text("Chest")
    expect(gm.keys("1").focused).to_have_value("E-12")
    assert gm.press("Enter").facts["piece.vault.lava"] == ["E-12"]


def test_an_update_leaves_a_piece_in_hand(gm):
    gm.start(games.QUEST_104).visit("boards/vault/").tap(gm.square("F-7"))
    gm.play("place board=vault kind=chest square=D-2")
    expect(gm.square("D-2")).to_have_accessible_name("D-2, Chest")
    expect(gm.focused).to_have_accessible_name("F-7, Wall")
    gm.tap(gm.square("F-6"))
    assert gm.facts["piece.vault.wall"] == ["F-6", "K-7"]


def test_an_update_does_not_take_a_button_from_under_a_press(siege):
    siege.page.add_init_script(WATCH_STREAMS)
    siege.visit().page.wait_for_function("() => heard.length")
    siege.find("button", "Next turn").hover()
    siege.page.mouse.down()
    siege.mark("track.pool", by=1).page.wait_for_function("() => new Set(heard).size > 1")
    siege.page.mouse.up()
    assert siege.in_step().facts["track.turn"] == 2


def show(device, *, hidden):
    """A headless browser has no tabs to hide."""
    script = """(value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    device.page.evaluate(script, hidden)


def test_a_hidden_tab_closes_its_stream_and_catches_up_when_shown(gm):
    gm.page.add_init_script(WATCH_STREAMS)
    show(gm.start(games.DARKNESS), hidden=True)
    assert gm.page.evaluate("stream.readyState === EventSource.CLOSED")
    show(gm.play("won"), hidden=False)
    expect(gm.title).to_have_text("Into the Breach")


def test_an_idle_table_asks_for_nothing_and_a_silent_stream_is_replaced(gm):
    gm.start(games.DARKNESS).stop_the_clock().page.clock.run_for("00:10")
    gm.play("won")
    gm.in_step()
    asked = []
    gm.page.on("request", lambda request: asked.append(request.resource_type))
    gm.page.clock.run_for("00:30")
    assert not {"eventsource", "fetch", "xhr"} & set(asked)
    with gm.page.expect_request(NEWS):
        gm.page.clock.run_for("00:40")


def test_the_screen_stays_awake_only_in_a_battle_that_is_in_sight(siege):
    siege.page.add_init_script("""
        window.locks = 0;
        navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
    """)
    assert siege.visit().page.evaluate("locks") == 1
    show(siege, hidden=True)
    assert siege.page.evaluate("locks") == 0
    show(siege, hidden=False)
    assert siege.page.evaluate("locks") == 1
    assert siege.follow("End battle").tap("Won").page.evaluate("locks") == 0


def test_a_slow_update_never_overwrites_a_newer_page(siege):
    slow = siege.hold(re.compile(r"/\d+/\?"))
    siege.mark("track.pool", by=1)
    update = slow()
    old_news = update.fetch()
    siege.tap("Next turn")
    with siege.page.expect_event("requestfinished", lambda request: request == update.request):
        update.fulfill(response=old_news)
    expect(siege.rested().find("heading", "Turn II")).to_be_visible()


def test_a_double_tap_on_a_plain_form_sends_it_once(gm):
    gm.start(games.DARKNESS).visit("manage/")
    # An answer without content leaves the form showing, as a slow one does.
    sent = []
    gm.page.route("**/copy/", lambda route: (sent.append(route), route.fulfill(status=204)))
    with gm.page.expect_response("**/copy/"):
        gm.find("button", "Copy").click()
    gm.find("button", "Copy").click()
    gm.visit()
    assert len(sent) == 1
