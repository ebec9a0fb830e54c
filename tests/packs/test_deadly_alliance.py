"""What Deadly Alliance says, where a walkthrough can check only what it does."""

import pytest

from scripts_engine import Refused
from tests.packs.stories import played, scene

QUEST = "deadly-alliance explorers=Janus,Pious,Amallyn,Dahyak,Espern trusting-at=7"
PARTY = "party=janus,pious,amallyn,dahyak"
COMBAT = f"{QUEST}; launch to=shadowed-halls {PARTY}; draw-combat shading=none"
THREE_RELICS = (
    "track.databank=3 piece.relics.corpex-aperture=janus "
    "piece.relics.mandragoran-orbis=janus piece.relics.lupina-weld=pious"
)


def route(combats, challenges):
    return (
        "draw-combat shading=none; won; " * combats + "draw-challenge; end-challenge; " * challenges
    )


DEEPS = f"{QUEST}; launch to=crawling-deeps {PARTY}; {route(3, 2)} enter"
MORASS = f"{QUEST}; launch to=shifting-morass {PARTY}; {route(3, 3)} enter"
HALLS = f"{QUEST}; launch to=shadowed-halls {PARTY}; {route(2, 2)} enter"
WITH_THE_RELIC = f"{DEEPS}; reveal marker=objective; give relic=corpex-aperture seat=janus"
SHARDCELL = (
    f"{QUEST}; from precipice {THREE_RELICS}; launch {PARTY}; {route(0, 7)} enter shading=none"
)


def titles(story):
    return [reading.title for reading in played(story).readings]


@pytest.mark.parametrize(
    "story",
    [
        f"{COMBAT}; lost",
        f"{COMBAT}; shardquake roll=19; shards roll=1,6,6,6",
        f"{DEEPS}; reveal marker=1; reveal marker=2; reveal marker=3; reveal marker=4",
        f"{WITH_THE_RELIC}; won",
        f"{WITH_THE_RELIC}; drop relic=corpex-aperture; escape",
    ],
    ids=["lost", "shards", "markers", "conquered", "relic left"],
)
def test_a_reason_does_not_cite_every_relic_marker_or_explorer(story):
    readings = played(story).readings
    cited = [tested.key for reading in readings for tested in reading.tested]
    assert readings
    assert [key for key in cited if key.startswith("piece.") or key.endswith(".status")] == []


def test_those_left_at_precipice_fold_away_until_the_party_is_home():
    assert [panel.seat for panel in scene(COMBAT).seats if panel.folded] == ["espern"]
    home = scene(f"{COMBAT}; down seat=janus; won; recovery dead=janus")
    assert [panel.seat for panel in home.seats if panel.folded] == ["janus"]


@pytest.mark.parametrize(
    ("rolls", "title"),
    [
        ("10", "The pillars hit nobody"),
        ("11", "Pillars fall in the 1st chamber"),
        ("10,11,1,20", "Pillars fall in the 2nd and 4th chambers"),
    ],
)
def test_pillars_fall_on_11_or_more(rolls, title):
    assert titles(f"{COMBAT}; shardquake roll=8; pillars roll={rolls}") == [title]


def test_shards_hit_those_standing_who_roll_5_or_less():
    outcome = played(f"{COMBAT}; down seat=pious; shardquake roll=19; shards roll=6,5,1")
    assert outcome.todo == ["Give Amallyn and Dahyak **1 grievous wound** each."]


def test_a_second_scourge_moves_the_first():
    outcome = played(f"{DEEPS}; malice seat=janus roll=1; malice seat=janus roll=5")
    assert outcome.todo == ["Move **Janus's scourge marker** to the chamber that they are in."]
    assert "2 wounds" in outcome.readings[0].text


def test_scourge_wounds_are_recalled_after_a_roll_that_named_nobody():
    outcome = played(f"{DEEPS}; malice roll=1; malice seat=janus roll=20")
    assert "2 wounds" in outcome.readings[0].text


@pytest.mark.parametrize(
    ("story", "words"),
    [
        (DEEPS, "2 wounds, or 1 damage to a hostile"),
        (HALLS, "Reinforcement rolls halve, rounding up"),
        (f"{HALLS}; reveal marker=4", "past 3 have cover"),
        (f"{MORASS}; reveal marker=4", "Geomantic Lure"),
        (f"{MORASS}; reveal marker=4", "halve group 1's reinforcement rolls"),
        (f"{COMBAT}; adjust-trust by=2", "Trust is full"),
    ],
    ids=["scourge", "hunters", "gloom", "lure", "minions", "full trust"],
)
def test_the_steps_hold_the_rules_in_force(story, words):
    [steps] = [note for note in scene(story).notes if note.style == "turn"]
    assert words in " ".join(f"{line.title} {line.text}" for line in steps.lines)


def test_winning_the_shardcell_warns_of_a_dropped_relic():
    def warning(story):
        [won] = [offer for offer in scene(story).offers if offer.move == "won"]
        return won.warning

    assert not warning(SHARDCELL)
    assert "Lupina Weld left lying" in warning(f"{SHARDCELL}; drop relic=lupina-weld")


def test_nobody_joins_under_the_archivists_name():
    with pytest.raises(Refused, match="this game needs"):
        played(f"{QUEST}; add-explorer name=ARCHIVIST")
