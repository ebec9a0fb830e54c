"""A pack's `always`: what follows from facts given by hand, and what cannot be."""

import pytest

from scripts_engine import Refused
from scripts_engine.authoring import check_pack
from scripts_engine.saves import correct_facts, enter
from tests.engine.games import TWO_SEATS, Game, go, load

KEEP = """
tracks:
  gold: {label: Gold}
  debt: {label: Debt}
stickers: {K1: {label: Key}}
boards:
  keep: {label: Keep, places: [gate, hall], kinds: = seats}
parts: {two: {label: Two}}
stops: {ford: {at: two}}
scripts: {cross: [add: gold, goto: ford]}
entries:
  ford: {label: The ford, carries: [gold, debt, keep], script: cross}
always:
  - if: given == ['piece.keep.red']
    each: place
    in: = places('keep', 'red')
    do: [{take: '= seats[1]', board: keep, place: = place}]
  - require: len(kinds('keep', 'gate')) <= 1
    else: One side holds the gate.
  - if: gold >= 3
    stick: K1
  - require: debt <= gold
    else: Nobody lends that much.
"""


@pytest.fixture
def game():
    return Game(KEEP, TWO_SEATS, go())


def correct(game, key, *typed):
    game.keep(correct_facts(game.pack, game.state, {key: list(typed)}))


def test_what_follows_is_part_of_the_correction(game):
    correct(game, "track.gold", "3")
    assert {key: change.after for key, change in game.last.changes.items()} == {
        "track.gold": 3,
        "sticker.K1": 1,
    }


def test_given_tells_which_side_gives_way(game):
    correct(game, "piece.keep.blue", "gate", "hall")
    correct(game, "piece.keep.red", "gate")
    assert (game["piece.keep.red"], game["piece.keep.blue"]) == (["gate"], ["hall"])


def test_a_correction_that_breaks_a_rule_is_refused_in_the_packs_words(game):
    with pytest.raises(Refused, match="Nobody lends that much"):
        correct(game, "track.debt", "1")


def test_a_save_that_already_breaks_a_rule_can_be_mended_in_steps(game):
    game.state["track.debt"] = 2
    correct(game, "track.gold", "1")
    correct(game, "track.debt", "1")
    with pytest.raises(Refused):
        correct(game, "track.debt", "2")


def test_a_start_from_paper_is_settled_once_it_has_come_to_its_stop(game):
    state = enter(game.pack, "ford", {}, {"track.gold": ["2"], "track.debt": ["3"]}).state
    assert (state["track.gold"], state["sticker.K1"]) == (3, 1)


def test_a_start_from_paper_gives_every_key_so_nothing_gives_way(game):
    paper = {"piece.keep.red": ["gate"], "piece.keep.blue": ["gate"]}
    with pytest.raises(Refused, match="One side holds the gate"):
        enter(game.pack, "ford", {}, paper)


def test_a_move_does_not_run_it():
    game = Game(KEEP, TWO_SEATS, go("[{add: gold, by: 3}]")).play()
    assert not game["sticker.K1"]


@pytest.mark.parametrize(
    ("do", "problem"),
    [
        ("[add: debt]", "Play breaks this rule: Nobody lends that much."),
        ("[{add: gold, by: 3}]", "`always` would change `sticker.K1`"),
    ],
)
def test_the_checker_finds_a_rule_that_play_does_not_keep(tmp_path, do, problem):
    found = check_pack(load(KEEP, TWO_SEATS, go(do)), tmp_path, {}, moves=5)
    assert any(problem in str(fault) for fault in found.faults)
