"""A round of the fight in Time Twist's Quest 102, on phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.device import IN_THE_HAND
from tests.browser.looks import double_the_text, faults, misfits

HEROES = "hero-1=Ash hp-1=65 hero-2=Birch hp-2=90 hero-3=Cedar hp-3=70 hero-4=Elm hp-4=60"
VILLAINS = {"gloomfolk-109-g": 60, "gloomfolk-108-r": 55, "greed-105-b": 70}
AT_FIRST = {
    "Ash": 65,
    "Birch": 90,
    "Cedar": 70,
    "Elm": 60,
    "Gloomfolk 109-G": 60,
    "Greed 105-B": 70,
    "Gloomfolk 108-R": 55,
    "Gloomfolk 109-B": 60,
    "Purple Witch": 210,
}
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => window.taps += 1, true)"
BOXES = "rows => rows.map(row => row.getBoundingClientRect().toJSON())"


@pytest.fixture
def phone(device):
    """The GM's, in the second round of Event 1, with every starting number entered."""
    phone = device(**IN_THE_HAND).sign_in()
    phone.start(f"time-twist; add-heroes {HEROES}; next-event")
    for villain, full in VILLAINS.items():
        phone.mark("list.villain-full-hp", fighter=villain, to=full)
    phone.play("draw-fate").visit("?open=todo")
    return phone.tap(phone.find("dialog").get_by_role("button", name="All done")).visit()


def number_of(phone, name):
    return phone.page.locator(f'.hp[data-name="{name}"]')


def touch(phone, control):
    """Taps where a control is. Playwright's own tap would scroll to one that is out of reach."""
    phone.rested()
    box = control.bounding_box()
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def aim_at(phone, name):
    touch(phone, number_of(phone, name))
    expect(phone.find("dialog")).to_contain_text(name)


def hit(phone, amount):
    touch(phone, phone.page.locator(f'.amounts [value="{amount}"]'))
    expect(phone.find("dialog")).to_have_count(0)


def test_a_round_of_nine_hits_takes_at_most_twenty_taps_on_one_screen(phone):
    rows = phone.page.locator(".fighter")
    before = rows.evaluate_all(BOXES)
    assert len(before) == 9
    assert before[-1]["bottom"] <= phone.page.locator("#dock").bounding_box()["y"]

    phone.page.evaluate(COUNT_TAPS)
    amounts = dict(zip(AT_FIRST, [14, 9, 30, 3, 20, 35, 7, 50, 12], strict=True))
    for name, amount in amounts.items():
        aim_at(phone, name)
        hit(phone, amount)
    assert phone.in_step().page.locator(".fighter").evaluate_all(BOXES) == before
    phone.tap("End round")

    assert phone.page.evaluate("window.taps") <= 20
    expect(phone.visit().page.locator(".round h3")).to_contain_text("Round 3")
    for name, amount in amounts.items():
        expect(number_of(phone, name)).to_have_attribute(
            "data-number", str(AT_FIRST[name] - amount)
        )


def test_four_phones_play_that_round_at_once_and_every_hit_counts(phone, device):
    link = phone.invite("player")
    phones = [phone, *(device(**IN_THE_HAND).join(link, name) for name in ("Bo", "Cy", "Di"))]
    phones[-1].go_offline()

    amounts = [1, 2, 4, 8]
    for name in AT_FIRST:
        for each in phones:
            aim_at(each, name)
        for each, amount in zip(phones, amounts, strict=True):
            hit(each, amount)
    phones[-1].go_online()

    for each in phones:
        for name, number in AT_FIRST.items():
            left = str(number - sum(amounts))
            expect(number_of(each, name)).to_have_attribute("data-number", left, timeout=30_000)


def test_an_enemy_is_added_and_counted_in_any_game(device):
    phone = device(**IN_THE_HAND).sign_in().start("any-game; start-fight")
    for name in ("Goblin 1", "Goblin 2"):
        phone.follow("Add an enemy").find("textbox", "Name").fill(name)
        phone.keys("Enter").in_step()
    phone.follow("Goblin 1: Enter HP").find("textbox").fill("7")
    phone.keys("Enter")
    expect(number_of(phone, "Goblin 2")).to_have_attribute("data-number", "7")


def test_the_rows_and_their_drawers_are_legible_and_fit(phone):
    paths = ["", "?open=hit.list.villain-hp:greed-105-b", "?open=new-fighter.list.villain-hp"]
    assert [faults(phone.visit(path).page) for path in paths] == [[], [], []]
    double_the_text(phone.page)
    assert [misfits(phone.visit(path).page) for path in paths] == [[], [], []]


def test_steps_that_a_move_has_changed_unfold_without_a_reload(phone):
    steps = phone.page.locator("#steps")
    expect(steps).to_be_hidden()
    phone.play("next-event")
    expect(steps).to_be_visible()


def test_an_enemy_whose_damage_is_counted_up_is_defeated_from_its_drawer(device):
    phone = device(**IN_THE_HAND).sign_in().start("time-twist; draw-fate")
    phone.mark("list.damage", fighter="envy-100-o", by=15)
    aim_at(phone.visit(), "Envy 100-O")
    phone.tap(phone.find("dialog").get_by_role("button", name="This enemy is defeated"))
    expect(phone.page.locator(".fighter.defeated")).to_contain_text("Envy 100-O")
    expect(phone.find("dialog")).to_have_count(0)
