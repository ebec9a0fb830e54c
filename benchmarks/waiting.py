"""What a long journal costs others: a tap at another table during long work, and an ending."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from benchmarks import files, games
from benchmarks.results import Result, duration, ratio
from benchmarks.servers import server, signed_in
from benchmarks.tables import Table
from benchmarks.timing import medians
from scripts_engine import Move

WAIT_SECONDS = 1
LIMIT = 1.2
SHORT_JOURNAL = 200  # a full page of the story map


def run(quick: bool) -> Iterator[Result]:
    entries = 600 if quick else 10_000
    yield from other_table(entries)
    yield from ending(entries, rounds=5 if quick else 50)


def other_table(entries: int) -> Iterator[Result]:
    with server() as running:
        long = Table.of(signed_in(running), games.long_game(entries))
        other = Table.of(signed_in(running), games.long_game(0))
        work = {"repair": files.repair, "import": files.import_again, "copy": copy}
        for name, prepare in work.items():
            longest, taps, seconds = _longest_tap(other, prepare(long))
            figure = f"{duration(longest)}, the longest of {taps} in {duration(seconds)}"
            what = f"Another table's tap during a {entries:,}-entry {name}"
            yield Result(what, f"Under {WAIT_SECONDS} s", figure, longest < WAIT_SECONDS)


def copy(table: Table) -> files.Job:
    return partial(table.gm.post, f"{table.url}copy/", {})


def _longest_tap(table: Table, job: files.Job) -> tuple[float, int, float]:
    waits: list[float] = []
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(job)
        while not (waits and working.done()):
            waits.append(table.change(f"{table.url}move/", table.fields(games.ATTEMPT[0])).seconds)
            waits.append(table.change(f"{table.url}undo/", {"revision": table.revision}).seconds)
    return max(waits), len(waits), working.result().seconds


def ending(entries: int, rounds: int) -> Iterator[Result]:
    game, last_move = _to_the_brink()
    with server() as one, server() as other:
        tables = [
            Table.of(signed_in(running), _lengthened(game, size))
            for running, size in ((one, entries), (other, SHORT_JOURNAL))
        ]
        pages: dict[str, Callable[[Table], float]] = {
            "The story map": lambda table: table.gm.get(f"{table.url}map/").seconds,
            "The move to an ending": lambda table: table.tap(last_move).seconds,
        }
        for name, page in pages.items():
            large, small = medians(*(partial(page, table) for table in tables), rounds=rounds)
            what = f"{name} at {entries:,} entries"
            yield ratio(what, large, small, LIMIT, f"its cost at {SHORT_JOURNAL}")


def _to_the_brink() -> tuple[games.Game, Move]:
    """Time Twist by its shortest road, all but the move that ends it."""
    path = games.ROOT / "fixtures/packs/time-twist/walkthroughs/the-short-road.walk"
    game = games.games_in("time-twist", path)[0]
    return game.first(len(game.moves) - 1), game.moves[-1]


def _lengthened(game: games.Game, entries: int) -> games.Game:
    """With lost attempts at the first Quest before it."""
    attempts = (entries - len(game.moves)) // len(games.ATTEMPT)
    return replace(game, moves=[*games.ATTEMPT * attempts, *game.moves])
