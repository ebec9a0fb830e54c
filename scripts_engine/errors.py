"""The engine's two errors. Anything else that it raises is a bug."""

from dataclasses import dataclass
from typing import NamedTuple


class Where(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True, order=True)
class Fault:
    where: Where
    problem: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.where}: {self.problem} {self.remedy}"


class PackError(Exception):
    """A pack's author made a mistake. Holds every fault found, each with its line and remedy."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = faults

    @classmethod
    def at(cls, where: Where, problem: str, remedy: str) -> "PackError":
        return cls(Fault(where, problem, remedy))


class Refused(Exception):
    """A move cannot be made. The message is for a player; `field` names the answer at fault."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field
