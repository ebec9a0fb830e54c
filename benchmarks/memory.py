"""A server's resident memory, once it has loaded every pack and shown every game."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import games
from benchmarks.results import NotRun, Result
from benchmarks.servers import server, signed_in
from benchmarks.tables import Table

LIMIT = 110


def run(quick: bool) -> Iterator[Result]:
    if sys.platform != "linux":
        raise NotRun("resident memory is read from Linux's /proc.")
    with server() as running:
        gm = signed_in(running)
        gm.get("/")
        for pack in games.PACKS:
            table = Table.of(gm, games.walkthroughs(pack)[0].first(0 if quick else 20))
            for page in ("", "sheet/", "history/", "map/", "rules/"):
                gm.get(table.url + page)
        status = Path(f"/proc/{running.process.pid}/status").read_text()
    megabytes = int(re.findall(r"VmRSS:\s*(\d+) kB", status)[0]) * 1024 / 1e6
    yield Result(
        "A server process with all packs loaded",
        f"At most {LIMIT} MB",
        f"{megabytes:.1f} MB resident",
        megabytes <= LIMIT,
    )
