"""Darkness in mid-battle, on what a phone's browser really shows."""

import pytest
from playwright.sync_api import expect

SCREEN = {"width": 390, "height": 664}

START = "darkness nightfall-end=10 legacy=C32 faction="
TO_3 = "won; prepare; won; conquer area=B; conquer area=C; conquer area=D"
TO_4 = f"{TO_3}; won; conquer area=F; conquer area=H; conquer area=J"
TO_TURN_VI = "next-turn; next-turn; crow alive=no; next-turn; next-turn; next-turn"
TO_TURN_XI = f"spine-wounded; {TO_TURN_VI}" + "; next-turn" * 5


def in_mid_battle(device, game, turns):
    phone = device(viewport=SCREEN).sign_in().start(game)
    phone.tap("All done").play(turns).visit()
    return phone


@pytest.mark.parametrize(
    ("game", "turns", "counter", "card"),
    [
        (f"{START}reborn", "end-turn", "Cards left", "Symbol"),
        (f"{START}demons; lost; carry-on; prepare", "next-turn", "Cards left", None),
        (f"{START}faceless; lost; carry-on; prepare", "next-turn", "On Caterpillar", None),
        (f"{START}dvergar; {TO_3}", "end-turn", "Fuel", "Monuments"),
        (f"{START}demons; {TO_4}; decline", "end-turn", "Cards left", None),
        (f"{START}demons; {TO_4}; decline; won-special", TO_TURN_VI, "Cards left", None),
        (f"{START}demons; {TO_4}; escort; won-special", "next-turn", "Cards left", "Segments"),
        (f"{START}dvergar; {TO_4}; escort; won-special", TO_TURN_XI, "Fuel", "Segments"),
    ],
    ids=["1", "2", "2-caterpillar", "3", "4", "5A", "5B", "5B-late"],
)
def test_the_steps_the_counters_and_the_dock_need_no_scrolling(device, game, turns, counter, card):
    page = in_mid_battle(device, game, turns).page
    dock = page.locator(".dock")
    expect(dock).to_be_in_viewport(ratio=1)
    parts = [page.locator("#steps"), page.locator(".counter", has_text="Dark Points")]
    parts.append(page.locator(".counter", has_text=counter))
    if card:
        parts.append(page.locator(".member", has_text=card))
    for part in parts:
        box = part.bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] <= dock.bounding_box()["y"]


def test_undoing_next_turn_asks_to_move_the_time_marker_back(device):
    phone = in_mid_battle(device, f"{START}reborn; won; attack", "next-turn")
    phone.tap(phone.find("checkbox", "marker from I to II")).tap("Undo")
    expect(phone.find("checkbox", "marker from II to I")).not_to_be_checked()
