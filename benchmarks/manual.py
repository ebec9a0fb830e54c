"""The table of results in docs/performance.md."""

from benchmarks.games import ROOT
from benchmarks.results import Result

PAGE = ROOT / "docs" / "performance.md"
HEADING = "| Row | What | Target | Figure | Holds |\n| --- | --- | --- | --- | --- |"


def record(row: str, results: list[Result], order: list[str]) -> None:
    """Replaces that row's lines, and leaves the others as they are."""
    before, _, rest = PAGE.read_text(encoding="utf-8").partition(HEADING)
    table, _, after = rest.partition("\n\n")
    lines = [line for line in table.splitlines() if line and _row_of(line) != row]
    lines += [result.line(row) for result in results]
    lines.sort(key=lambda line: order.index(_row_of(line)))
    PAGE.write_text("\n".join([before + HEADING, *lines, "", after]), encoding="utf-8")


def _row_of(line: str) -> str:
    return line.split("`")[1]
