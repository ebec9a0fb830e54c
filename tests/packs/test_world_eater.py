"""What World Eater says, where a walkthrough can check only what it does."""

import pytest

from scripts_engine.authoring import parse_move
from scripts_engine.play import make_mark, step
from scripts_engine.scene import rulings
from tests.packs.stories import played, scene, words

WINNERS = "sticker.demons.S1=1 sticker.demons.S2=1"
SCENARIO_1 = "world-eater factions=demons,dvergar; choose option=fortify; choose option=gas"
SCENARIO_3 = f"world-eater factions=demons,dvergar; from scenario-3 {WINNERS}"
SCENARIO_4 = f"world-eater factions=demons,dvergar; from scenario-4 {WINNERS}"
FINALE = f"{SCENARIO_4}; won seat=demons; ready; ready"
HEART_ACTS = f"{FINALE}; next-turn"
NEW_BEGINNING = f"{SCENARIO_4} piece.map.demons=2"


def marked(story, *marks):
    """The state after a story and then some marks, such as `track.demons.vp by=1`."""
    pack, state = scene(story).scope.pack, played(story).state
    for mark in marks:
        state = make_mark(pack, state, parse_move(mark.split())).state
    return state


def counters(story, state=None):
    """The key and number of each counter on the two sides' closed cards."""
    return {fact.key: fact.number for seat in scene(story, state).seats for fact in seat.front}


def steps(story, state=None):
    return words(story, "turn", state=state)


def topics(story):
    return {topic for section in scene(story).notes for topic in section.topics}


@pytest.mark.parametrize("attack", ["attack location=8", "attack location=4"])
def test_an_attacks_reason_does_not_cite_the_whole_map(attack):
    [reading] = played(f"{SCENARIO_3}; {attack}; pass").readings
    assert reading.tested == []


def test_a_sacrificed_hero_counts_in_scenario_1_alone():
    assert "Tap here if **Roe** is killed or Sacrificed" in steps(SCENARIO_1)
    assert "Tap here if **Roe** is killed" in steps(f"{SCENARIO_1}; won seat=demons")


def test_an_artifact_that_nobody_marked_is_not_said_to_be_anywhere():
    [card] = [panel for panel in scene(SCENARIO_4).cards if panel.card == "artifact"]
    assert [fact.text for fact in card.facts] == ["Not marked"]
    assert "Where the artifact is" in [space.label for space in scene(SCENARIO_4).spaces]


@pytest.mark.parametrize(
    "rule",
    [
        "a model in contact with the Crash Place, you may roll the Red die in your Passive turn",
        "Wounds the carrier in a Combat sequence",
        "If the carrier is killed outside a Combat sequence",
    ],
)
def test_the_steps_give_every_way_to_take_an_artifact_that_nobody_marked(rule):
    assert rule in " ".join(steps(SCENARIO_4))


@pytest.mark.parametrize(
    "story", [SCENARIO_1, SCENARIO_4, f"{SCENARIO_4}; won seat=demons; ready; ready"]
)
def test_each_timed_battles_set_up_starts_the_time_marker(story):
    sections = [section for section in scene(story).notes if section.style == "setup"]
    assert any("Time Marker" in line.text for section in sections for line in section.lines)


def test_the_cards_of_the_fielded_cavalry_are_linked_once_it_has_joined():
    fielded = {"cavalry", "cavalry-succubus", "cavalry-drillers"}
    before = topics(f"{SCENARIO_4}; next-turn")
    assert not before & fielded
    assert topics(f"{SCENARIO_4}; next-turn; next-turn") - before == fielded
    assert fielded <= topics(f"{SCENARIO_4}; won seat=demons")


@pytest.mark.parametrize(("spent_in", "recalled_in"), [(1, [2]), (2, [2, 4]), (3, [4])])
def test_a_block_is_recalled_until_the_hearts_next_activation(spent_in, recalled_in):
    spent = FINALE + "; next-turn" * (spent_in - 1) + "; spend sticker=W17"
    turns = {turn: spent + "; next-turn" * (turn - spent_in) for turn in range(spent_in, 8)}
    recalled = [turn for turn, story in turns.items() if "unless it is blocked" in steps(story)[0]]
    assert recalled == recalled_in


def test_the_heart_attacks_the_closest_model_in_even_turns_only():
    rule = "moves into contact with the closest model of either side, and starts a Combat"
    assert rule in steps(HEART_ACTS)[0]
    assert rule not in " ".join(steps(FINALE))


@pytest.mark.parametrize(("endurance", "is_killed"), [(0, True), (1, False)])
def test_the_first_part_kills_a_heart_that_has_no_endurance(endurance, is_killed):
    state = marked(HEART_ACTS, f"track.heart-endurance to={endurance}")
    spent = step(scene(HEART_ACTS).scope.pack, state, parse_move(["spend", "sticker=W17"]))
    assert ("this Wound kills it" in spent.readings[0].text) == is_killed
    assert ("Activate the **Heart**" not in steps(HEART_ACTS, spent.state)[0]) == is_killed


def test_the_hearts_death_ends_the_battle_only_under_script_46():
    stickers = "sticker.dvergar.W18=1 sticker.dvergar.W19=1 sticker.dvergar.W20=1"
    story = f"world-eater factions=demons,dvergar; from scenario-5 {WINNERS} {stickers}"
    story += "; ready; ready"
    gone = {"value.heart-gone": True}

    def warnings(story, state=None):
        return [note.text for note in scene(story, state).notes if note.style == "warning"]

    assert warnings(story, gone)[0].startswith("**The battle is over**")
    assert steps(story, gone) == []
    assert warnings(story) == warnings(FINALE, gone) == []


def test_the_anathemas_charge_token_comes_with_its_ruling():
    story = f"world-eater factions=demons,faceless; from scenario-5 {WINNERS}"
    assert "R36" in [ruling.id for ruling in rulings(scene(story).scope)]
    assert "R36" not in [ruling.id for ruling in rulings(scene(FINALE).scope)]


def test_no_starting_victory_points_are_made_up():
    assert counters(NEW_BEGINNING) == {"track.demons.vp": None, "track.dvergar.vp": None}
    assert "Gain 1 Victory Point as each battle begins." in " ".join(words(NEW_BEGINNING, "setup"))


def test_the_side_that_is_behind_moves_the_heart_after_points_were_spent():
    starts = ["track.demons.vp to=6", "track.dvergar.vp to=6"]
    changes = ["track.demons.vp by=-2", "track.demons.vp by=2", "track.dvergar.vp by=1"]
    assert "The **Demons** settle" in steps(HEART_ACTS, marked(HEART_ACTS, *starts, *changes))[0]


@pytest.mark.parametrize("mark", ["track.dvergar.vp to=6", "track.dvergar.victory-points by=1"])
def test_nobody_is_named_to_move_the_heart_unless_both_sides_points_are_known(mark):
    assert "The side with fewer Victory Points" in steps(HEART_ACTS, marked(HEART_ACTS, mark))[0]


def test_victory_points_from_an_old_journal_replay_to_the_same_numbers_and_are_shown():
    demons, dvergar = "track.demons.victory-points", "track.dvergar.victory-points"
    state = marked(NEW_BEGINNING, f"{demons} by=2", f"{dvergar} by=1", f"{dvergar} by=-3")
    assert counters(NEW_BEGINNING, state) == {demons: 3, dvergar: 0}
