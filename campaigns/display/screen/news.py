"""The news: what the last move read, and the rulings that it rested on."""

from dataclasses import dataclass
from typing import NamedTuple

from campaigns.display import reasons
from campaigns.models import Entry
from scripts_engine import AT, BATTLE, STOP
from scripts_engine.expressions import Scope
from scripts_engine.pack import Pack
from scripts_engine.scene import RulingNote, ruling_note


@dataclass(frozen=True)
class News:
    entry: Entry
    passages: list[reasons.ToldPassage]
    rulings: list[RulingNote]

    @property
    def is_an_arrival(self) -> bool:
        """Returns whether the move brought the game to another stop, part or battle."""
        return not self.entry.changes.keys().isdisjoint((STOP, AT, BATTLE))

    @property
    def last_passage(self) -> reasons.ToldPassage | None:
        return next((each for each in reversed(self.passages) if each.is_read), None)


class Result(NamedTuple):
    """How a battle ended."""

    summary: str
    icon: str


def news_of(scope: Scope, entry: Entry) -> News:
    rulings = [ruling_note(scope, name) for name in entry.rulings if name in scope.pack.rulings]
    return News(entry, reasons.passages(scope, entry), rulings)


def result_of(pack: Pack, entry: Entry) -> Result | None:
    """Returns the battle's result, if the entry is a move that ended one."""
    if entry.kind == Entry.Kind.MOVE:
        for move in pack.moves_at.get(entry.stop, []):
            if move.name == entry.move and move.rank == "result":
                return Result(entry.summary, move.icon)
    return None
