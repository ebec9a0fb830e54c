"""Corrections and starts from paper in the shipped games: what follows, and what is refused."""

from random import Random

import pytest

from campaigns.catalogue import library
from scripts_engine import Refused
from scripts_engine.authoring import RandomPlayer
from scripts_engine.effects import Run
from scripts_engine.expressions import Scope
from scripts_engine.saves import apply_always_rules, correct_facts, correctable, fact_question
from scripts_engine.state import differences
from tests.packs.stories import played, scene

DARKNESS = "darkness faction=reborn nightfall-end=10"
EATER = "world-eater factions=demons,chapter"
HEROES = "world-eater factions=dvergar,faceless"
ALLIANCE = "deadly-alliance explorers=a,b,c,d,e trusting-at=7"
STAR = "dark-star heroes=a,b act-rounds=2"
WINNERS = "sticker.chapter.S1=1 sticker.chapter.S2=1"
HERO_WINNERS = "sticker.dvergar.S1=1 sticker.dvergar.S2=1"
UNDER_WAY = f"from scenario-3-under-way {WINNERS} piece.map.chapter=1"
MID_MAP = f"{UNDER_WAY} piece.map.demons=9,7 track.time=2"
ON_THE_MAP = f"{EATER}; from scenario-3 {WINNERS}"
FACELESS = "darkness faction=faceless nightfall-end=10"


FOLLOWS = [
    (
        f"{DARKNESS}; from scenario-3-under-way sticker.D01-C=1 track.conquest=1",
        {"stop": "conquest-3", "track.conquest": 1, "sticker.D01-C": 1},
    ),
    (
        f"{DARKNESS}; from scenario-3-under-way sticker.D01-B=1",
        {"stop": "battle-3", "track.conquest": 0, "sticker.D13": 1},
    ),
    (f"{DARKNESS}; from scenario-4 sticker.D01-E=1", {"value.gateway-crystals": True}),
    (f"{DARKNESS} legacy=A29; from scenario-4 sticker.D01-E=1", {"value.gateway-crystals": False}),
    (f"{DARKNESS}; from scenario-4 sticker.D01-B=1", {"sticker.D13": 1, "track.conquest": 3}),
    (f"{DARKNESS}; from scenario-4 sticker.D13=1", {"cancelled.D01-B": 1}),
    (f"{DARKNESS}; from scenario-5 sticker.D01-F=1", {"sticker.D18": 1, "sticker.D19": 1}),
    (f"{DARKNESS}; from scenario-5 sticker.D15=1", {"sticker.D01-J": 1, "at": "scenario-5b"}),
    (f"{DARKNESS}; from scenario-2 sticker.D06=1", {"sticker.D10": 1, "stop": "battle-2"}),
    (f"{FACELESS}; from scenario-4 sticker.D20=1", {"cancelled.D07": 1, "sticker.D10": 1}),
    (
        f"{FACELESS}; from scenario-4 sticker.D20=1; correct sticker.D20=0",
        {"sticker.D07": 1, "cancelled.D07": 0},
    ),
    (f"{DARKNESS}; from scenario-4 sticker.D01-B=1; correct sticker.B20=1", {"sticker.D13": 0}),
    (
        f"{DARKNESS}; won; prepare; correct value.faction=demons",
        {"sticker.D06": 0, "sticker.D04": 3},
    ),
    (f"{DARKNESS}; won; prepare; correct sticker.D10=0", {"sticker.D06": 0}),
    (f"{DARKNESS}; correct value.symbol=destroyed", {"sticker.D03": 1}),
    (
        f"{DARKNESS}; from scenario-4; correct sticker.D01-A=1; correct value.marked-a=shadow",
        {"value.marked-a": "shadow"},
    ),
    (
        f"{EATER}; {UNDER_WAY} piece.map.demons=9,7 track.time=3 "
        "sticker.W02=1 track.chapter.military-power=5",
        {
            "track.chapter.military-power": 5,
            "track.time": 3,
            "to-act": "demons",
            "piece.map.demons": [7, 9],
            "piece.map.neutral": [2, 4, 6],
        },
    ),
    (
        f"{EATER}; {MID_MAP} value.whose-turn=chapter value.demons.target=3; pass",
        {"piece.map.demons": [3, 7, 9], "track.demons.military-power": 4, "track.time": 3},
    ),
    (f"{EATER}; {MID_MAP} value.whose-turn=neither value.chapter.target=7", {"stop": "map-battle"}),
    (
        f"{ON_THE_MAP}; correct piece.map.demons=1,7,9",
        {"piece.map.chapter": [], "piece.map.neutral": [2, 4, 6]},
    ),
    (
        f"{ON_THE_MAP}; correct piece.map.demons=7,9; correct piece.map.demons=9",
        {"piece.map.neutral": [2, 4, 6, 7]},
    ),
    (
        f"{ON_THE_MAP}; correct sticker.demons.S2=1",
        {"sticker.chapter.S2": 0, "sticker.chapter.W17": 0, "sticker.demons.W17": 1},
    ),
    (
        f"{EATER}; from scenario-5 {WINNERS} sticker.chapter.W18=1",
        {"sticker.chapter.W17": 1, "value.chapter.has-objective": True},
    ),
    (
        f"{EATER}; from scenario-5 {WINNERS} sticker.chapter.W18=1; correct sticker.demons.W18=1",
        {"sticker.chapter.W18": 0, "value.chapter.has-objective": False},
    ),
    (f"{EATER}; from scenario-5 {WINNERS} sticker.demons.W07=1", {"cancelled.demons.W07": 1}),
    (
        f"{ON_THE_MAP}; correct sticker.W01=1; correct sticker.W06=1",
        {"sticker.demons.W13": 1},
    ),
    (
        f"{HEROES}; from scenario-5 {HERO_WINNERS} sticker.dvergar.W20=1 sticker.faceless.W15=1",
        {"cancelled.dvergar.W16": 1, "sticker.dvergar.W10": 1, "cancelled.faceless.W12": 1},
    ),
    (
        f"{HEROES}; from scenario-5 {HERO_WINNERS} sticker.dvergar.W20=1;"
        "correct sticker.dvergar.W20=0",
        {"sticker.dvergar.W16": 1, "sticker.dvergar.W23": 1},
    ),
    (
        f"{HEROES}; from scenario-3 {HERO_WINNERS} sticker.faceless.W12=1;"
        "correct sticker.faceless.W15=1",
        {"sticker.faceless.W12": 0, "cancelled.faceless.W12": 1},
    ),
    (
        f"{ALLIANCE}; from precipice track.databank=1 piece.relics.lupina-weld=a;"
        "correct piece.relics.lupina-weld=",
        {"piece.relics.lupina-weld": ["undiscovered"]},
    ),
    (
        f"{ALLIANCE}; launch to=shadowed-halls party=a,b,c,d; correct value.e.status=standing;"
        "correct value.a.status=precipice",
        {"value.a.status": "precipice", "value.e.status": "standing"},
    ),
    (
        f"{STAR}; from final-combat; won seat=a; correct value.b.eliminated=no",
        {"value.a.eliminated": True},
    ),
    ("time-twist; correct value.fate-deck=1; correct value.fate=2", {"value.fate": 2}),
]

