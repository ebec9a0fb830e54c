"""The table's screen on a phone: what fits, what stays still, and how it looks in every state."""

import pytest
from playwright.sync_api import expect

from tests.browser import games
from tests.browser.device import text_of
from tests.browser.looks import assert_tray_in_sight, double_the_text, faults, misfits
from tests.web.siege import SIEGE

# What a phone's browser really shows, between its own bars.
SAFARI = {"viewport": {"width": 390, "height": 664}, "user_agent": "Mozilla/5.0 Mobile Safari"}
PLACES = """() => [...document.querySelectorAll("#steps li, .nudge, .moves .button, .who")]
    .map((each) => each.getBoundingClientRect())
    .map(({ x, y }) => [Math.round(x), Math.round(y)])"""
STATES = [
    "",
    "?view=briefing",
    "?view=campaign",
    "?open=end",
    "?open=moves",
    "?open=todo",
    "?open=news",
    "settings/",
    "?open=seat.wren",
    "?open=card.ogre",
    "?open=notes.priorities.how-they-move-and-fight",
    "?open=move.parley",
    "?open=list.wagon",
    "?key=track.ogre-hp",
    "?view=campaign&key=list.sorties:14",
]


def write_pack(device, text):
    folder = device.server.data_dir / "packs" / "siege"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pack.yaml").write_text(text, encoding="utf-8")


@pytest.fixture
def phone(device):
    phone = device(**SAFARI).sign_in()
    write_pack(phone, SIEGE)
    return phone


def mark(device, key, **answers):
    device.post(
        f"{device.table}mark/", {"revision": device.state["revision"], "key": key, **answers}
    )


