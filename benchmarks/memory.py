"""A server's resident memory, once it has shown every game in every language."""

import re
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from benchmarks import games
from benchmarks.results import NotRun, Result
from benchmarks.servers import server, signed_in
from benchmarks.tables import Table
from campaigns.languages import LANGUAGES

LIMIT = 125
PAGES = ("", "sheet/", "history/", "map/", "rules/", "search/?q=turn")


def run(quick: bool) -> Iterator[Result]:
    if sys.platform != "linux":
        raise NotRun("resident memory is read from Linux's /proc.")
    with server() as running:
        gm = signed_in(running)
        played = [games.walkthroughs(pack)[0].first(0 if quick else 20) for pack in games.PACKS]
        tables = [Table.of(gm, game) for game in played]
        for language in LANGUAGES:
            gm.speak(language)
            for table, page in product(tables, PAGES):
                gm.get(table.url + page)
        status = Path(f"/proc/{running.process.pid}/status").read_text()
    megabytes = int(re.findall(r"VmRSS:\s*(\d+) kB", status)[0]) * 1024 / 1e6
    yield Result(
        "A server process with every pack and language loaded",
        f"At most {LIMIT} MB",
        f"{megabytes:.1f} MB resident",
        megabytes <= LIMIT,
    )
