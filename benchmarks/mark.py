"""A mark: against the floor in each pack, in bytes, and on the largest sheet of own fields."""

from collections.abc import Iterator

from benchmarks import games, samples
from benchmarks.move import beside_the_floor
from benchmarks.results import Result, ratio
from benchmarks.servers import server, signed_in
from benchmarks.tables import Counter, Table
from benchmarks.timing import medians

LIMIT = 2.5
MOST_BYTES = 3_000
SHEET_LIMIT = 1.5


def run(quick: bool) -> Iterator[Result]:
    rounds = 3 if quick else 60
    with server(floors=True) as running:
        gm = signed_in(running)
        counters = {pack: Counter(Table.of(gm, games.counting(pack))) for pack in games.PACKS}
        times = {pack: beside_the_floor(gm, each.tap, rounds) for pack, each in counters.items()}
        slowest = max(times, key=lambda pack: times[pack][0] / times[pack][1])
        what = f"A mark, in the pack where it is slowest: {slowest}"
        yield ratio(what, *times[slowest], LIMIT, "the floor")

        sent = max(counter.tap().size for counter in counters.values())
        target = f"At most {MOST_BYTES // 1000} KB"
        yield Result("A mark's answer", target, f"{sent} bytes, with headers", sent <= MOST_BYTES)

        largest = Counter(Table.imported(gm, samples.settlement()))
        empty = Counter(Table.of(gm, games.Game("any-game", {}, [])))
        large, small = medians(
            lambda: largest.tap().seconds, lambda: empty.tap().seconds, rounds=rounds
        )
        what = "A mark on a sheet of 40 characters"
        yield ratio(what, large, small, SHEET_LIMIT, "its cost on an empty one")