def bottom(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


def test_in_mid_battle_the_steps_counters_boss_and_own_hero_need_no_scrolling(phone):
    phone.start("siege").post(f"{phone.table}seat/", {"seat": "tamsin"})
    phone.visit().tap("We have set up the table")
    assert_tray_in_sight(phone.page, ["Dread", "Tamsin", "Health"])
    boss = phone.page.locator(".member", has_text="The Ogre")
    assert phone.page.evaluate("scrollY") == 0
    assert bottom(boss) <= phone.page.locator("#dock").bounding_box()["y"]


def test_undo_has_room_to_name_a_choice_and_the_dock_keeps_its_height(phone):
    phone.start(f"{games.DARKNESS}; won")
    height = phone.page.locator(".moves").bounding_box()["height"]
    name = phone.play("attack").visit().page.locator("#undo small")
    expect(name).to_have_text("You chose to attack now")
    assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth")
    assert name.evaluate("(name) => name.scrollHeight < name.clientHeight * 1.25")
    assert phone.page.locator(".moves").bounding_box()["height"] == height


def test_a_gms_whole_menu_needs_no_scrolling(phone):
    phone.start("siege").summary("Menu").click()
    assert bottom(phone.page.locator("#menu a").last) <= 664


def test_a_mark_moves_nothing_on_this_phone_or_another(phone, device):
    phone.start("siege; next-turn")
    other = device(**SAFARI).join(phone.invite("player"), "Other")
    phone.find("button", "Wren, Health: subtract 1").scroll_into_view_if_needed()
    before = [each.page.evaluate(PLACES) for each in (phone, other)]
    phone.find("button", "Wren, Health: subtract 1").click()
    expect(other.find("button", "Undo")).to_contain_text("Wren")
    mark(phone, "value.wren.ills", add="burning")
    mark(phone, "track.ogre-hp", to=9)
    for each in (phone, other):
        expect(each.find("button", "Undo")).to_contain_text("Ogre")
        expect(each.main).to_contain_text("The ram comes")
    assert [each.page.evaluate(PLACES) for each in (phone, other)] == before


def test_a_tick_far_down_the_slip_leaves_the_page_where_it_is(phone):
    line = phone.start("siege").find("checkbox", "The gate")
    line.evaluate("(line) => line.scrollIntoView({block: 'center'})")
    before = line.bounding_box()
    phone.tap(line)
    expect(line).to_be_checked()
    assert line.bounding_box() == before


def test_a_heros_tap_does_not_send_the_page_to_its_top(phone):
    phone.start("arena-match").tap("We have set up the table")
    phone.mark("track.b3.full-hp", to=60).mark("track.b3.hit-points", by=-25).in_step()
    phone.page.evaluate("scrollTo(0, 150)")
    phone.tap("Give Hero 6 Chi")
    expect(phone.page.locator(".fighter").last).to_contain_text("2 Chi")
    assert phone.page.evaluate("scrollY") > 0


def test_enter_in_a_field_picks_no_answer(phone):
    before = phone.start("siege").visit("?open=move.parley").state
    phone.find("spinbutton").fill("4")
    phone.keys("Enter")
    expect(phone.find("radio", "Humble")).to_be_focused()
    assert phone.state == before


def test_every_view_and_drawer_passes_axe_and_fits_the_smallest_phone(phone):
    phone.start("siege")
    for number, state in enumerate(["open", "won", "lost"], 1):
        mark(phone, f"list.sorties:{number}", to=state)
    found = {state: faults(phone.visit(state).page) for state in STATES}
    phone.post(f"{phone.table}reading-aloud/", {"on": "yes"})
    found["reading aloud"] = faults(phone.play("won").visit().page)
    phone.post(f"{phone.table}reading-aloud/", {"on": "no"})
    for state in ("", "?open=move.omen"):
        found[f"a question{state}"] = faults(phone.visit(state).page)
    assert {state: each for state, each in found.items() if each} == {}


def test_with_text_at_twice_its_size_nothing_sticks_out_and_the_dock_leaves_room(phone):
    phone.start("siege; next-turn")
    double_the_text(phone.page)
    found = {state: misfits(phone.visit(state).page) for state in STATES}
    assert {state: each for state, each in found.items() if each} == {}
    assert phone.page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    assert phone.visit().page.locator("#dock").bounding_box()["height"] < 664 / 2


def test_a_name_in_hebrew_keeps_the_words_round_it_in_order(phone):
    phone.start("siege")
    first_letters = """(told, parts) => parts.map((part) => {
        const walker = document.createTreeWalker(told, NodeFilter.SHOW_TEXT);
        while (walker.nextNode() && !walker.currentNode.data.includes(part));
        const range = new Range();
        const at = walker.currentNode.data.indexOf(part);
        range.setStart(walker.currentNode, at);
        range.setEnd(walker.currentNode, at + 1);
        return range.getBoundingClientRect().x;
    })"""
    mark(phone, "list.wagon", add="חבל", to="3")
    [rope] = [key for key in phone.facts if key.startswith("list.wagon:_")]
    mark(phone, rope, by=2)
    summary = phone.visit().page.locator("#undo small")
    summary.evaluate("(told) => told.style.whiteSpace = 'nowrap'")  # order shows only within a line
    places = summary.evaluate(first_letters, ["wagon", "חבל", "+2"])
    assert places == sorted(places)


def test_a_phone_on_a_broken_packs_page_comes_back_when_it_is_mended(phone):
    phone.start("siege")
    write_pack(phone, "about: [")
    expect(phone.visit().title).to_contain_text("cannot be played")
    write_pack(phone, SIEGE)
    expect(phone.title).to_have_text("The Outer Wall")


def test_the_recap_prints_black_on_white_with_no_dock_over_it(device):
    gm = device(color_scheme="dark").sign_in().start(f"{games.DARKNESS}; won").visit("resume/")
    assert "Continue playing" not in text_of(gm.printed("A4"))
    gm.page.emulate_media(media="print")
    colours = gm.page.evaluate(
        """() => [...document.querySelectorAll("#page :is(h1, h2, h3, p, small, li)")]
            .filter((each) => each.checkVisibility())
            .map((each) => getComputedStyle(each).color)"""
    )
    assert set(colours) == {"rgb(0, 0, 0)"}
