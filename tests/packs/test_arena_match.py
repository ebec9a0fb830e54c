"""What an Arena match's steps say, which its walkthroughs cannot ask."""

import pytest

from tests.packs.stories import scene, words


@pytest.mark.parametrize("chi", ["yes", "no"])
def test_alternate_rule_cards_hold_throughout_a_turn_with_chi_or_without(chi):
    first_step = words(f"arena-match chi={chi} cards=2", "turn")[0]
    assert "**2 Alternate Rule cards** throughout every turn" in first_step


def test_effects_end_and_passives_are_checked_before_any_skill():
    opening, skills, *_ = words("arena-match", "turn")
    assert "end Temporary Effects" in opening
    assert "Tanks and Bruisers" in opening
    assert "use skills" in skills


def test_only_a_banner_that_the_acting_hero_began_with_stops_skills():
    _, skills, banner, *_ = words("arena-match", "turn")
    assert "if the hero whose turn it is started this turn with a Banner" in skills
    assert banner.startswith("After an enemy skill resolves")


def test_banners_go_only_once_their_hero_has_played():
    last_step = words("arena-match", "turn")[-1]
    assert last_step.startswith("At the end of the turn, **remove the Banners** that the hero")


def test_a_heros_card_says_when_the_next_chi_comes():
    assert scene("arena-match; hp a1=40").seats[0].hint.endswith("Chi at or below 20 HP")


def test_the_steps_say_that_the_dead_must_bind_and_that_dying_gives_chi():
    _, skills, _, playing, _ = words("arena-match", "turn")
    assert "A dead hero must be bound to a living ally" in skills
    assert "each of 40, 20, 10 and 0 HP" in playing
