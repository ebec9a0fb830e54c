"""Dark Star and Arena in mid-battle, on what a phone's browser really shows."""

import pytest
from playwright.sync_api import expect

SCREEN = {"width": 390, "height": 664}

ROUNDS = "next-turn; next-turn; next-turn"
STAR = "dark-star heroes=Zyla,Mok,Ash,Bo act-rounds=1"
TO_THE_COMBAT = f"{ROUNDS}; {ROUNDS}; next-turn; next-turn"


def in_mid_battle(device, game, turns):
    return (
        device(viewport=SCREEN)
        .sign_in()
        .start(game)
        .tap("We have set up the table")
        .play(turns)
        .visit()
    )


@pytest.mark.parametrize(
    ("game", "turns"),
    [
        ("arena-match", "hp a1=40"),
        (STAR, "next-turn"),
        (STAR, f"{TO_THE_COMBAT}; initiative seats=mok"),
    ],
    ids=["arena-match", "dark-star-act", "dark-star-combat"],
)
def test_the_first_step_and_the_dock_need_no_scrolling(device, game, turns):
    page = in_mid_battle(device, game, turns).page
    expect(page.locator("#steps li").first).to_be_in_viewport(ratio=1)
    expect(page.locator(".dock")).to_be_in_viewport(ratio=1)


def test_a_heros_slot_leaves_the_page_where_it_is(device):
    phone = in_mid_battle(device, "arena-match", "hp a1=40")
    hero = phone.page.locator("#now .member", has_text="Hero 5")
    phone.tap(hero.get_by_role("button", name="20"))
    expect(hero).to_contain_text("Chi 3")
    expect(hero).to_be_in_viewport()
