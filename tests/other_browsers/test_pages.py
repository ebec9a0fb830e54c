"""No page is wider than a phone, and nothing on one is squeezed or makes an iPhone zoom in."""

import pytest

from campaigns import limits
from campaigns.catalogue import library
from tests import pages
from tests.browser import games
from tests.browser.looks import SMALL_TARGETS, STICKING_OUT, UNFOLD
from tests.browser.test_screen import STATES
from tests.other_browsers.handset import WIDTH

NARROWEST = 320
SITE = [
    *pages.SITE,
    *("/campaigns/0/", "/join/", "/new/time-twist/", "/new/time-twist/sheet/", "/new/darkness/"),
]
CAMPAIGN = ["", *pages.CAMPAIGN]

# Safari on a phone zooms in on a field whose text is under 16 px, and stays there.
SMALL_FIELDS = """() => [...document.querySelectorAll(
    "select, textarea, input:not([type=hidden], [type=checkbox], [type=radio], [type=file])")]
    .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 16)
    .map((each) => `small text: ${each.outerHTML.slice(0, 150)}`)"""
SQUEEZED_SLOTS = """() => [...document.querySelectorAll(".track [aria-current]")]
    .filter((each) => each.checkVisibility() && each.getBoundingClientRect().width < 30)
    .map((each) => `squeezed: ${each.outerHTML.slice(0, 150)}`)"""
# Where each of these words begins, within an element.
LEFT_EDGES = """const [selector, parts] = arguments;
    return parts.map((part) => {
        const within = document.querySelector(selector);
        within.style.whiteSpace = "nowrap"; // order shows only within a line
        const texts = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
        while (texts.nextNode() && !texts.currentNode.data.includes(part));
        const range = new Range();
        const at = texts.currentNode.data.indexOf(part);
        range.setStart(texts.currentNode, at);
        range.setEnd(texts.currentNode, at + 1);
        return range.getBoundingClientRect().x;
    })"""
CHECKS = ", ".join([STICKING_OUT, SMALL_TARGETS, SMALL_FIELDS, SQUEEZED_SLOTS])


@pytest.fixture(scope="module")
def narrow(handset):
    handset.resize(NARROWEST)
    yield handset
    handset.resize(WIDTH)


def misfits(handset):
    return handset.run(f"({UNFOLD})(true); return [{CHECKS}].flatMap((check) => check())")


def misfits_at(handset, paths):
    found = {path: misfits(handset.visit(path)) for path in paths}
    return {path: each for path, each in found.items() if each}


def test_the_checks_find_what_they_look_for(narrow):
    narrow.start("siege").visit().run(
        """document.querySelector(".tabs").style.width = "400px";
        document.querySelector(".track [aria-current]").style.width = "2px";
        document.body.appendChild(document.createElement("input")).style.fontSize = "14px";"""
    )
    found = " ".join(misfits(narrow))
    for fault in ("sideways", "sticks out", "squeezed", "small text"):
        assert fault in found


def test_the_pages_in_and_around_a_campaign(narrow):
    narrow.start(f"{games.DARKNESS} title={'W' * limits.TITLE}; won; attack")
    topic = next(iter(library.topics()))
    start_point = next(iter(library.find("darkness").pack.entries))
    others = [f"/rules/{topic}/", f"/new/darkness/from/{start_point}/"]
    assert misfits_at(narrow, [*SITE, *others, *CAMPAIGN]) == {}


def test_every_view_and_drawer_of_the_table(narrow):
    assert misfits_at(narrow.start("siege; next-turn"), STATES) == {}


@pytest.mark.parametrize(
    "game",
    [
        games.TERRITORY,
        games.RIDDLE,
        games.EXPEDITION,
        "arena-match",
        "siege; won; strike place=1; won",
    ],
    ids=["territory", "riddle", "expedition", "arena", "ending"],
)
def test_the_tables_that_are_drawn_differently(narrow, game):
    assert misfits_at(narrow.start(game), ["", "?view=campaign"]) == {}


def test_the_vault_at_every_width_where_its_leaves_change(narrow):
    narrow.start(games.QUEST_104)
    assert misfits_at(narrow, ["sheet/", "boards/vault/?square=D-1&adding", "boards/vault/"]) == {}
    for width in (375, 607, 608, NARROWEST):
        narrow.resize(width)
        assert misfits(narrow) == [], width


def test_a_name_in_hebrew_keeps_the_words_round_it_in_order(narrow):
    narrow.start("siege").post("mark/", key="list.wagon", add="חבל", to=3)
    facts = narrow.laptop.state(narrow.table)["facts"]
    [rope] = [key for key in facts if key.startswith("list.wagon:_")]
    narrow.post("mark/", key=rope, by=2)
    edges = narrow.visit().run(LEFT_EDGES, "#undo small", ["wagon", "חבל", "+2"])
    assert edges == sorted(edges)
