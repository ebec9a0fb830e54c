"""Time Twist on a phone, in the middle of a Quest."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import QUEST_104
from tests.browser.looks import SCREEN

HEROES = "add-heroes hero-1=Ash hp-1=55 hero-2=Birch hero-3=Cedar hero-4=Elm"
RIDDLE = "draw-riddle roll=1; riddle solved=no"
ROUND_ENDS = ["draw-fate", "next-turn", "end-round"]
# Each stretch of play ends where a Quest has the most to show.
STRETCHES = [
    f"{HEROES}; pull-lever; draw-fate",
    "next-event; next-event; next-event",
    "won; choose option=a; pull-lever; take-tome",
    "won; pull-lever",
    f"{RIDDLE}; {RIDDLE}; won; choose option=f; take-tool tool=hook hero=Ash; next-turn",
    "won; choose option=e",
    "next-event",
    "won; ebitan-falls",
    "ebitan-falls; ebitan-falls; ebitan-falls; ebitan-falls",
    "ebitan-falls; won",
]


@pytest.fixture
def phone(device):
    return device(viewport=SCREEN).sign_in()


def test_once_the_steps_fold_the_fighters_and_the_dock_are_in_sight_in_every_quest(phone):
    phone.start("time-twist influence=5")
    for stretch in STRETCHES:
        phone.play(stretch)
        phone.play(next(move for move in ROUND_ENDS if move in phone.state["moves"]))
        phone.visit("?open=todo")
        if phone.find("dialog").count():
            phone.tap(phone.find("dialog").get_by_role("button", name="All done"))
        dock = phone.visit().page.locator(".dock").bounding_box()
        for unfolded in phone.page.locator(".round[open] > summary").all():  # they have changed
            unfolded.click()
        for side in phone.page.locator(".side").all():
            first = side.locator(".fighter").first.bounding_box()
            assert first["y"] + first["height"] <= dock["y"], stretch
        assert dock["y"] + dock["height"] <= SCREEN["height"], stretch


def test_all_four_heroes_join_in_one_form_that_the_set_up_points_to(phone):
    expect(phone.start("time-twist").main).to_contain_text("tap Add your heroes")
    offer = phone.tap("We have set up the table").find("link", "Add your heroes")
    offer.click()
    for number, name in enumerate(["Ash", "Birch", "Cedar", "Elm"], 1):
        phone.find("textbox", f"Hero {number}").fill(name)
    phone.tap(phone.find("dialog").get_by_role("button"))
    expect(phone.page.locator("#now .fighter", has_text="Elm")).to_be_visible()
    expect(offer).to_have_count(0)


def test_the_heading_names_no_event_before_the_first(phone):
    heading = phone.start("time-twist").page.locator(".round h3 small")
    expect(heading).to_have_text("Before Event 1")
    phone.play("next-event").visit()
    expect(heading).to_have_text("Event 1")


def test_the_ordinary_villains_are_rows_of_the_fight(phone):
    expect(phone.start(QUEST_104).page.locator("#fight")).to_contain_text("Soulborn 110-O")


def test_all_done_begins_play_so_that_a_loss_takes_back_later_edits(phone):
    phone.start("time-twist; place board=vault kind=altar square=F-4").visit("?open=todo")
    phone.tap(phone.find("dialog").get_by_role("button", name="All done"))
    phone.play("place board=vault kind=pillar square=E-4; lost")
    assert phone.facts["piece.vault.altar"] == ["F-4"]
    assert "piece.vault.pillar" not in phone.facts
