"""What the Darkness campaign's pages say, which its walkthroughs cannot ask."""

import pytest

from scripts_engine.saves import upgrade
from tests.packs.stories import ShippedGame

TO_3 = "won; prepare; won; conquer area=B; conquer area=C; conquer area=D"
TO_4 = f"{TO_3}; won; conquer area=G; conquer area=H; conquer area=J; escort"
TO_5B = f"{TO_4}; won-special"
SCRIPT_23 = "lost; carry-on; attack"


class Darkness(ShippedGame):
    def __init__(self, moves, faction="reborn"):
        super().__init__("darkness", f"faction={faction} nightfall-end=10 legacy=C32", moves)

    @property
    def steps(self):
        [turn] = [section for section in self.scene.notes if section.style == "turn"]
        return turn.lines

    @property
    def turn(self):
        return " ".join(f"{step.title} {step.text}" for step in self.steps).replace("**", "")

    def hint(self, card):
        return next(panel.hint for panel in self.scene.cards if panel.card == card)

    def lines(self, style):
        sections = [section for section in self.scene.notes if section.style == style]
        return " ".join(f"{line.title} {line.text}" for each in sections for line in each.lines)

    def warning(self, move):
        return next(offer.warning for offer in self.scene.offers if offer.move == move)


@pytest.mark.parametrize(
    ("faction", "code"),
    [
        ("demons", "D04"),
        ("chapter", "D05"),
        ("reborn", "D06"),
        ("faceless", "D07"),
        ("rha-zack", None),
        ("dvergar", "D09"),
    ],
)
def test_a_turn_holds_only_this_factions_find(faction, code):
    steps = Darkness("won; prepare", faction).steps
    assert [step.sticker.code for step in steps if step.sticker] == ([code] if code else [])
    assert not any(step.sticker for step in Darkness("won; attack", faction).steps)


def test_a_weapon_doubles_no_wound_to_a_monument_or_a_segment():
    assert "Not to Monuments" in Darkness(TO_3, "demons").turn
    assert "Not to Segments" in Darkness(TO_5B, "demons").turn


def test_the_weapons_are_a_step_until_the_last_one_breaks():
    game = Darkness("won; prepare; weapon-broke; weapon-broke", "demons")
    assert "Double" in game.turn
    assert "Double" not in game.play("weapon-broke").turn


def test_the_last_turn_of_the_breach_has_no_darkness_turn_for_the_censer():
    game = Darkness(f"won; prepare; {'next-turn; ' * 6} next-turn", "chapter")
    assert "Censer" not in game.turn
    assert "the battle ends" in game.turn


def test_script_23_is_recalled_until_an_activation_has_been_paid_for():
    game = Darkness(f"{SCRIPT_23}; next-turn; next-turn; next-turn")
    assert "activation" in game.turn
    assert "activation" not in game.play("toll-paid").turn


def test_the_turn_of_the_last_card_says_that_the_battle_ends():
    game = Darkness(f"{'end-turn; ' * 5} end-turn")
    assert "battle then ends" not in game.turn
    assert "last card" in game.play("end-turn").turn
    assert "battle then ends" in game.turn


def test_a_group_that_counts_no_turns_is_told_that_the_single_card_is_for_turn_one():
    game = Darkness(TO_3)
    assert "Draw 1 Darkness card From turn II, 2 cards." in game.turn
    assert "Draw 2 Darkness cards" in game.play("end-turn").turn


def test_a_step_counts_the_cards_where_fuel_takes_their_place():
    game = Darkness(f"{TO_3}; end-turn", "dvergar")
    assert "Darkness draws 2 of 19" in game.turn
    counters = [fact.label for fact in game.scene.shared.now if fact.label != "Turn"]
    assert sorted(counters) == ["Dark Points", "Fuel"]


def test_uncounted_monuments_and_segments_are_not_given_as_whole():
    game = Darkness(TO_3)
    assert game.hint("monuments") == "While **all 4** stand: Darkness stats +1"
    assert "3 · 4 · 4 · 4" in game.mark("track.monument-1 by=-1").hint("monuments")
    assert "0" not in Darkness(f"{TO_5B}; spine-wounded").hint("segments")