REFUSED = [
    (f"{DARKNESS}; correct track.nightfall=10", "already over"),
    (f"{DARKNESS}; correct sticker.D14=1", "before Scenario 4"),
    (f"{DARKNESS}; won; correct sticker.D05=1", "their own paragraph"),
    (f"{DARKNESS}; won; correct sticker.D02=0 cancelled.D02=1", "never cancelled"),
    (f"{DARKNESS}; from scenario-3 sticker.D05=1", "their own paragraph"),
    (f"{DARKNESS}; from scenario-4 sticker.D20=1", "cannot have D20"),
    (f"{DARKNESS}; from scenario-4 sticker.D01-A=1", "marked for area A"),
    (f"{DARKNESS}; from scenario-4 sticker.D01-B=1; correct sticker.D13=0", "Edit D01-B or B20"),
    (f"{DARKNESS}; from scenario-3; correct track.conquest=0", "Undo the move"),
    (f"{DARKNESS} legacy=B20; from scenario-4 sticker.D13=1", "without B20"),
    (f"{DARKNESS} legacy=C32; from scenario-5 sticker.D15=1 sticker.D16=1", "cannot both"),
    (f"{DARKNESS} legacy=C32; from scenario-5 sticker.D18=1", "without C32"),
    (f"{EATER}; {MID_MAP} piece.map.chapter=9", "Only one side can hold Demons camp"),
    (f"{DARKNESS}; from scenario-3-under-way track.conquest=50", "cannot have 50 in hand"),
    (f"{DARKNESS}; from scenario-3-under-way track.conquest=3", "dealt 2 Conquest stickers"),
    (f"{DARKNESS}; from scenario-4; correct track.conquest=50", "has 10 areas"),
    (f"{EATER}; {UNDER_WAY} piece.map.demons=9,2,3,4,5", "cannot hold that many locations"),
    (f"{EATER}; {UNDER_WAY} piece.map.demons=9,2 value.whose-turn=neither", "after 0 finished"),
    (f"{EATER}; {UNDER_WAY}", "is the home of the Demons"),
    (f"{EATER}; from scenario-4 {WINNERS} piece.map.demons=2,3,4,5,6", "after 4 finished"),
    (f"{EATER}; {UNDER_WAY} piece.map.demons=9 track.time=5", "four turns"),
    (f"{EATER}; {MID_MAP} value.demons.target=3", "whose turn"),
    (f"{EATER}; {MID_MAP} value.whose-turn=neither value.demons.target=7", "that they hold"),
    (f"{EATER}; from scenario-2", "Give S1 to one Faction"),
    (f"{ON_THE_MAP} sticker.demons.W17=1", "cannot have W17"),
    (f"{ON_THE_MAP} sticker.demons.W18=1 sticker.chapter.W18=1", "Only one side"),
    (f"{ON_THE_MAP}; correct sticker.chapter.S1=0", "Give S1 to one Faction"),
    (
        f"{HEROES}; from scenario-3 {HERO_WINNERS} sticker.faceless.W12=1 sticker.faceless.W15=1",
        "W15 covers W12",
    ),
    (
        f"{HEROES}; from scenario-5 {HERO_WINNERS} sticker.dvergar.W16=1 sticker.dvergar.W20=1",
        "W20 takes the place of W16",
    ),
    (f"{ALLIANCE}; correct track.databank=1; correct piece.relics.lupina-weld=a,b", "one place"),
    (f"{ALLIANCE}; correct piece.relics.lupina-weld=a", "Edit the Databank first"),
    (f"{ALLIANCE}; correct value.a.status=dead; correct value.b.status=dead", "four living"),
    (
        f"{ALLIANCE}; from precipice track.databank=1 piece.relics.lupina-weld=a;"
        "correct value.a.status=dead",
        "cannot carry the Lupina Weld while dead",
    ),
    (f"{STAR}; correct track.a.corruption=9; correct track.b.corruption=7", "only 15"),
    (f"{STAR}; from final-combat; correct value.a.eliminated=yes", "would end the game"),
    ("time-twist; from quest-104 value.challenges=104", "up to Quest 103"),
    ("time-twist; from quest-104; correct value.challenges=104", "up to Quest 103"),
    ("time-twist; from quest-107; correct track.ebitan-xp=55", "in steps of 10"),
]


