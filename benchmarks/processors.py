"""How much processor time was to spare, and how much a virtual machine's host took away."""

from pathlib import Path

IDLE, STOLEN = 3, 7  # among the columns of Linux's count


def ticks() -> list[int]:
    _, *columns = Path("/proc/stat").read_text().partition("\n")[0].split()
    return [int(column) for column in columns[: STOLEN + 1]]


def use_since(before: list[int]) -> str:
    spent = [now - then for now, then in zip(ticks(), before, strict=True)]
    return f"{spent[IDLE] / sum(spent):.0%} idle, {spent[STOLEN] / sum(spent):.0%} stolen"
