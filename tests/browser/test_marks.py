"""A mark shows at once, counts once, and disturbs nothing."""

import re

from playwright.sync_api import expect

from tests.browser.device import REFUSED, UNREACHABLE

MARK = re.compile("/mark/")
PLACES = """() => [scrollY, ...[...document.querySelectorAll("#page :is(button, h3, .stepper)")]
    .map((each) => each.getBoundingClientRect())
    .flatMap(({ x, y, width, height }) => [x, y, width, height])]"""
# As Android's Chrome does.
IGNORE_PREVENT_SCROLL = """() => {
    const { focus } = HTMLElement.prototype;
    HTMLElement.prototype.focus = function () { focus.call(this); };
}"""


def pending(device):
    return device.page.locator(".pending")


def test_a_run_of_taps_shows_at_once_stays_within_the_ends_and_is_one_mark(siege):
    revision = siege.stop_the_clock().state["revision"]
    for _ in range(3):
        siege.find("button", "Dread: subtract 1").click()
    expect(siege.trouble).to_contain_text("Dread is at 0")
    siege.find("button", "Dread: add 1").dblclick()
    siege.find("button", "Dread: add 1").click()
    expect(siege.number("track.pool")).to_have_text("3")
    expect(pending(siege)).to_contain_text("+1")
    expect(siege.find("button", "Undo")).to_contain_text("Dread +1")

    siege.page.clock.resume()
    state = siege.in_step().state
    assert (state["facts"]["track.pool"], state["revision"]) == (3, revision + 1)
    expect(pending(siege)).to_have_count(0)
    expect(siege.announced).to_have_text("Dread 3")


def test_two_quick_taps_on_a_view_that_has_just_come_both_count(siege):
    siege.stop_the_clock().find("link", "Campaign").click()
    siege.find("button", "Gold: add 1").dblclick()
    expect(siege.page.locator("html")).to_have_attribute("data-resting", "visit")
    siege.page.clock.resume()
    assert siege.in_step().facts["track.gold"] == 7


def test_a_page_that_arrives_meanwhile_shows_a_waiting_mark_neither_undone_nor_twice(siege):
    siege.expect_errors(UNREACHABLE)
    siege.page.route(MARK, lambda route: route.abort())
    siege.find("button", "Dread: add 1").click()
    siege.mark("track.ogre-hp", by=-10)
    expect(siege.number("track.ogre-hp")).to_have_text("200")
    expect(siege.number("track.pool")).to_have_text("3")

    revision = siege.state["revision"]
    siege.page.route(MARK, lambda route: (route.fetch(), route.abort()))  # only the answer is lost
    expect(siege.page.locator("#page")).to_have_attribute("data-revision", str(revision + 1))
    expect(siege.number("track.pool")).to_have_text("3")
    siege.page.unroute_all(behavior="wait")
    assert siege.in_step().facts["track.pool"] == 3


def test_a_mark_from_this_phone_or_another_moves_nothing(siege):
    siege.page.evaluate(IGNORE_PREVENT_SCROLL)
    button = siege.find("button", "Tamsin, Health: subtract 1")
    button.evaluate("(button) => button.scrollIntoView({ block: 'center' })")
    before = siege.page.evaluate(PLACES)
    assert before[0] > 0
    slow = siege.hold(MARK)
    button.click()
    assert siege.page.evaluate(PLACES) == before
    slow().continue_()
    siege.mark("track.pool", by=20).in_step()
    assert siege.page.evaluate(PLACES) == before
    expect(button).to_be_focused()


def test_anothers_mark_leaves_half_typed_text_and_a_clash_on_it_is_told(siege):
    siege.expect_errors(REFUSED)
    motto = siege.follow("Campaign").find("textbox", "Motto")
    siege.mark("value.motto", to="Stand").in_step()
    expect(motto).to_have_value("Stand")
    motto.fill("Hld")
    siege.keys("ArrowLeft", "ArrowLeft").mark("value.motto", to="Flee").in_step().keys("o")
    expect(motto).to_have_value("Hold")
    siege.press("Enter")
    expect(siege.trouble).to_contain_text(re.compile("Not saved: Motto: “Hold”.*to “Flee”"))
    motto.fill("Hold")
    assert siege.press("Enter").facts["value.motto"] == "Hold"


