"""What Dark Star and Arena say, where a walkthrough checks only what they do."""

import pytest

from tests.packs.stories import played, scene, words

STAR = "dark-star heroes=Zyla,Mok act-rounds=1"


@pytest.mark.parametrize(
    "story",
    [
        f"{STAR}; gain-shard seat=mok",
        "arena-match; hp a1=0; hp a1=30",
        "arena-match; hp a1=0 a2=0 a3=0",
    ],
)
def test_a_reason_cites_no_fact_that_would_not_make_a_sentence(story):
    [reading] = played(story).readings
    assert reading.tested == []


@pytest.mark.parametrize(
    ("story", "seat", "style"),
    [
        (STAR, "zyla", "turn"),
        (f"{STAR}; from final-combat", "zyla", "setup"),
        ("arena-match name-a1=Zyla; hp a1=0", "a1", "checklist"),
    ],
)
def test_a_renamed_hero_leaves_no_old_name_behind(story, seat, style):
    said = " ".join(words(story, style, state={f"name.{seat}": "Ash"}) + played(story).todo)
    assert "Ash" in said
    assert "Zyla" not in said


def test_chi_is_news_only_when_some_is_lost():
    assert played("arena-match; hp a1=10").readings == []
    full = played("arena-match; hp a1=0; hp b1=0").readings[0]
    assert full.text == "A hero can hold only **5 Chi**, so 1 Chi Cube is lost."


def test_the_heroes_gather_at_the_curse_ruins():
    gathering = words(f"{STAR}; from final-combat", "setup")
    assert gathering[1] == "Heal all of **Mok's** damage, and move Mok to the Curse Ruins."


def test_a_vision_is_offered_as_a_cards_gift_and_not_as_income():
    [steps] = scene(STAR).pack_notes.styled("turn")
    labels = [button.label for line in steps.lines for button in line.buttons]
    assert labels == ["A card gave me a vision"]
