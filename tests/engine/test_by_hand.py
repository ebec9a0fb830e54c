import pytest

from scripts_engine import Refused
from scripts_engine.expressions import Scope
from scripts_engine.saves import (
    check_playable,
    correct_facts,
    correctable,
    enter,
    fact_question,
    read_answer,
)
from tests.engine.games import TWO_SEATS, Game, fault, go

WORLD = """
tracks:
  gold: {label: Gold, start: 1, max: 5}
  wounds: {label: Wounds, per: seat, when: seat == 'red'}
  secret: {}
values:
  mood: {label: Mood, one_of: [calm, very-wild]}
  tools: {label: Tools, some_of: [rope, lamp]}
  awake: {label: Awake, start: true}
  rich: {label: Rich, is: gold > 3}
stickers: {K1: {label: Key}}
pieces: {wall: {label: Wall, long: true, total: 2}}
boards:
  yard: {label: Yard, grid: [A-1, C-3]}
  hold: {label: Hold, places: [fore, aft]}
parts: {two: {label: Two}}
stops: {ford: {at: two}}
scripts: {cross: [add: gold, goto: ford]}
entries:
  ford:
    label: The ford
    carries: [gold, K1]
    do: [{require: gold > 0, else: You needed gold to get here.}]
    script: cross
"""


@pytest.fixture(scope="module")
def game():
    return Game(WORLD, TWO_SEATS, go() + "  when: awake")


def test_only_stored_facts_that_show_can_be_corrected(game):
    assert correctable(game.scene.scope) == [
        *("track.gold", "track.red.wounds", "value.mood", "value.tools", "value.awake"),
        *("sticker.K1", "cancelled.K1", "piece.yard.wall", "piece.hold.wall"),
    ]


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("track.gold", [" 4 "], 4),
        ("track.red.wounds", ["2"], 2),
        ("value.mood", ["Very wild"], "very-wild"),
        ("value.tools", ["lamp", "LAMP"], ["lamp"]),
        ("cancelled.K1", ["3"], 3),
        ("piece.yard.wall", ["unplaced; c 1 to C3"], ["C-1:C-3", "unplaced"]),
        ("piece.yard.wall", ["?, c1 .. C-3"], ["C-1:C-3", "unplaced"]),
        ("piece.hold.wall", ["fore", "aft"], ["aft", "fore"]),
    ],
)
def test_a_correction_sets_one_fact_and_its_form_gives_it_back(game, key, typed, value):
    outcome = correct_facts(game.pack, game.state, {key: typed})
    assert {k: (c.after, c.source) for k, c in outcome.changes.items()} == {
        key: (value, "a correction")
    }
    scope = Scope(game.pack, outcome.state)
    assert read_answer(scope, key, fact_question(scope, key).answer) == value


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"track.gold": ["6"]}, "Gold: Enter a whole number from 0 to 5."),
        ({"track.gold": [""]}, "Gold: Enter a whole number from 0 to 5."),
        ({"track.gold": []}, "Gold: Enter a whole number from 0 to 5."),
        ({"sticker.K1": [" "], "cancelled.K1": ["1"]}, "K1: Enter a whole number from 0 to 1."),
        ({"track.gold": ["2", "3"]}, "Gold: Give only one answer."),
        ({"track.gold": ["1"]}, "That is what Loremark already has."),
        ({"value.mood": ["sad"]}, "Mood: “sad” is not a choice here."),
        ({"value.awake": ["no"]}, "That would leave the group with no move."),
        ({"sticker.K1": ["2"]}, "K1: Enter a whole number from 0 to 1."),
        ({"piece.yard.wall": ["a1, A-1"]}, "A-1 already has that piece: Wall."),
        ({"piece.yard.wall": ["a1,a2"], "piece.hold.wall": ["aft"]}, "The game has only 2 of"),
        *(({key: ["1"]}, "cannot be edited now") for key in ("track.secret", "value.rich", "stop")),
    ],
)
def test_a_bad_correction_is_refused(game, answers, message):
    with pytest.raises(Refused, match=message):
        correct_facts(game.pack, game.state, answers)


def test_a_list_keeps_its_duplicates_and_its_order_through_its_form(game):
    state = {**game.state, "value.tools": ["lamp", "rope", "lamp"]}
    question = fact_question(Scope(game.pack, state), "value.tools")
    boxes = [option.value for option in question.options]
    assert boxes == question.answer == ["lamp", "rope", "lamp"]
    outcome = correct_facts(game.pack, state, {"value.tools": ["lamp", "lamp"]})
    assert outcome.state["value.tools"] == ["lamp", "lamp"]


def test_a_move_that_would_store_what_is_not_allowed_is_the_packs_fault():
    game = Game(WORLD, go("[{set: mood, to: \"= 'angyr'\"}]"))
    assert "A move set `value.mood` to 'angyr'" in fault(game.play).problem


def test_a_save_that_holds_what_is_not_allowed_is_corrected_one_fact_at_a_time(game):
    state = {**game.state, "value.mood": "angyr", "track.secret": -4}
    for key, typed in (("track.gold", "3"), ("value.mood", "calm"), ("track.secret", "0")):
        state = correct_facts(game.pack, state, {key: [typed]}).state
    check_playable(game.pack, state)


def test_a_sticker_goes_by_its_code_until_it_is_met(game):
    assert fact_question(game.scene.scope, "sticker.K1").label == "K1"
    summary = correct_facts(game.pack, game.state, {"sticker.K1": ["1"]}).summary
    assert summary == "Corrected by hand: **Key (K1)**"


def test_a_game_starts_from_paper_with_what_it_carries(game):
    state = enter(game.pack, "ford", {}, {"track.gold": ["3"], "sticker.K1": ["1"]}).state
    assert (state["stop"], state["track.gold"], state["sticker.K1"]) == ("ford", 4, 1)


@pytest.mark.parametrize(
    ("entry", "facts", "message"),
    [
        ("camp", {}, "cannot be started there"),
        ("ford", {"value.mood": ["calm"]}, "does not carry over"),
        ("ford", {"track.gold": ["0"]}, "You needed gold"),
    ],
)
def test_a_paper_save_that_cannot_be_is_refused(game, entry, facts, message):
    with pytest.raises(Refused, match=message):
        enter(game.pack, entry, {}, facts)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("track.gold", wrong) for wrong in (6, -1, 1.0, True, "1", None, [])),
        *(("value.awake", wrong) for wrong in (1, "yes", {})),
        *(("piece.yard.wall", wrong) for wrong in (3, [[]], ["a1"], ["D-1"], ["A-1:Z-9"])),
        *(("seats", wrong) for wrong in (None, ["red", "red"], ["Red"], [[]])),
        ("piece.hold.wall", {"aft": 1}),
        ("value.tools", ["sword"]),
        ("track.pink.wounds", 0),
        ("sticker.K1", 2),
        ("name.red", "a\nb"),
        ("to-act", "pink"),
        ("stop", ["camp"]),
    ],
)
def test_a_state_outside_the_declarations_is_not_playable(game, key, value):
    check_playable(game.pack, game.state)
    with pytest.raises(Refused):
        check_playable(game.pack, {**game.state, key: value})
