"""What every effect has, whatever its verb: a condition, a reason and rulings."""

from pydantic import Field

from scripts_engine.effects.run import Reason, Run
from scripts_engine.errors import Where
from scripts_engine.expressions import (
    NO_TEXT,
    Declaration,
    Formula,
    Locals,
    PackText,
    Rulings,
    default_to,
)
from scripts_engine.state import Tested


class BaseEffect(Declaration):
    """What a run carries out: one of a pack's verbs, or a line of a group's own book."""

    def attempt(self, run: Run, local: Locals) -> None:
        raise NotImplementedError


class Effect(BaseEffect):
    condition: Formula | None = Field(None, alias="if")
    because: PackText = default_to(NO_TEXT)
    ruling: Rulings = []

    def attempt(self, run: Run, local: Locals) -> None:
        passed, tested = run.test(self.condition, local) if self.condition else (True, [])
        if passed:
            self.perform(run, local, tested)
        elif self.leaves():
            # What follows is reached only because this way out was not taken.
            run.reasons.append(Reason("", tested, 1))

    def perform(self, run: Run, local: Locals, tested: list[Tested], untaken: int = 0) -> None:
        depth = len(run.reasons)
        where = self.where()
        if where.line:
            run.where = where
        run.spend(5 + len(self.ruling))
        if tested or untaken or self.because is not NO_TEXT:
            run.reasons.append(Reason(self.because(run, local), tested, untaken))
        run.rulings += self.ruling
        self.apply(run, local)
        del run.reasons[depth:]

    def leaves(self) -> bool:
        return False

    def where(self) -> Where:
        raise NotImplementedError

    def apply(self, run: Run, local: Locals) -> None:
        raise NotImplementedError
