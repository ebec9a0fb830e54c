"""Export, import and repair: a journal ten times as long may cost ten times as much."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Self

from benchmarks import games, samples
from benchmarks.devices import Device, Reply
from benchmarks.results import Result, duration, ratio
from benchmarks.servers import server, signed_in
from benchmarks.tables import Table
from benchmarks.timing import medians

LIMIT = 12  # linear, with the fifth of slack that the pages' growth has
REPAIRS = 8

Job = Callable[[], Reply]


def run(quick: bool) -> Iterator[Result]:
    entries, rounds = (200, 1) if quick else (10_000, 3)
    target = f"its cost at {entries // 10:,}"
    with server(floors=True) as running:
        gm = signed_in(running)
        tables = [LongTable.with_moves(gm, size) for size in (entries, entries // 10)]
        for name, prepare in (("Export", export), ("Import", import_again), ("Repair", repair)):
            what = f"{name} of {entries:,} entries"
            large, small = (_megabytes(prepare, table) for table in tables)
            figure = f"{large / small:.2f} × ({large:.1f} MB against {small:.1f} MB)"
            holds = large <= LIMIT * small
            yield Result(f"{what}: memory", f"At most {LIMIT} × {target}", figure, holds)
            trials = [partial(_seconds, prepare, table) for table in tables]
            large, small = medians(*trials, rounds=REPAIRS - 1 if prepare is repair else rounds)
            yield ratio(f"{what}: time", large, small, LIMIT, target)
        file = export(tables[0])().body
        seconds = gm.upload("/import/", file).seconds
    figure = f"{len(file) / 1e6:.0f} MB, imported in {duration(seconds)}"
    yield Result(f"{entries:,} entries repaired {REPAIRS} times", "Imports", figure, True)


def export(table: Table) -> Job:
    return partial(table.gm.get, f"{table.url}export/")


def import_again(table: Table) -> Job:
    return partial(table.gm.upload, "/import/", export(table)().body)


class LongTable(Table):
    """One of lost attempts, which knows where its line begins after each repair."""

    moves: int
    repairs = 0

    @classmethod
    def with_moves(cls, gm: Device, moves: int) -> Self:
        table = cls.imported(gm, samples.long_journal(moves))
        table.moves = moves
        return table

    def repair(self) -> Reply:
        """Replaces the first move with itself, so that every later one is played again."""
        path = f"{self.url}entries/{2 + self.repairs * self.moves}/replace/?accept"
        reply = self.change(path, {"revision": self.revision, "move": games.ATTEMPT[0].name})
        self.repairs += 1
        self.gm.get(f"{self.url}entries/{1 + (self.repairs + 1) * self.moves}/")  # the last twin
        return reply


def repair(table: LongTable) -> Job:
    return table.repair


def _seconds(prepare: Callable[[LongTable], Job], table: LongTable) -> float:
    return prepare(table)().seconds


def _megabytes(prepare: Callable[[LongTable], Job], table: LongTable) -> float:
    job = prepare(table)
    table.gm.get("/trace/start/")
    job()
    return int(table.gm.get("/trace/peak/").body) / 1e6
