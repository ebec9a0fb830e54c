"""What the Darkness campaign's pages say, which its walkthroughs cannot ask."""

import pytest

from scripts_engine.saves import upgrade
from tests.packs.stories import ShippedGame

TO_3 = "won; prepare; won; conquer area=B; conquer area=C; conquer area=D"
TO_4 = f"{TO_3}; won; conquer area=G; conquer area=H; conquer area=J; escort"
TO_5B = f"{TO_4}; won-special"
TO_5A = f"{TO_4.replace('escort', 'decline')}; won-special"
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

    @property
    def recap(self):
        return " ".join(line.text for note in self.scene.resume_notes for line in note.lines)

    @property
    def sheet(self):
        return " ".join(line.text for note in self.scene.sheet_notes for line in note.lines)

    def counters(self, card):
        [panel] = [panel for panel in self.scene.cards if panel.card == card]
        return [fact.number for fact in panel.facts if fact.control == "counter"]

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


@pytest.mark.parametrize("moves", ["won; prepare", TO_3, TO_4, TO_5B])
def test_the_weapons_step_says_who_deals_two_wounds_and_whose_roll_breaks_one(moves):
    turn = Darkness(moves, "demons").turn
    assert "one of your models with a Charge token wounds a Darkness model in Combat" in turn
    assert "If your model's Attack roll is a 6, its weapon breaks." in turn


def test_a_weapon_doubles_no_wound_to_a_monument_or_a_segment():
    assert "A Monument still takes only 1 wound." in Darkness(TO_3, "demons").turn
    assert "A Spinal Segment still takes only 1 wound." in Darkness(TO_5B, "demons").turn


@pytest.mark.parametrize(("moves", "target"), [(TO_3, "Monument"), (TO_5B, "Segment")])
def test_a_weapons_single_wound_is_shown_as_a_ruling(moves, target):
    rulings = " ".join(ruling.text for ruling in Darkness(moves, "demons").scene.rulings)
    assert f"we rule that a weapon deals a {target} only 1 wound" in rulings


def test_the_weapons_are_a_step_until_the_last_one_breaks():
    game = Darkness("won; prepare; weapon-broke; weapon-broke", "demons")
    assert "Weapon of Irithlion" in game.turn
    assert "Weapon of Irithlion" not in game.play("weapon-broke").turn


def test_the_last_turn_of_the_breach_has_no_darkness_turn_for_the_censer():
    game = Darkness(f"won; prepare; {'next-turn; ' * 6} next-turn", "chapter")
    assert "Censer" not in game.turn
    assert "The Darkness does not play" in game.turn


def test_script_23_is_recalled_until_an_activation_has_been_paid_for():
    game = Darkness(f"{SCRIPT_23}; next-turn; next-turn; next-turn")
    assert "activation" in game.turn
    assert "activation" not in game.play("toll-paid").turn


def test_the_turn_of_the_last_card_says_that_the_battle_ends():
    game = Darkness(f"{'end-turn; ' * 5} end-turn")
    assert "End the battle" not in game.turn
    assert "last Darkness card" in game.play("end-turn").turn
    assert "End the battle" in game.turn


def test_a_group_that_counts_no_turns_is_told_that_the_single_card_is_for_turn_one():
    game = Darkness(TO_3)
    assert "Draw and play 1 Darkness card" in game.turn
    assert "From turn II it plays 2 cards a turn." in game.turn
    assert "Draw and play 2 Darkness cards" in game.play("end-turn").turn


def test_the_cards_left_are_shown_beside_a_finds_counter_and_say_when_they_were_counted():
    game = Darkness(f"{TO_3}; end-turn", "dvergar")
    shown = {fact.label: fact for fact in game.scene.shared.now}
    assert {"Dark Points", "Fuel"} <= shown.keys()
    assert shown["Cards left"].text == "19"
    assert "before this turn's draw" in shown["Cards left"].hint


def test_the_recap_and_the_sheet_give_the_cards_left():
    game = Darkness(f"{TO_3}; end-turn", "dvergar")
    left = "Before the draw of turn II, the Darkness deck holds **19 cards**."
    assert left in game.recap
    assert left in game.sheet


def test_uncounted_monuments_and_segments_are_not_given_as_whole():
    game = Darkness(TO_3)
    assert "Endurance" not in game.hint("monuments")
    assert "on Monument 1" not in game.recap
    assert "0" not in Darkness(f"{TO_5B}; spine-wounded").hint("segments")


def test_the_monuments_count_the_tokens_that_stand_on_the_table():
    game = Darkness(TO_3)
    assert game.counters("monuments") == [3, 3, 3, 3]
    game.mark("track.monument-1-endurance by=-3").mark("value.monument-2-destroyed to=yes")
    assert "have 0, 3 and 3 Endurance tokens" in game.hint("monuments")
    assert "Put **0 Endurance tokens** on Monument 1." in game.recap
    assert "Leave **Monument 2** off the board" in game.recap


