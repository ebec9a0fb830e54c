"""What a long journal costs others: a tap at another table during long work."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks import files, games
from benchmarks.results import Result, duration
from benchmarks.servers import server, signed_in
from benchmarks.tables import Table

WAIT_SECONDS = 1


def run(quick: bool) -> Iterator[Result]:
    entries = 600 if quick else 10_000
    with server() as running:
        long = files.LongTable.with_moves(signed_in(running), entries)
        other = Table.of(signed_in(running), games.long_game(0))
        work = {"import": files.import_again(long), "copy": copy(long), "repair": long.repair}
        for name, job in work.items():
            longest, taps, seconds = _longest_tap(other, job)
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