def test_every_kind_of_mark_waits_for_the_server_through_a_reload(siege):
    siege.play("next-turn").in_step().rested().expect_errors(UNREACHABLE)
    siege.page.route(re.compile("/(mark|todo)/"), lambda route: route.abort())
    siege.find("checkbox").first.click()
    expect(siege.find("checkbox").first).to_be_checked()
    siege.find("link", "Campaign").click()
    siege.find("checkbox", "gate is open").click()
    siege.find("button", "Wild").click()
    siege.find("button", "Gold: add 1").click()
    for item in ("Pitch", "Nails"):
        siege.find("combobox", "Add to The wagon").fill(item)
        siege.keys("Enter")

    siege.page.reload()
    expect(siege.trouble).to_contain_text(re.compile("Waiting.*Gold \\+1.*Nails.*3 more"))
    expect(siege.find("checkbox", "gate is open")).to_be_checked()
    expect(siege.find("button", "Wild")).to_have_attribute("aria-pressed", "true")
    expect(siege.number("track.gold")).to_have_text("6")

    siege.context.clear_cookies(name="loremark_csrf")
    siege.expect_errors(REFUSED)
    siege.page.unroute_all(behavior="wait")
    facts = siege.in_step().facts
    assert (facts["value.gate-open"], facts["value.stance"], facts["track.gold"]) == (
        True,
        "wild",
        6,
    )
    expect(siege.main).to_contain_text(re.compile("Pitch.*Nails", re.DOTALL))
    expect(siege.trouble).to_be_empty()
    expect(siege.follow("Now").find("checkbox").first).to_be_checked()


def test_two_tabs_share_the_waiting_taps_and_count_each_once(siege):
    siege.expect_errors(UNREACHABLE)
    other = siege.context.new_page()
    other.goto(siege.table)
    siege.context.route(MARK, lambda route: route.abort())
    siege.find("button", "Dread: add 1").click()
    expect(other.locator(".pending .numeral")).to_have_text("3")
    other.get_by_role("button", name="Dread: add 1").click()
    expect(siege.number("track.pool")).to_have_text("4")
    siege.context.unroute_all(behavior="wait")
    assert siege.in_step().facts["track.pool"] == 4
    expect(other.locator(".pending")).to_have_count(0)


def test_a_mark_from_a_battle_that_has_ended_is_refused_by_name(siege):
    siege.expect_errors(REFUSED)
    slow = siege.hold(MARK)
    siege.find("button", "Dread: add 1").click()
    siege.play("lost")
    slow().continue_()
    expect(siege.trouble).to_contain_text(re.compile("Not saved: Dread \\+1.*battle that is over"))
    expect(siege.in_step().number("track.pool")).to_have_text("2")


def test_undo_straight_after_marks_takes_back_the_last_of_them(siege):
    siege.stop_the_clock().find("button", "HP: subtract 1").click()
    siege.find("button", "Dread: add 1").dblclick()
    siege.find("button", "Undo").click()
    expect(siege.number("track.pool")).to_have_text("2")
    siege.page.clock.resume()
    facts = siege.in_step().facts
    assert (facts["track.ogre-hp"], facts.get("track.pool")) == (209, None)
    expect(siege.trouble).to_be_empty()


def test_that_undo_never_takes_back_anothers_mark(siege):
    siege.expect_errors(REFUSED)
    slow = siege.stop_the_clock().hold(re.compile("/undo/"))
    siege.find("button", "Dread: add 1").click()
    siege.find("button", "Undo").click()
    undo = slow()
    siege.mark("track.gold", by=1)
    undo.continue_()
    expect(siege.trouble).to_contain_text("Not saved: Undo Dread +1")
    assert (siege.facts["track.pool"], siege.facts["track.gold"]) == (3, 6)


def test_with_no_stream_the_page_refreshes_itself_after_its_own_marks(siege):
    siege.hold(re.compile("/news/"))
    expect(siege.visit().tap("Dread: add 1").find("link", "Dread 3 of 99")).to_be_visible()


def test_undo_tapped_twice_before_an_answer_goes_back_twice(siege):
    siege.play("next-turn; next-turn; next-turn").in_step().rested()
    slow = siege.hold(re.compile("/undo/"))
    siege.find("button", "Undo").dblclick()
    for _ in range(2):
        slow().continue_()
    assert siege.in_step().facts["track.turn"] == 2
    expect(siege.trouble).to_be_empty()
