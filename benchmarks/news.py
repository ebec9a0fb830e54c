"""How soon another device has the new page after a tap, and what an idle table asks for."""

from collections.abc import Iterator
from random import Random
from time import perf_counter, sleep

from benchmarks import games
from benchmarks.devices import WrongAnswer
from benchmarks.phones import Phone
from benchmarks.results import Result, duration
from benchmarks.servers import server, signed_in
from benchmarks.tables import Table
from benchmarks.timing import p95

PROMPT = 0.25  # seconds


def run(quick: bool) -> Iterator[Result]:
    game = games.long_game(20 if quick else 100)
    idle_seconds = 2 if quick else 35  # past two heartbeats
    pauses = Random(0)
    with server() as running:
        table = Table.of(signed_in(running), game.first(0))
        guest = table.guest("Player")
        with Phone(table.gm, table.url) as tapping, Phone(guest, table.url) as watching:
            delays = []
            for move in game.moves:
                sleep(pauses.uniform(0, 0.1))  # so that taps fall anywhere in the server's round
                tapped = perf_counter()
                updates = tapping.tap("move/", table.fields(move))
                table.revision += 1
                seen = watching.reached(updates, timeout=10)
                if seen is None:
                    raise WrongAnswer("A move never reached the other device.")
                delays.append(seen - tapped)
            before = len(tapping.fetches + watching.fetches)
            sleep(idle_seconds)
            fetches = len(tapping.fetches + watching.fetches) - before
            breaks = len(tapping.errors + watching.errors)
    yield Result(
        "From a tap until another device has the new page",
        f"p95 within {duration(PROMPT)}",
        f"p95 {duration(p95(delays))} over {len(delays)} moves",
        p95(delays) <= PROMPT,
    )
    yield Result(
        f"An idle table of two devices, for {idle_seconds} s",
        "No requests",
        f"{fetches} pages fetched; {breaks} streams to reopen",
        fetches == breaks == 0,
    )
