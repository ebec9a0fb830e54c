"""What World Eater says, where a walkthrough can check only what it does."""

import pytest

from tests.packs.stories import played, scene, words

WINNERS = "sticker.demons.S1=1 sticker.demons.S2=1"
SCENARIO_1 = "world-eater factions=demons,dvergar; choose option=fortify; choose option=gas"
SCENARIO_3 = f"world-eater factions=demons,dvergar; from scenario-3 {WINNERS}"
SCENARIO_4 = f"world-eater factions=demons,dvergar; from scenario-4 {WINNERS}"


def steps(story):
    return words(story, "turn")


def topics(story):
    return {topic for section in scene(story).notes for topic in section.topics}


@pytest.mark.parametrize("attack", ["attack location=8", "attack location=4"])
def test_an_attacks_reason_does_not_cite_the_whole_map(attack):
    [reading] = played(f"{SCENARIO_3}; {attack}; pass").readings
    assert reading.tested == []


def test_a_sacrificed_hero_counts_in_scenario_1_alone():
    assert "If **Roe** is lost Killed, or Sacrificed." in steps(SCENARIO_1)
    assert "If **Roe** is killed" in steps(f"{SCENARIO_1}; won seat=demons")


def test_an_artifact_that_nobody_marked_is_not_said_to_be_anywhere():
    [card] = [panel for panel in scene(SCENARIO_4).cards if panel.card == "artifact"]
    assert [fact.text for fact in card.facts] == ["Not marked"]
    assert "Where the artifact is" in [space.label for space in scene(SCENARIO_4).spaces]
    assert "Passive roll of 4+, or Wound its carrier." in " ".join(steps(SCENARIO_4))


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


def test_the_hearts_step_recalls_a_block_for_one_activation():
    finale = f"{SCENARIO_4}; won seat=demons; ready; ready"
    stopped = f"{finale}; next-turn; spend sticker=W17"
    assert steps(finale)[0] == "**Each side** takes a turn"
    assert steps(stopped)[0].startswith("The **Heart** acts, unless blocked")
    assert steps(f"{stopped}; next-turn; next-turn")[0].startswith("The **Heart** acts first")
