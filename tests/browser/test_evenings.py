"""Dark Star and the one-evening games in mid-battle, on what a phone's browser really shows."""

import pytest
from playwright.sync_api import expect

SCREEN = {"width": 390, "height": 664}

ROUNDS = "next-turn; next-turn; next-turn"
TWO_CARDS = f"{ROUNDS}; difficulty card=leeches; {ROUNDS}; next-turn; difficulty card=growing"
CARDS = ["leeches", "dark-mode", "growing", "unnamed", "now-or-never"]
EVERY_CARD = "; next-turn; ".join(f"difficulty card={card}" for card in CARDS)
STAR = "dark-star heroes=Zyla,Mok,Ash,Bo act-rounds=1"
TO_THE_COMBAT = f"{ROUNDS}; {ROUNDS}; next-turn; next-turn"


def in_mid_battle(device, game, turns):
    return device(viewport=SCREEN).sign_in().start(game).tap("All done").play(turns).visit()


@pytest.mark.parametrize(
    ("game", "turns", "counter"),
    [
        ("darkness-solo", f"{TWO_CARDS}; next-turn", "Dark Points"),
        ("last-stand", f"{ROUNDS}; {EVERY_CARD}; gain-vp n=1", "Dark Points"),
    ],
    ids=["darkness-solo", "last-stand"],
)
def test_the_steps_the_main_counter_and_the_dock_need_no_scrolling(device, game, turns, counter):
    assert_in_view(in_mid_battle(device, game, turns).page, counter)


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


def test_the_empress_fits_once_play_has_gone_on(device):
    phone = in_mid_battle(device, "darkness-pvp shrine=shadow-vortex", "summon")
    mark = {"key": "track.endurance", "by": -1, "revision": phone.state["revision"]}
    phone.post(f"{phone.table}mark/", mark)
    assert_in_view(phone.visit().page, "The Abyssal Empress")


def test_a_heros_slot_leaves_the_page_where_it_is(device):
    phone = in_mid_battle(device, "arena-match", "hp a1=40")
    hero = phone.page.locator("#now .member", has_text="Hero 5")
    phone.tap(hero.get_by_role("button", name="20"))
    expect(hero).to_contain_text("Chi 3")
    expect(hero).to_be_in_viewport()


def assert_in_view(page, counter):
    dock = page.locator(".dock")
    expect(dock).to_be_in_viewport(ratio=1)
    card = page.locator("#now .counter, #now .member").filter(has_text=counter).first
    for part in (page.locator("#steps"), card):
        box = part.bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] <= dock.bounding_box()["y"]
