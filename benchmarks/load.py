"""A club's evening on PostgreSQL: many tables, each device doing what the table page does."""

import json
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException
from itertools import cycle, islice
from math import inf
from random import Random
from statistics import quantiles
from time import perf_counter, sleep

from benchmarks import games
from benchmarks.devices import Device, WrongAnswer
from benchmarks.results import NotRun, Result, duration
from benchmarks.servers import server, signed_in
from benchmarks.tables import Table, poll_address
from scripts_engine import Move
from tests import postgres
from tests.server import Server

TARGET = 100  # tables
MORE = (150, 200, 300, 400)
FEWER = (75, 50, 25)
DEVICES = 4
MOVE_EVERY = 10  # seconds, at each table
TIMEOUT = 10  # seconds, after which the page says that Loremark is out of reach
BRISK = 1  # second, for the p95 of moves and of polls


@dataclass
class Evening:
    """What happened at one load. Times are in seconds."""

    tables: int
    seconds: int
    moves: list[float] = field(default_factory=list)
    polls: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    wrong_journals: int = 0

    @property
    def is_sound(self) -> bool:
        all_made = len(self.moves) == self.tables * self.seconds // MOVE_EVERY
        return all_made and not (self.errors or self.wrong_journals)

    @property
    def is_brisk(self) -> bool:
        return self.is_sound and max(p95(self.moves), p95(self.polls)) <= BRISK

    def __str__(self) -> str:
        first_error = f" (first: {self.errors[0]})" if self.errors else ""
        return (
            f"{len(self.moves):,} moves, p95 {duration(p95(self.moves))}; "
            f"{len(self.polls) / self.seconds:.0f} polls a second, "
            f"p95 {duration(p95(self.polls))}; {len(self.errors)} errors{first_error}; "
            f"{self.wrong_journals} tables with a lost or doubled move"
        )


@dataclass
class Phone:
    """One device at a table. Its moves are timed from when they fall due, not from when sent."""

    device: Device
    table: Table
    moves: list[tuple[float, Move]]  # each with the second at which it is due
    double_taps: bool
    poll: str = ""

    def play(self, evening: Evening, began: float, interval: float, phase: float) -> None:
        self.device.connection.timeout = TIMEOUT
        next_poll, end = began + phase, began + evening.seconds
        while perf_counter() < end + TIMEOUT and (self.moves or next_poll < end):
            next_move = began + self.moves[0][0] if self.moves else inf
            sleep(max(0, min(next_move, next_poll) - perf_counter()))
            try:
                if next_move <= max(next_poll, perf_counter()):
                    self.tap(self.moves.pop(0)[1], evening, next_move)
                else:
                    self.catch_up(evening)
            except (HTTPException, OSError, WrongAnswer) as error:
                evening.errors.append(f"{type(error).__name__}: {error}")
                self.device.connection.close()
            next_poll = perf_counter() + interval

    def tap(self, move: Move, evening: Evening, due: float) -> None:
        path, fields = f"{self.table.url}move/", self.table.fields(move)
        self.poll = poll_address(self.device.post(path, fields, htmx=True, expect=200))
        self.table.revision += 1
        evening.moves.append(perf_counter() - due)
        if self.double_taps:
            self.device.post(path, fields, htmx=True, expect=409)

    def catch_up(self, evening: Evening) -> None:
        reply = self.device.get(self.poll, htmx=True, expect=None)
        evening.polls.append(reply.seconds)
        if reply.status == 200:
            self.poll = poll_address(self.device.get(self.table.url, htmx=True))
        elif reply.status != 204:
            raise WrongAnswer(f"A poll answered {reply.status}.")


def run(quick: bool) -> Iterator[Result]:
    if not postgres.programs():
        raise NotRun("PostgreSQL is not installed.")
    first = measure(5, MOVE_EVERY) if quick else measure(TARGET, 60)
    what = f"{_described(first.tables)}, for {first.seconds} s, by two processes on PostgreSQL"
    yield Result(what, "No error, no lost or doubled move", str(first), first.is_sound)
    best = first if first.is_brisk else None
    for tables in () if quick else MORE if first.is_brisk else FEWER:
        evening = measure(tables, first.seconds)
        yield Result(_described(tables), "", str(evening))
        best = evening if evening.is_brisk else best
        if evening.is_brisk != first.is_brisk:
            break
    highest = _described(best.tables) if best else "None of those tried"
    yield Result(f"The highest load that holds, with p95 within {BRISK} s", "", highest)


def measure(tables: int, seconds: int) -> Evening:
    evening, count = Evening(tables, seconds), seconds // MOVE_EVERY
    # Games that outlast the evening, of every pack in turn.
    long = [[g for g in games.walkthroughs(pack) if len(g.moves) > count] for pack in games.PACKS]
    played = [max(each, key=lambda game: len(game.moves)).first(count) for each in long if each]
    with (
        postgres.Postgres() as database,
        server(DATABASE_URL=database.url) as running,
        Server(running.data_dir, DATABASE_URL=database.url) as second,
    ):
        _warm(second, played)
        seated = [
            (Table.of(signed_in(running), game.first(0)), game)
            for game in islice(cycle(played), tables)
        ]
        phones = [
            phone
            for index, (table, game) in enumerate(seated)
            for phone in _phones(table, game, MOVE_EVERY * index / tables, index % 10 == 0)
        ]
        for phone in phones[::2]:  # so that every table plays through both processes
            phone.device.connection.port = second.port
        began, interval, phases = perf_counter() + 1, _poll_interval(), Random(0)
        with ThreadPoolExecutor(len(phones)) as pool:
            playing = [
                pool.submit(phone.play, evening, began, interval, phases.uniform(0, interval))
                for phone in phones
            ]
        for each in playing:
            each.result()
        gm = signed_in(running)
        evening.wrong_journals = sum(not _is_kept(gm, table, game) for table, game in seated)
    return evening


def _warm(running: Server, played: list[games.Game]) -> None:
    """A process loads a pack when it is first asked for it."""
    gm = signed_in(running)
    for game in played:
        gm.get(Table.of(gm, game.first(0)).url)


def _phones(table: Table, game: games.Game, offset: float, double_taps: bool) -> list[Phone]:
    """The GM and the guests, who take turns to make the game's moves."""
    devices = [table.gm, *(table.guest(f"Player {n}") for n in range(1, DEVICES))]
    moves = [(offset + MOVE_EVERY * n, move) for n, move in enumerate(game.moves)]
    poll = poll_address(table.gm.get(table.url))
    for device in devices:
        device.connection.close()
    return [
        Phone(device, table, moves[n::DEVICES], double_taps, poll)
        for n, device in enumerate(devices)
    ]


def _is_kept(gm: Device, table: Table, game: games.Game) -> bool:
    """Does the journal hold the game's moves once each, in order, and all that were accepted?"""
    _, *entries = json.loads(gm.get(f"{table.url}export/").body)["journal"]
    kept, accepted = [entry["move"] for entry in entries], table.revision - 1
    return len(kept) >= accepted and kept == [move.name for move in game.moves[: len(kept)]]


def _poll_interval() -> float:
    script = (games.ROOT / "static" / "js" / "live.js").read_text(encoding="utf-8")
    return int(re.findall(r"POLL_MS = (\d+)", script)[0]) / 1000


def _described(tables: int) -> str:
    return f"{tables} tables of {DEVICES} devices, {tables / MOVE_EVERY:g} moves a second"


def p95(seconds: list[float]) -> float:
    return quantiles(seconds, n=20, method="inclusive")[-1] if len(seconds) > 1 else inf
