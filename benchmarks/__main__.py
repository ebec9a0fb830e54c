"""Runs the benchmarks, and prints their results as a Markdown table."""

import argparse
import os
import platform
import sys
from collections.abc import Iterator
from time import monotonic

from benchmarks import (
    book,
    files,
    first_visit,
    frames,
    growth,
    ink,
    load,
    manual,
    mark,
    memory,
    move,
    news,
    pocket,
    start,
    waiting,
)
from benchmarks.results import NotRun, Result

ROWS = {
    "frames": frames.run,
    "move": move.run,
    "mark": mark.run,
    "news": news.run,
    "growth": growth.run,
    "book": book.run,
    "files": files.run,
    "waiting": waiting.run,
    "ink": ink.run,
    "first-visit": first_visit.run,
    "load": load.run,
    "memory": memory.run,
    "start": start.run,
    "pocket": pocket.run,
    "bulk": files.bulk,
}


def main() -> int:
    options = _options()
    machine = f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores"
    caution = " A quick run: its figures mean little." if options.quick else ""
    print(
        f"{machine}, Python {platform.python_version()}.{caution}\n\n{manual.HEADING}", flush=True
    )
    rows = ROWS | {"load": lambda quick: load.run(quick, options.tables)}
    missed = False
    for name in options.rows or ROWS:
        began = monotonic()
        results = _printed(name, rows[name](options.quick))
        print(f"({name} took {monotonic() - began:.0f} s)", file=sys.stderr)
        missed |= any(result.holds is False for result in results)
        if options.write and results:
            manual.record(name, results, order=list(ROWS))
    return int(missed)


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {', '.join(ROWS)}")
    parser.add_argument("--tables", type=int, help="for `load`, try only this many")
    purpose = parser.add_mutually_exclusive_group()
    purpose.add_argument("--quick", action="store_true", help="small counts, to try the code")
    purpose.add_argument("--write", action="store_true", help="also into docs/performance.md")
    options = parser.parse_args()
    if unknown := [name for name in options.rows if name not in ROWS]:
        parser.error(f"there is no row “{unknown[0]}”. Choose from: {', '.join(ROWS)}")
    return options


def _printed(row: str, coming: Iterator[Result]) -> list[Result]:
    results = []
    try:
        for result in coming:
            print(result.line(row), flush=True)
            results.append(result)
    except NotRun as reason:
        print(Result("", "", f"Not run: {reason}").line(row), flush=True)
    return results


if __name__ == "__main__":
    sys.exit(main())
