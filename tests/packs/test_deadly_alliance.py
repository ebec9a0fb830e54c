"""What Deadly Alliance says, where a walkthrough can check only what it does."""

import pytest

from scripts_engine import Refused
from scripts_engine.authoring import parse_move
from scripts_engine.play import make_mark
from tests.packs.stories import played, scene, words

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
        ("11", "Pillars fall in chamber 1"),
        ("10,11,1,20", "Pillars fall in chambers 2 and 4"),
    ],
)
def test_pillars_fall_on_11_or_more(rolls, title):
    assert titles(f"{COMBAT}; shardquake roll=8; pillars roll={rolls}") == [title]


def test_shards_hit_those_standing_who_roll_5_or_less():
    outcome = played(f"{COMBAT}; down seat=pious; shardquake roll=19; shards roll=6,5,1")
    assert outcome.todo == ["Give Amallyn and Dahyak **1 grievous wound** each."]


def test_shards_that_hit_a_carrier_recall_that_the_relic_may_drop():
    hit = played(f"{WITH_THE_RELIC}; shardquake roll=19; shards roll=1,6,6,6")
    missed = played(f"{WITH_THE_RELIC}; shardquake roll=19; shards roll=6,1,6,6")
    assert "holds the **Corpex Aperture**, they drop it" in " ".join(hit.todo)
    assert "Corpex Aperture" not in " ".join(missed.todo)


@pytest.mark.parametrize("story", [COMBAT, f"{COMBAT}; won; draw-challenge", DEEPS, SHARDCELL])
def test_every_fight_and_challenge_has_a_goal(story):
    assert words(story, "goals")


def test_a_second_scourge_moves_the_first():
    outcome = played(f"{DEEPS}; malice seat=janus roll=1; malice seat=janus roll=5")
    assert outcome.todo == ["Move **Janus's scourge marker** to the chamber that they are in."]
    assert "2 wounds" in outcome.readings[0].text


def test_scourge_wounds_are_recalled_after_a_roll_that_named_nobody():
    outcome = played(f"{DEEPS}; malice roll=1; malice seat=janus roll=20")
    assert "2 wounds" in outcome.readings[0].text


@pytest.mark.parametrize(
    ("story", "rule"),
    [
        (DEEPS, "own card has a scourge marker from an earlier round and their chamber has any"),
        (DEEPS, "The hostile suffers 1 damage if its chamber has any scourge marker."),
        (DEEPS, "Scourge markers never affect the Archivist."),
        (HALLS, "not within 2 hexes of another explorer, re-roll the failed attack rolls"),
        (HALLS, "The die cannot go below 1."),
        (
            f"{HALLS}; reveal marker=4",
            "Halve the result of every **reinforcement roll**, rounding up",
        ),
        (f"{HALLS}; reveal marker=4", "in cover if its attacker is more than 3 hexes away"),
        (MORASS, "Search (4+) action on a discovery marker"),
        (f"{MORASS}; reveal marker=4", "it must take this action"),
        (f"{MORASS}; reveal marker=4", "Halve the results of hostile group 1's"),
        (WITH_THE_RELIC, "Janus drops the relic if a wound or grievous wound counter goes on"),
        (COMBAT, "other explorers is in its line of sight, or no explorer is within 3 hexes"),
        (COMBAT, "Lose 2 trust when an explorer **inspires**"),
        (COMBAT, "If it is an archeotech card, you may give it"),
        (f"{COMBAT}; adjust-trust by=2", "Trust is at its maximum of 12"),
    ],
)
def test_the_steps_hold_the_rules_in_force(story, rule):
    assert rule in " ".join(words(story, "turn"))


def ticks(story, state=None):
    janus = scene(story, state).seats[0]
    return [fact.label for fact in janus.facts if fact.control == "tick"]


def test_an_explorer_can_be_ticked_as_inspired_only_by_the_move_that_costs_trust():
    inspired = f"{COMBAT}; cynicism cause=inspired seat=janus"
    assert ticks(COMBAT) == []
    assert ticks(inspired) == ["Inspired"]
    assert played(inspired).state["track.trust"] == 8


def test_an_inspired_tick_from_an_old_journal_replays_and_costs_nothing():
    marked = make_mark(
        scene(COMBAT).scope.pack,
        played(COMBAT).state,
        parse_move(["value.janus.inspired", "to=yes"]),
    )
    assert marked.state["track.trust"] == 10
    assert ticks(COMBAT, marked.state) == ["Inspired"]


def test_winning_the_shardcell_warns_of_a_dropped_relic():
    def warning(story):
        [won] = [offer for offer in scene(story).offers if offer.move == "won"]
        return won.warning

    assert not warning(SHARDCELL)
    assert "Lupina Weld on the battlefield" in warning(f"{SHARDCELL}; drop relic=lupina-weld")


def test_nobody_joins_under_the_archivists_name():
    with pytest.raises(Refused, match="this game needs"):
        played(f"{QUEST}; add-explorer name=ARCHIVIST")


def test_the_warning_of_a_shift_says_that_the_archivist_is_only_moved():
    notes = scene(f"{DEEPS}; shift").notes
    [warning] = [note for note in notes if "shift-ahead" in note.notes]
    assert "The Archivist is moved to the nearest empty hex instead" in warning.text
