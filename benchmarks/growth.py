"""Pages of a long journal and a full shelf, against the same at a hundredth of the size.

Each size has its own server and database, so that a scan of a whole table would show.
"""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks import games
from benchmarks.devices import Device
from benchmarks.results import Result, ratio
from benchmarks.servers import server, signed_in
from benchmarks.tables import Table
from benchmarks.timing import medians

LIMIT = 1.2
PAGES: dict[str, Callable[[Table], float]] = {
    "The table": lambda table: table.gm.get(table.url).seconds,
    "The sheet": lambda table: table.gm.get(f"{table.url}sheet/").seconds,
    "A move": lambda table: table.tap(games.ATTEMPT[0]).seconds,  # last, since it adds entries
}


def run(quick: bool) -> Iterator[Result]:
    yield from journal(400 if quick else 10_000, rounds=10 if quick else 100)
    yield from shelf(1_300 if quick else 2_000, rounds=10 if quick else 100)


def journal(entries: int, rounds: int) -> Iterator[Result]:
    sizes = entries, entries // 100
    with server() as one, server() as other:
        # The longer game is played first, so that neither connection is left idle for long.
        tables = [
            Table.of(signed_in(running), games.long_game(size))
            for running, size in zip((one, other), sizes, strict=True)
        ]
        for name, page in PAGES.items():
            large, small = medians(*(partial(page, table) for table in tables), rounds=rounds)
            yield ratio(
                f"{name} at {entries:,} entries", large, small, LIMIT, f"its cost at {sizes[1]}"
            )


def shelf(campaigns: int, rounds: int) -> Iterator[Result]:
    with server() as one, server() as other:
        full = _filled(signed_in(one), campaigns)
        sparse = _filled(signed_in(other), campaigns // 100)
        large, small = medians(
            lambda: full.get("/").seconds, lambda: sparse.get("/").seconds, rounds=rounds
        )
    what = f"A page of the shelf at {campaigns:,} campaigns"
    yield ratio(what, large, small, LIMIT, f"its cost at {campaigns // 100}")


def _filled(gm: Device, campaigns: int) -> Device:
    """Both shelves end with the same games, so that their first pages are alike."""
    starts = [games.walkthroughs(pack)[0] for pack in games.PACKS]
    for left in reversed(range(campaigns)):
        game = starts[left % len(starts)]
        gm.post(f"/new/{game.pack}/", game.setup)
    return gm
