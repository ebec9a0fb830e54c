"""Pages of a long journal and a full shelf, against the same at a hundredth of the size.

Each size has its own server and database, so that a scan of a whole table would show.
"""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks import games, samples
from benchmarks.devices import Device, Reply
from benchmarks.results import Result, ratio
from benchmarks.servers import server, signed_in
from benchmarks.tables import Counter, Table
from benchmarks.timing import medians
from scripts_engine import Move

LIMIT = 1.2
SEARCH_LIMIT = 20  # times a move
FULL_PAGE = 200  # entries that fill a page of the story map or of History

PAGED = {
    "The story map": "map/",
    "A page of History": "history/",
    "A page of History with every tap": "history/?taps=1",
}

Job = Callable[[], Reply]
JOBS: dict[str, Callable[[Table], Job]] = {  # those that add entries come last
    "The table": lambda table: _page(table, ""),
    "The sheet": lambda table: _page(table, "sheet/"),
    "An ending": lambda table: partial(table.tap, games.to_the_brink()[1]),
    "A move": lambda table: partial(table.tap, Move("add-heroes", {"hero-1": ["Ash"]})),
    "A mark": lambda table: Counter(table).tap,
}


def run(quick: bool) -> Iterator[Result]:
    rounds = 3 if quick else 60
    yield from journal(600 if quick else 10_000, rounds)
    yield from shelf(1_300 if quick else 2_000, rounds)


def journal(entries: int, rounds: int) -> Iterator[Result]:
    with server() as one, server() as other:
        long = _at_the_brink(signed_in(one), entries)
        short_gm = signed_in(other)
        short, mapped = _at_the_brink(short_gm, 100), _at_the_brink(short_gm, FULL_PAGE)

        def compared(name: str, job: Job, floor: Job, size: int = 100) -> Result:
            large, small = medians(lambda: job().seconds, lambda: floor().seconds, rounds=rounds)
            what = f"{name} at {entries:,} entries"
            return ratio(what, large, small, LIMIT, f"its cost at {size}")

        for name, path in PAGED.items():
            yield compared(name, _page(long, path), _page(mapped, path), FULL_PAGE)
        for name, prepare in JOBS.items():
            yield compared(name, prepare(long), prepare(short))
        yield _search(long, entries, rounds)


def _search(table: Table, entries: int, rounds: int) -> Result:
    """Searches for a word that the briefing, the passages and the rules all have."""
    search, move = _page(table, "search/?q=quest"), JOBS["A move"](table)
    seconds, floor = medians(lambda: search().seconds, lambda: move().seconds, rounds=rounds)
    return ratio(f"A search at {entries:,} entries", seconds, floor, SEARCH_LIMIT, "a move")


def _page(table: Table, path: str) -> Job:
    return partial(table.gm.get, table.url + path)


def _at_the_brink(gm: Device, entries: int) -> Table:
    """One move from an ending, with lost attempts at the first Quest to make up the entries."""
    game, _ = games.to_the_brink()
    if entries > FULL_PAGE:  # the road adds little to so many
        return Table.imported(gm, samples.long_journal(entries)).play(*game.moves)
    attempts = (entries - len(game.moves)) // len(games.ATTEMPT)
    return Table.of(gm, games.long_game(attempts * len(games.ATTEMPT))).play(*game.moves)


def shelf(campaigns: int, rounds: int) -> Iterator[Result]:
    with server() as one, server() as other:
        full = _filled(signed_in(one), campaigns)
        sparse = _filled(signed_in(other), campaigns // 100)
        large, small = medians(
            lambda: full.get("/").seconds, lambda: sparse.get("/").seconds, rounds=rounds
        )
    what = f"A page of My campaigns at {campaigns:,} campaigns"
    yield ratio(what, large, small, LIMIT, f"its cost at {campaigns // 100}")


def _filled(gm: Device, campaigns: int) -> Device:
    """Both shelves end with the same games, so that their first pages are alike."""
    starts = [games.walkthroughs(pack)[0] for pack in games.PACKS]
    for left in reversed(range(campaigns)):
        game = starts[left % len(starts)]
        gm.post(f"/new/{game.pack}/", game.answers)
    return gm
