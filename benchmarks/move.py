"""A move with a phone's page, against a bare view that sends the same bytes ready-made."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks import book, games, samples
from benchmarks.devices import Device, Reply, WrongAnswer
from benchmarks.results import Result, against, ratio
from benchmarks.servers import server, signed_in
from benchmarks.tables import Table
from benchmarks.timing import medians
from scripts_engine import Move

LIMIT = 3.5


def run(quick: bool) -> Iterator[Result]:
    rounds = 3 if quick else 60
    with server(floors=True) as running:
        gm = signed_in(running)
        for name, game in games.heavy_games().items():
            tap = partial(Table.of(gm, game.first(-1)).tap, game.moves[-1])
            yield ratio(f"A move in {name}", *beside_the_floor(gm, tap, rounds), LIMIT, "the floor")
        late = book.in_play(gm, scenarios=100, sections=200, done=9 if quick else 90)
        seconds = beside_the_floor(gm, partial(late.tap, book.WIN), rounds)
        yield ratio("A move in an own game of 100 scenarios", *seconds, LIMIT, "the floor")
        tap = partial(Table.imported(gm, samples.settlement()).tap, Move("end-battle"))
        figure = against(*beside_the_floor(gm, tap, rounds))
        yield Result("A move in any-game, on a sheet of 40 characters", "", figure)


def beside_the_floor(gm: Device, tap: Callable[[], Reply], rounds: int) -> tuple[float, float]:
    """The seconds that a tap takes, and those that the floor takes to give the same answer."""
    answer = tap().text
    gm.post("/floor/keep/", {"answer": answer}, expect=200)
    floor = partial(gm.post, "/floor/", {}, by_script=True, expect=200)
    if floor().text != answer:
        raise WrongAnswer("The floor's answer is not the tap's.")
    real, bare = medians(lambda: tap().seconds, lambda: floor().seconds, rounds=rounds)
    return real, bare
