"""Real `serve` processes on loopback, each with a throwaway data folder."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from benchmarks.devices import Device
from tests.server import LOREMARK, Server

WITH_FLOORS = [sys.executable, "-m", "django", "serve", "--settings=benchmarks.floors.settings"]


@contextmanager
def server(*, floors: bool = False, **variables: str) -> Iterator[Server]:
    """`variables` are `LOREMARK_*` ones, without the prefix."""
    with (
        TemporaryDirectory(prefix="loremark-benchmark-") as folder,
        Server(folder, program=WITH_FLOORS if floors else LOREMARK, **variables) as running,
    ):
        yield running


def signed_in(running: Server) -> Device:
    gm = Device(running.port)
    gm.get(running.link.removeprefix(running.base), expect=302)
    return gm