@pytest.mark.parametrize(("story", "facts"), FOLLOWS)
def test_what_follows_is_worked_out(story, facts):
    state = played(story).state
    assert {key: state.get(key) for key in facts} == facts


@pytest.mark.parametrize(("story", "reason"), REFUSED)
def test_the_impossible_is_refused(story, reason):
    played(story.rpartition(";")[0])
    with pytest.raises(Refused, match=reason):
        played(story)


def test_the_opening_already_counts_what_follows():
    notes = scene(f"{DARKNESS}; from scenario-5 sticker.D01-E=1").notes
    assert any("**2 extra Crystals**" in line.text for note in notes for line in note.lines)


def any_answer(question, rng):
    values = [option.value for option in question.options]
    if question.kind == "number":
        return [str(rng.randint(question.low, min(question.high, question.low + 6)))]
    if question.kind == "some-of":
        return rng.sample(values, rng.randint(0, min(3, len(values))))
    return [rng.choice(values)] if values else []


@pytest.mark.parametrize(
    "game", ["darkness", "world-eater", "time-twist", "deadly-alliance", "dark-star"]
)
def test_any_run_of_corrections_leaves_a_state_that_keeps_every_rule(game):
    pack, rng = library.find(game).pack, Random(game)
    player = RandomPlayer(pack, rng)
    states = [outcome.state for _ in range(3) for _, outcome in player.game(60)]
    accepted = 0
    for state in rng.sample(states, 10):
        for _ in range(12):
            scope = Scope(pack, state)
            key = rng.choice(correctable(scope))
            answer = any_answer(fact_question(scope, key), rng)
            try:
                state = correct_facts(pack, state, {key: answer}).state
            except Refused:
                continue
            accepted += 1
            apply_always_rules(run := Run(pack, state), [])
            assert differences(state, run.state) == {}, key
    assert accepted > 5


def test_a_far_end_that_a_loss_took_is_offered_back():
    lost = "time-twist; pull-lever; move board=vault kind=wall square=F-7 to=F-7 far=F-9; lost"

    def offers(story):
        lines = [line for note in scene(story).notes for line in note.lines]
        return [offer for line in lines for offer in line.buttons if offer.move == "move"]

    [offer] = offers(lost)
    put_back = " ".join(f"{name}={answer}" for name, answer in offer.settled)
    assert played(f"{lost}; move {put_back}").state["piece.vault.wall"] == ["F-7:F-9", "K-7"]
    assert offers(f"{lost}; move {put_back}") == []
