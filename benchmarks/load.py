"""A club's evening on PostgreSQL: many tables, each device doing what the table page does."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import cycle, islice
from time import perf_counter, sleep
from typing import Any

from benchmarks import games, processors
from benchmarks.phones import FAULTS, Phone
from benchmarks.results import NotRun, Result, duration
from benchmarks.servers import server, signed_in
from benchmarks.tables import Table
from benchmarks.timing import p95
from campaigns.server.connections import raise_file_limit
from tests import postgres
from tests.server import Server

TARGET = 200  # tables
MORE = (225, 250, 300)
FEWER = (175, 150, 125, 100)
RUNS = 3  # which must all hold
SECONDS = 60  # of each run
DEVICES = 4
TAP_EVERY = 10  # seconds, at each table
TIMEOUT = 10  # seconds, after which the page says that Loremark is out of reach
BRISK = 0.5  # seconds, for the p95 of taps and of pages


@dataclass
class Evening:
    """What happened at one load. Times are in seconds."""

    tables: int
    seconds: int
    taps: list[float] = field(default_factory=list)
    pages: list[float] = field(default_factory=list)
    news: list[float] = field(default_factory=list)  # from a tap to each other phone's new page
    errors: list[str] = field(default_factory=list)
    wrong_journals: int = 0
    processors: str = ""

    @property
    def holds(self) -> bool:
        all_made = len(self.taps) == self.tables * (self.seconds // TAP_EVERY)
        is_brisk = max(p95(self.taps), p95(self.pages)) < BRISK
        return all_made and is_brisk and not (self.errors or self.wrong_journals)

    def __str__(self) -> str:
        first_error = f" (first: {self.errors[0]})" if self.errors else ""
        return (
            f"{len(self.taps):,} taps, p95 {duration(p95(self.taps))}; "
            f"{len(self.pages):,} pages, p95 {duration(p95(self.pages))}; "
            f"tap to another phone, p95 {duration(p95(self.news))}; "
            f"{len(self.errors)} errors{first_error}; "
            f"{self.wrong_journals} tables with a lost or doubled tap; "
            f"{self.processors}"
        )


@dataclass(frozen=True)
class Tap:
    path: str
    fields: dict[str, Any]
    told_as: str  # its `move` in the journal


def tap_for(group: "Group", turn: int) -> Tap:
    """Moves and marks by turns. Every other table begins with a mark."""
    if (turn + group.number) % 2:
        return Tap("mark/", group.table.mark_fields(group.counter, 1), group.counter)
    move = group.game.moves[turn // 2]
    return Tap("move/", group.table.fields(move), move.name)


@dataclass
class Group:
    """The GM and the guests at one table, who take turns to tap."""

    table: Table
    game: games.Game
    phones: list[Phone]
    number: int
    counter: str  # the key that it marks
    accepted: list[str] = field(default_factory=list)

    def play(self, evening: Evening, first_due: float) -> None:
        try:
            for turn in range(evening.seconds // TAP_EVERY):
                due = first_due + turn * TAP_EVERY
                sleep(max(0, due - perf_counter()))
                self._take_turn(evening, turn, due)
        except FAULTS as error:
            evening.errors.append(f"{type(error).__name__}: {error}")

    def _take_turn(self, evening: Evening, turn: int, due: float) -> None:
        """A tap is timed from when it falls due, not from when it is sent."""
        tapper = self.phones[turn % DEVICES]
        tap = tap_for(self, turn)
        updates = tapper.tap(tap.path, tap.fields)
        evening.taps.append(perf_counter() - due)
        self.table.revision += 1
        self.accepted.append(tap.told_as)
        if self.number % 10 == 0:
            tapper.tap(tap.path, tap.fields)
        for phone in self.phones:
            seen = phone.reached(updates, TIMEOUT)
            if seen is None:
                evening.errors.append("A tap never reached one of its table's phones.")
            elif phone is not tapper:
                evening.news.append(seen - due)


def run(quick: bool, tables: int | None = None) -> Iterator[Result]:
    """Given `tables`, it tries that load alone."""
    if not postgres.programs():
        raise NotRun("PostgreSQL is not installed.")
    count, runs, seconds = (10, 1, TAP_EVERY) if quick else (TARGET, RUNS, SECONDS)
    held, figure = _try(tables or count, runs, seconds)
    what = f"{_described(tables or count)}, by two processes on PostgreSQL"
    target = f"In every run, p95 under {duration(BRISK)}, no error, and nothing lost or doubled"
    yield Result(what, target, figure, held)
    if quick or tables:
        return
    highest = TARGET if held else None
    for other in MORE if held else FEWER:
        holds, figure = _try(other, runs, seconds)
        yield Result(_described(other), "", figure)
        if holds:
            highest = other
        if holds != held:
            break
    figure = _described(highest) if highest else "None of those tried"
    yield Result(f"The highest load that holds in {RUNS} runs of {RUNS}", "", figure)


def _try(tables: int, runs: int, seconds: int) -> tuple[bool, str]:
    """Returns whether every run holds, and the slowest one's figures. It stops at a failure."""
    evenings = []
    for number in range(1, runs + 1):
        evening = measure(tables, seconds)
        if not evening.holds:
            return False, f"Run {number} failed: {evening}"
        evenings.append(evening)
    slowest = max(evenings, key=lambda evening: p95(evening.taps))
    return True, f"{runs} of {runs} held. The slowest: {slowest}"


