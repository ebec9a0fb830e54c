"""The verb that ends a round of the fight."""

from typing import Literal

from pydantic import Field

from scripts_engine.effects.effect import Effect
from scripts_engine.effects.run import Run
from scripts_engine.errors import Where
from scripts_engine.expressions import Locals, Scope
from scripts_engine.source import NOWHERE


class EndRound(Effect):
    """Counts the round, clears the ticks, and puts defeated enemies away."""

    ends: Literal[True] = Field(alias="end-round")

    def where(self) -> Where:
        return NOWHERE  # a bare flag has no line

    def apply(self, run: Run, local: Locals) -> None:
        if run.pack.fight:
            # It reads marks, which no reason may cite, so it has a scope of its own.
            run.write_all(run.pack.fight.next_round(Scope(run.pack, run.state)))
