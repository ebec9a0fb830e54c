"""A game that is carried off at any move, by file or by save code, goes on the same."""

import json
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.catalogue import library
from campaigns.saves.position import Position
from scripts_engine.authoring import RandomPlayer
from scripts_engine.play import report
from tests.sweeps import sweep
from tests.table import GAMES, seats_by_name
from tests.web.files import begin, exported, from_code, from_file, make, save_code

LENGTH = 30


def by_place(answer, seats):
    """A seat that joins has an id of its own in each campaign, so it goes by its place."""
    places = {seat: f"seat {place}" for place, seat in enumerate(seats)}
    written = re.sub(
        r"[\w-]+", lambda word: places.get(word[0], word[0]), json.dumps(answer, ensure_ascii=False)
    )
    return json.loads(written)


@pytest.mark.parametrize("game", sweep(GAMES, quick=["darkness", "arena-match", "last-stand"]))
@settings(max_examples=3)
@given(seed=st.integers(0, 10**6))
def test_the_rest_of_the_game_goes_the_same(gm, other_gm, game, seed):
    pack, rng = library.find(game).pack, Random(seed)
    moves, outcomes = zip(*seats_by_name(RandomPlayer(pack, rng).game(LENGTH)), strict=True)
    cut = rng.randrange(len(moves))

    def stands_after(table, n):
        found = table.state
        expected = report(pack, outcomes[n].state, outcomes[n].read)
        # A save code has no journal, so nothing has been read in it yet.
        unknown = {"read": []} if table is by_code and n == cut else {}
        seats = Position.load(table.campaign).state["seats"]
        expected |= unknown | {"revision": found["revision"]}
        assert by_place(found, seats) == by_place(expected, outcomes[n].state["seats"])

    original = begin(gm, game, moves[0])
    for move in moves[1 : cut + 1]:
        make(original, move)
    by_file = from_file(other_gm, exported(original))
    by_code = from_code(other_gm, save_code(original))
    assert exported(by_file) == exported(original)

    for table in (by_file, by_code):
        stands_after(table, cut)
        for n in range(cut + 1, len(moves)):
            make(table, moves[n])
            stands_after(table, n)
    for n in reversed(range(len(moves) - 1)):
        stands_after(by_file.play("undo"), n)
