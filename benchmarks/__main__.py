"""Runs the benchmarks, and prints their results as a Markdown table."""

import argparse
import os
import platform
import sys

from benchmarks import (
    files,
    first_visit,
    growth,
    ink,
    load,
    memory,
    move,
    news,
    pocket,
    start,
    waiting,
)
from benchmarks.results import HEADING, NotRun, Result

ROWS = {
    "move": move.run,
    "news": news.run,
    "growth": growth.run,
    "files": files.run,
    "waiting": waiting.run,
    "ink": ink.run,
    "first-visit": first_visit.run,
    "load": load.run,
    "memory": memory.run,
    "start": start.run,
    "pocket": pocket.run,
}


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {', '.join(ROWS)}")
    parser.add_argument("--quick", action="store_true", help="small counts, to try the code")
    parser.add_argument("--tables", type=int, help="for `load`, try only this many")
    options = parser.parse_args()
    if unknown := [name for name in options.rows if name not in ROWS]:
        parser.error(f"there is no row “{unknown[0]}”. Choose from: {', '.join(ROWS)}")

    machine = f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores"
    caution = " A quick run: its figures mean little." if options.quick else ""
    print(f"{machine}, Python {platform.python_version()}.{caution}\n\n{HEADING}", flush=True)
    rows = ROWS | {"load": lambda quick: load.run(quick, options.tables)}
    missed = False
    for name in options.rows or ROWS:
        try:
            for result in rows[name](options.quick):
                print(result, flush=True)
                missed |= result.holds is False
        except NotRun as reason:
            print(Result(name, "", f"Not run: {reason}"), flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
