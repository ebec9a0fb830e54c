"""What an Arena match's steps say, which its walkthroughs cannot ask."""

import pytest

from tests.packs.stories import words


@pytest.mark.parametrize("chi", ["yes", "no"])
def test_alternate_rule_cards_are_a_step_with_chi_or_without(chi):
    assert "2 Alternate Rule cards" in words(f"arena-match chi={chi} cards=2", "turn")[-1]


def test_banners_go_only_once_their_hero_has_played():
    last_step = words("arena-match", "turn")[-1]
    assert last_step == "**Your hero plays** Then remove Banners that it began with."