def measure(tables: int, seconds: int) -> Evening:
    raise_file_limit()  # each phone has two connections
    evening = Evening(tables, seconds)
    played = _games_outlasting(seconds // TAP_EVERY)
    with (
        postgres.Postgres() as database,
        server(DATABASE_URL=database.url) as running,
        Server(running.data_dir, DATABASE_URL=database.url) as second,
    ):
        _warm(second, played)
        groups = []
        for number, game in enumerate(islice(cycle(played), tables)):
            groups.append(_seat(running, second, game, number))
        _play(evening, groups)
        gm = signed_in(running)
        for group in groups:
            journal = json.loads(gm.get(f"{group.table.url}export/").body)["journal"]
            _setup, _new_counter, *entries = journal
            evening.wrong_journals += [entry["move"] for entry in entries] != group.accepted
    return evening


def _games_outlasting(count: int) -> list[games.Game]:
    """One of each pack that has one."""
    played = []
    for pack in games.PACKS:
        long = [game for game in games.walkthroughs(pack) if len(game.moves) > count]
        if long:
            played.append(max(long, key=lambda game: len(game.moves)))
    return played


def _warm(running: Server, played: list[games.Game]) -> None:
    """A process loads a pack when it is first asked for it."""
    gm = signed_in(running)
    for game in played:
        gm.get(Table.of(gm, game.first(0)).url)


def _seat(running: Server, second: Server, game: games.Game, number: int) -> Group:
    table = Table.of(signed_in(running), game.first(0))
    counter = table.add_counter()
    devices = [table.gm, *(table.guest(f"Player {n}") for n in range(1, DEVICES))]
    for device in devices:
        device.connection.close()
        device.connection.timeout = TIMEOUT
    for device in devices[::2]:  # so that every table plays through both processes
        device.connection.port = second.port
    return Group(table, game, [Phone(device, table.url) for device in devices], number, counter)


def _play(evening: Evening, groups: list[Group]) -> None:
    with ExitStack() as stack, ThreadPoolExecutor(len(groups)) as pool:
        phones = []
        for group in groups:
            phones += [stack.enter_context(phone) for phone in group.phones]
        began = perf_counter() + 3  # the servers look at each new stream's access once more
        playing = []
        for index, group in enumerate(groups):
            first_due = began + TAP_EVERY * index / len(groups)
            playing.append(pool.submit(group.play, evening, first_due))
        sleep(max(0, began - perf_counter()))
        before = processors.ticks()
        for each in playing:
            each.result()
        evening.processors = processors.use_since(before)
    for phone in phones:
        evening.pages += phone.fetches
        evening.errors += phone.errors


def _described(tables: int) -> str:
    return f"{tables} tables of {DEVICES} phones, {tables / TAP_EVERY:g} taps a second"
