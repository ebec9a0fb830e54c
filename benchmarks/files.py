"""Export, import and repair: a journal ten times as long may cost ten times as much."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks import games
from benchmarks.devices import Reply
from benchmarks.results import Result, duration, ratio
from benchmarks.servers import server, signed_in
from benchmarks.tables import Table
from benchmarks.timing import medians

LIMIT = 12  # linear, with the fifth of slack that the pages' growth has
REPAIRS = 8

Job = Callable[[], Reply]


def run(quick: bool) -> Iterator[Result]:
    entries, rounds = (200, 1) if quick else (10_000, 5)
    sizes = entries, entries // 10
    target = f"its cost at {sizes[1]:,}"
    with server(floors=True) as running:
        gm = signed_in(running)
        tables = [Table.of(gm, games.long_game(size)) for size in sizes]
        for name, prepare in (("Export", export), ("Import", import_again), ("Repair", repair)):
            what = f"{name} of {entries:,} entries"
            large, small = medians(*(partial(_seconds, prepare, t) for t in tables), rounds=rounds)
            yield ratio(f"{what}: time", large, small, LIMIT, target)
            large, small = (_megabytes(prepare, table) for table in tables)
            figure = f"{large / small:.2f} × ({large:.1f} MB against {small:.1f} MB)"
            holds = large <= LIMIT * small
            yield Result(f"{what}: memory", f"At most {LIMIT} × {target}", figure, holds)
        yield much_repaired(tables[0], entries)


def much_repaired(table: Table, entries: int) -> Result:
    """Each repair plays the whole line again, and the export has to import all the same."""
    for repairs in range(REPAIRS):
        path = f"{table.url}entries/{2 + repairs * entries}/replace/?accept"
        table.change(path, table.fields(games.ATTEMPT[0]))
    file = export(table)().body
    reply = table.gm.upload("/import/", file)
    figure = f"{len(file) / 1e6:.0f} MB, imported in {duration(reply.seconds)}"
    return Result(f"{entries:,} entries repaired {REPAIRS} times", "Imports", figure, True)


def export(table: Table) -> Job:
    return partial(table.gm.get, f"{table.url}export/")


def import_again(table: Table) -> Job:
    return partial(table.gm.upload, "/import/", export(table)().body)


def repair(table: Table) -> Job:
    """In a fresh copy, replaces the first move with itself: every later one is played again."""
    copy = Table(table.gm, import_again(table)().headers["Location"])
    path = f"{copy.url}entries/2/replace/?accept"

    def accept() -> Reply:
        reply = copy.change(path, copy.fields(games.ATTEMPT[0]))
        # The original's revision counts its entries. All but the set-up now have a twin.
        copy.gm.get(f"{copy.url}entries/{2 * table.revision - 1}/")
        return reply

    return accept


def _seconds(prepare: Callable[[Table], Job], table: Table) -> float:
    return prepare(table)().seconds


def _megabytes(prepare: Callable[[Table], Job], table: Table) -> float:
    job = prepare(table)
    table.gm.get("/trace/start/")
    job()
    return int(table.gm.get("/trace/peak/").body) / 1e6