def test_monuments_counted_by_2_0_0_keep_their_meaning_until_that_battle_ends():
    game = Darkness(TO_3)
    stored = {key: value for key, value in game.state.items() if "monument" not in key}
    game.state = upgrade(game.pack, {**stored, "track.monument-1": 0, "track.monument-2": 3})
    assert game.counters("monuments") == [0, 3, 4, 4]
    assert "Leave **Monument 1** off the board" in game.recap
    assert "Put **2 Endurance tokens** on Monument 2." in game.recap
    assert game.play("lost", "replay").counters("monuments") == [3, 3, 3, 3]


@pytest.mark.parametrize("moves", [TO_5A, TO_5B])
def test_the_last_battles_harvest_is_for_passive_turns_and_living_squads(moves):
    game = Darkness(moves)
    for turn in range(1, 12):
        assert "Each time you Harvest in a Passive turn" in game.turn
        assert "for each of your Squads that is still alive" in game.turn
        game.play("next-turn")
        if turn == 2:
            game.play("crow alive=no")
    assert game.steps[0].title.startswith("**Roll Initiative**")


@pytest.mark.parametrize("moves", ["end-turn", SCRIPT_23, TO_3, TO_4, TO_5A, TO_5B])
def test_every_battles_turn_flips_the_squads_and_pays_off_lasting_effects(moves):
    turn = Darkness(moves).turn
    assert "each of your Passive turns, flip the Darkness's Squads to Basic Mode" in turn
    assert "lasts until your own Passive turn" in turn
    assert "by paying that many Dark Points" in turn


@pytest.mark.parametrize(
    ("moves", "rule"),
    [
        (SCRIPT_23, "replaces the Encroaching Darkness token that is closest"),
        (TO_3, "closest of your models that touches a Monument"),
        (TO_4, "can Push one of your models into the Chasm, it must"),
        (TO_5A, "closest of your models that touches the Empress"),
        (TO_5B, "closest of your models that touches a Segment"),
    ],
)
def test_a_turn_says_how_this_scenario_changes_the_darkness(moves, rule):
    assert rule in Darkness(moves).turn


def test_the_belchers_step_says_that_it_is_activated_and_can_burn_a_gate():
    turn = Darkness(TO_3, "dvergar").turn
    assert "activate the Belcher like any other model" in turn
    assert "no Darkness model spawns anywhere in the next Darkness turn" in turn


def test_a_wound_counted_on_a_segment_lets_the_darkness_spawn_and_asks_for_its_script():
    game = Darkness(TO_5B)
    assert "cannot spawn" in game.turn
    game.mark("track.segment-2 by=2")
    assert "cannot spawn" not in game.turn + game.lines("rules")
    assert "spawn in contact with the wounded Segment" in game.turn
    [warning] = game.scene.pack_notes.styled("warning")
    assert [button.move for button in warning.lines[0].buttons] == ["spine-wounded"]
    assert not game.play("spine-wounded").lines("warning")


def test_script_23_waits_for_the_opening_hand():
    game = Darkness(SCRIPT_23)
    assert "After you draw your opening hand" in game.last.readings[-1].text
    set_up = game.lines("setup")
    assert set_up.index("Take your opening hand") < set_up.index("Discard **2 Action cards**")


def test_the_first_turn_of_a_long_battle_names_its_last():
    assert "The last turn of this battle is turn XI." in Darkness(TO_3).turn


def test_the_set_up_starts_the_time_marker_where_there_is_one():
    assert "Put the Time marker on turn I." in Darkness("won; attack").lines("setup")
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
    assert [slot.number for slot in turn.slots if slot.continues] == [8]
    game = Darkness(TO_3).play(*["end-turn"] * 7)
    [turn] = [each for each in game.scene.shared.tracks if each.style == "turns"]
    assert [slot.number for slot in turn.slots] == [4, 5, 6, 7, 8, 9, 10, 11]
    assert not any(slot.continues for slot in turn.slots)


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
    game.mark("value.monument-1-destroyed to=yes").mark("value.monument-3-destroyed to=yes")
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


def test_the_step_says_why_the_darkness_draws_one_card_in_turn_v_of_5b():
    turn_4 = f"{TO_5B}; next-turn; next-turn; crow alive=no; next-turn"
    assert "1 card in this turn only" not in Darkness(turn_4).turn
    assert "1 card in this turn only" in Darkness(f"{turn_4}; next-turn").turn


def test_each_set_up_leaves_out_the_birthing_ferns_model_once():
    to_3 = "won; attack; won; conquer area=A; weaken squad=impostor; conquer area=C; conquer area=D"
    to_4 = f"{to_3}; won; conquer area=I; weaken squad=void-specter; conquer area=G"
    assert Darkness(to_3).lines("setup").count("Birthing Ferns") == 1
    assert Darkness(to_4).lines("setup").count("Birthing Ferns") == 2
    assert Darkness(f"{to_4}; won").lines("setup").count("Birthing Ferns") == 2


def test_a_set_up_with_one_event_marks_one_turn():
    assert "Mark turn **V** on" in Darkness(TO_5A.replace("won-special", "won")).lines("setup")