def test_the_harvest_is_recalled_in_every_turn_of_the_deep():
    game = Darkness(TO_5B)
    assert "Harvest 1 Crystal per Squad" in game.turn
    game.play("spine-wounded", "next-turn", "next-turn", "crow alive=no", *["next-turn"] * 6)
    assert "Initiative" not in game.turn
    assert game.play("next-turn").turn.startswith("Roll Initiative, then play Your models")
    assert "Harvest 1 Crystal per Squad" in game.turn


def test_the_set_up_starts_the_time_marker_where_there_is_one():
    assert "Time marker starts on I" in Darkness("won; attack").lines("setup")
    assert "Time marker" not in Darkness(TO_3).lines("setup")


def test_the_ten_tokens_limit_what_cards_give():
    assert "past **10 Dark Points**" in Darkness(TO_3).lines("rules")


def test_the_first_battle_has_no_shrine_for_the_darkness_to_shun():
    game = Darkness("end-turn")
    assert "Thornheart" not in game.lines("steps")
    assert "Thornheart" in game.play("won", "attack").lines("steps")


def test_a_long_battle_draws_the_eight_turns_around_this_one():
    [turn] = [each for each in Darkness(TO_3).scene.shared.tracks if each.style == "turns"]
    assert [slot.number for slot in turn.slots] == [1, 2, 3, 4, 5, 6, 7, 8]
    game = Darkness(TO_3).play(*["end-turn"] * 7)
    [turn] = [each for each in game.scene.shared.tracks if each.style == "turns"]
    assert [slot.number for slot in turn.slots] == [4, 5, 6, 7, 8, 9, 10, 11]


def test_four_squads_arrive_in_the_first_four_turns_on_the_tower():
    game = Darkness(TO_4)
    for squad in ("second", "third", "fourth", "last"):
        assert f"Deploy your {squad} Squad" in game.turn
        game.play("end-turn")
    assert "Deploy" not in game.turn


def test_an_early_win_is_doubted_only_in_a_group_that_counts_turns():
    game = Darkness("end-turn")
    assert "only turn II of VIII" in game.warning("won")
    assert not game.play("lost", "replay").warning("won")


def test_the_monuments_that_were_counted_doubt_the_other_result():
    game = Darkness(TO_3)
    assert not game.warning("won")
    assert not game.warning("won-special")
    game.mark("track.monument-1 to=0").mark("track.monument-3 to=0")
    assert not game.warning("won")
    assert "2 Monuments" in game.warning("won-special")


def test_only_neighbouring_segments_sever_the_spine():
    game = Darkness(TO_5B).mark("track.segment-3 to=3").mark("track.segment-5 to=3")
    assert game.warning("won")
    assert not game.mark("track.segment-4 to=3").warning("won")


def test_the_tokens_counted_on_the_caterpillar_are_the_ready_answer_after_the_battle():
    game = Darkness("won; prepare", "faceless").mark("track.caterpillar-tokens by=3")
    assert game.play("lost", "collect")["track.caterpillar"] == 3


def test_a_replay_of_the_last_battle_is_set_up_with_the_survivors():
    game = Darkness(TO_5B).mark("value.survivors to='3 Rangers'").play("lost", "replay")
    set_up = [line for each in game.scene.notes if each.style == "setup" for line in each.lines]
    assert any("3 Rangers" in line.text for line in set_up)


def test_legacy_stickers_stand_apart_from_this_maps():
    scene = Darkness(TO_5B).scene
    [legacy] = [panel for panel in scene.cards if panel.card == "legacy"]
    assert {sticker.code for sticker in legacy.stickers} == {"C32", "D19"}
    assert {"C32", "D19"}.isdisjoint(sticker.code for sticker in scene.shared.stickers)


def test_a_save_from_before_there_were_turns_to_count_plays_on():
    game = Darkness(TO_3)
    unknown = ("battle", "track.deck-turn", "value.toll-paid", "value.crow-slain")
    stored = {key: value for key, value in game.state.items() if key not in unknown}
    game.state = upgrade(game.pack, stored)
    assert game.play("end-turn")["track.deck-turn"] == 2
    assert game.play("lost", "replay")["track.deck-turn"] == 1
