"""Darkness in mid-battle, on what a phone's browser really shows."""

import pytest
from playwright.sync_api import expect

from tests.browser.looks import SCREEN, assert_tray_in_sight

START = "darkness nightfall-end=10 legacy=C32 faction="
TO_3 = "won; prepare; won; conquer area=B; conquer area=C; conquer area=D"
TO_4 = f"{TO_3}; won; conquer area=F; conquer area=H; conquer area=J"
TO_TURN_VI = "next-turn; next-turn; crow alive=no; next-turn; next-turn; next-turn"
TO_TURN_XI = f"spine-wounded; {TO_TURN_VI}" + "; next-turn" * 5


@pytest.mark.parametrize(
    ("game", "turns", "counter", "tray"),
    [
        (f"{START}reborn", "end-turn", "Cards left", ["Endurance"]),
        (f"{START}faceless; lost; carry-on; prepare", "next-turn", "Caterpillar", ["Your VP"]),
        (f"{START}dvergar; {TO_3}", "end-turn", "Fuel", ["Fuel"]),
        (f"{START}demons; {TO_4}; decline", "end-turn", "Dark Points", []),
        (f"{START}demons; {TO_4}; decline; won-special", TO_TURN_VI, "Dark Points", []),
        (f"{START}dvergar; {TO_4}; escort; won-special", TO_TURN_XI, "Fuel", []),
        ("darkness-solo", "next-turn", "Dark Points", ["Your VP"]),
        ("last-stand", "difficulty card=leeches; next-turn", "Dark Points", []),
    ],
    ids=["1", "2", "3", "4", "5A", "5B", "solo", "last-stand"],
)
def test_a_turn_opens_on_its_first_step_and_no_button_squeezes_a_rule(
    in_mid_battle, game, turns, counter, tray
):
    page = in_mid_battle(game, turns).page
    assert_tray_in_sight(page, ["Dark Points", *tray])
    expect(page.locator("#steps li").first).to_be_in_viewport(ratio=1)
    expect(page.locator(".counter, #tray", has_text=counter).first).to_be_visible()
    for step in page.locator("#steps li > p:has(small)").all():
        assert step.bounding_box()["width"] > SCREEN["width"] / 2


def test_the_empress_has_her_card_once_play_has_gone_on(in_mid_battle):
    phone = in_mid_battle("darkness-pvp shrine=shadow-vortex", "summon")
    page = phone.mark("track.endurance", by=-1).visit().page
    assert_tray_in_sight(page, ["Endurance"])
    expect(page.locator("#steps li").first).to_be_in_viewport(ratio=1)
    expect(page.locator("#now .member", has_text="The Abyssal Empress")).to_be_visible()


def test_undoing_next_turn_asks_to_move_the_time_marker_back(in_mid_battle):
    phone = in_mid_battle(f"{START}reborn; won; attack", "next-turn")
    phone.tap(phone.find("checkbox", "from I to II")).tap("Undo")
    expect(phone.find("checkbox", "from II to I")).not_to_be_checked()
