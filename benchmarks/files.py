"""Export, import and repair: a journal ten times as long may cost ten times as much."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Self

from benchmarks import games, samples
from benchmarks.devices import Device, Reply
from benchmarks.results import Result, ratio
from benchmarks.servers import server, signed_in
from benchmarks.tables import Table
from benchmarks.timing import medians

LIMIT = 12  # linear, with the fifth of slack that the pages' growth has
REPAIRS = 8

Job = Callable[[], Reply]


def run(quick: bool) -> Iterator[Result]:
    entries, rounds = (200, 1) if quick else (10_000, 3)
    with server() as running:
        tables = _long_and_short(signed_in(running), entries)
        for name, prepare in JOBS.items():
            trials = [partial(_seconds, prepare, table) for table in tables]
            what, target = f"{name} of {entries:,} entries", f"its cost at {entries // 10:,}"
            large, small = medians(*trials, rounds=rounds)
            yield ratio(what, large, small, LIMIT, target)


def bulk(quick: bool) -> Iterator[Result]:
    """Nothing here is timed, so a busy machine gives the same figures."""
    entries = 200 if quick else 10_000
    target = f"At most {LIMIT} × its cost at {entries // 10:,}"
    with server(floors=True) as running:
        long, short = _long_and_short(signed_in(running), entries)
        for name, prepare in JOBS.items():
            large, small = _megabytes(prepare, long), _megabytes(prepare, short)
            figure = f"{large / small:.2f} × ({large:.1f} MB against {small:.1f} MB)"
            what = f"{name} of {entries:,} entries: memory"
            yield Result(what, target, figure, large <= LIMIT * small)
        while long.repairs < REPAIRS:
            long.repair()
        file = export(long)().body
        long.gm.upload("/import/", file)
    what = f"{entries:,} entries repaired {REPAIRS} times"
    yield Result(what, "Imports", f"A file of {len(file) / 1e6:.0f} MB, imported", True)


def _long_and_short(gm: Device, entries: int) -> list["LongTable"]:
    return [LongTable.with_moves(gm, size) for size in (entries, entries // 10)]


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


JOBS: dict[str, Callable[[LongTable], Job]] = {
    "Export": export,
    "Import": import_again,
    "Repair": repair,
}


def _seconds(prepare: Callable[[LongTable], Job], table: LongTable) -> float:
    return prepare(table)().seconds


def _megabytes(prepare: Callable[[LongTable], Job], table: LongTable) -> float:
    job = prepare(table)
    table.gm.get("/trace/start/")
    job()
    return int(table.gm.get("/trace/peak/").body) / 1e6
