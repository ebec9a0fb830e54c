"""A move and a mark with a group's own book of 3,000, against the same with a book of 10."""

import json
from collections.abc import Iterator

from benchmarks.devices import Device
from benchmarks.results import Result, ratio
from benchmarks.servers import server, signed_in
from benchmarks.tables import Counter, Table
from benchmarks.timing import medians
from scripts_engine import Move

MOVE_LIMIT = 2
MARK_LIMIT = 1.2
WIN = Move("finish", {"outcome": ["Won"]})


def run(quick: bool) -> Iterator[Result]:
    rounds = 10 if quick else 60
    with server() as one, server() as other:
        large = in_play(signed_in(one), scenarios=150, sections=2_850, done=100)
        small = in_play(signed_in(other), scenarios=5, sections=5, done=2)
        floor = "its cost with a book of 10"
        moves = medians(
            lambda: large.tap(WIN).seconds, lambda: small.tap(WIN).seconds, rounds=rounds
        )
        what = "Ending a scenario, with its page, in a book of 3,000 with 100 done"
        yield ratio(what, moves[0], moves[1], MOVE_LIMIT, floor)
        big, little = Counter(large), Counter(small)
        marks = medians(lambda: big.tap().seconds, lambda: little.tap().seconds, rounds=rounds)
        yield ratio("A mark in that campaign", marks[0], marks[1], MARK_LIMIT, floor)


def in_play(gm: Device, *, scenarios: int, sections: int, done: int) -> Table:
    table = Table.imported(gm, _game_file(scenarios, sections))
    for number in range(1, done + 1):
        table.play(Move("play", {"scenario": [str(number)]}), WIN)
    return table.play(Move("play", {"scenario": [str(done + 1)]}))


def _game_file(scenarios: int, sections: int) -> bytes:
    """Each scenario unlocks the next, and each section has an If."""
    gain = {"add": "gold", "by": 10}
    branch = {"if": {"all": [{"field": "gold", "at_least": 10}]}, "then": [gain]}
    game = {
        "format": "loremark-layout",
        "version": 2,
        "fields": [{"id": name, "label": name, "kind": "counter"} for name in ("gold", "week")],
        "after_scenario": [{"add": "week", "by": 1}],
        "scenarios": [
            {
                "number": str(number),
                "title": f"Road {number}",
                "unlocked": number == 1,
                "outcomes": [
                    {"label": "Won", "do": [gain, {"unlock": str(number % scenarios + 1)}]}
                ],
            }
            for number in range(1, scenarios + 1)
        ],
        "sections": [
            {"number": str(number), "outcomes": [{"do": [branch]}]} for number in range(sections)
        ],
    }
    return json.dumps(game).encode()
