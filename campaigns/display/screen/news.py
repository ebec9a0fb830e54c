"""What the last move brought: its passages, and the rulings that it rested on."""

from dataclasses import dataclass

from campaigns.display import reasons
from campaigns.models import Entry
from scripts_engine import AT, BATTLE, STOP
from scripts_engine.expressions import Scope
from scripts_engine.scene import RulingNote, ruling_note


@dataclass(frozen=True)
class News:
    entry: Entry
    passages: list[reasons.ToldPassage]
    rulings: list[RulingNote]

    @property
    def is_an_arrival(self) -> bool:
        return not self.entry.changes.keys().isdisjoint((STOP, AT, BATTLE))

    @property
    def last_passage(self) -> reasons.ToldPassage | None:
        return self.passages[-1] if self.passages else None


def news_of(scope: Scope, entry: Entry) -> News:
    rulings = [ruling_note(scope, name) for name in entry.rulings if name in scope.pack.rulings]
    return News(entry, reasons.passages(scope, entry), rulings)
