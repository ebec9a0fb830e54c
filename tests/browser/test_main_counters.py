"""In every kind of turn, a phone shows the main counters and the dock with no scrolling."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_darkness_battles import START, TO_3, TO_4, TO_TURN_VI
from tests.browser.test_deadly_alliance import FIGHTS
from tests.browser.test_evenings import STAR, TO_THE_COMBAT
from tests.browser.test_world_eater_battles import BATTLES

SCREEN = {"width": 390, "height": 664}
ALLIANCE = "deadly-alliance explorers=Janus,Pious,Amallyn,Dahyak trusting-at=7"

# The moves that lead to each kind of turn, and what its tray must name.
TURNS = {
    "darkness-1": (f"{START}reborn; end-turn", ["Dark Points", "Endurance"]),
    "darkness-2": (f"{START}reborn; won; attack; next-turn", ["Dark Points", "Your VP"]),
    "darkness-3": (f"{START}dvergar; {TO_3}; end-turn", ["Dark Points", "Fuel"]),
    "darkness-4": (f"{START}demons; {TO_4}; decline; end-turn", ["Dark Points"]),
    "darkness-5a": (f"{START}demons; {TO_4}; decline; won-special; {TO_TURN_VI}", ["Dark Points"]),
    "darkness-5b": (f"{START}dvergar; {TO_4}; escort; won-special; next-turn", ["Dark Points"]),
    "darkness-solo": ("darkness-solo; next-turn", ["Your VP", "Dark Points"]),
    "darkness-pvp": ("darkness-pvp shrine=shadow-vortex; summon", ["Endurance"]),
    "last-stand": ("last-stand; difficulty card=leeches; next-turn", ["Dark Points"]),
    "dark-star-act": (f"{STAR}; next-turn", ["Mok", "Visions"]),
    **{f"world-eater-{name}": (game, ["Demons", "Dvergar"]) for name, game in BATTLES.items()},
    **{f"alliance-{name}": (f"{ALLIANCE}; {game}", ["Trust"]) for name, game in FIGHTS.items()},
}


@pytest.mark.parametrize(("game", "names"), TURNS.values(), ids=TURNS)
def test_the_main_counters_and_the_dock_need_no_scrolling(device, game, names):
    phone = device(viewport=SCREEN).sign_in().start(game)
    set_up = phone.find("button", "We have set up the table")
    if set_up.count():
        phone.tap(set_up)
    assert_needs_no_scrolling(phone.page, names)


def test_where_nobody_is_acting_a_phone_has_its_own_heros_counter(device):
    phone = device(viewport=SCREEN).sign_in().start(f"{STAR}; {TO_THE_COMBAT}")
    phone.play("initiative seats=mok").post(f"{phone.table}seat/", {"seat": "ash"})
    assert_needs_no_scrolling(phone.visit().page, ["Ash", "Damage"])


def assert_needs_no_scrolling(page, names):
    for name in names:
        expect(page.locator("#tray")).to_contain_text(name)
    expect(page.locator("#tray")).to_be_in_viewport(ratio=1)
    expect(page.locator(".dock .moves")).to_be_in_viewport(ratio=1)
    assert page.locator(".dock").bounding_box()["height"] < SCREEN["height"] / 4
    assert page.evaluate("document.documentElement.scrollWidth") == SCREEN["width"]
