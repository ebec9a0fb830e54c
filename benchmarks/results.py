"""One line of the results table."""

from dataclasses import dataclass


class NotRun(Exception):
    """This machine lacks something that a benchmark needs. The message says what."""


@dataclass(frozen=True)
class Result:
    what: str
    target: str
    figure: str
    holds: bool | None = None  # None where the figure is only reported

    def line(self, row: str) -> str:
        verdict = {True: "yes", False: "**no**", None: ""}[self.holds]
        return f"| `{row}` | {self.what} | {self.target} | {self.figure} | {verdict} |"


def ratio(what: str, seconds: float, floor: float, limit: float, of: str) -> Result:
    return Result(
        what, f"At most {limit:g} × {of}", against(seconds, floor), seconds <= limit * floor
    )


def against(seconds: float, floor: float) -> str:
    return f"{seconds / floor:.2f} × ({duration(seconds)} against {duration(floor)})"


def duration(seconds: float) -> str:
    if seconds < 0.001:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 0.9995 else f"{seconds:.2f} s"
