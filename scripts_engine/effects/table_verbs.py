"""The verbs for who is at the table, and for ending a battle."""

from typing import Literal

from pydantic import Field

from scripts_engine.effects.effect import Effect
from scripts_engine.effects.run import Run
from scripts_engine.errors import Refused, Where
from scripts_engine.expressions import Locals, Value, plain
from scripts_engine.facts import check_seat_name
from scripts_engine.language import _, ngettext
from scripts_engine.source import NOWHERE
from scripts_engine.spelling import form_value, tidy
from scripts_engine.state import MAX_SEATS, SEATS


class Join(Effect):
    """Adds a seat. Its id is the move's, so that it outlasts a new name and a repair."""

    join: Value

    def where(self) -> Where:
        return self.join.where

    def apply(self, run: Run, local: Locals) -> None:
        if len(run.seats) >= MAX_SEATS:
            problem = ngettext(
                "A campaign has room for %(limit)s character, counting retired ones.",
                "A campaign has room for %(limit)s characters, counting retired ones.",
                MAX_SEATS,
            )
            raise Refused(problem % {"limit": MAX_SEATS})
        name = check_seat_name(run, tidy(form_value(self.join.storable(run, local))))
        seat = run.new_id(lambda each: each in run.seats)
        run.write(SEATS, [*run.seats, seat])
        run.write(f"name.{seat}", name)
        for key, start in run.pack.opening([seat]).items():
            if key not in run.state:
                run.write(key, start)


class Retire(Effect):
    """Takes a seat out of `seats`, or brings it `back`. It keeps its facts."""

    retire: Value
    back: bool = False

    def where(self) -> Where:
        return self.retire.where

    def apply(self, run: Run, local: Locals) -> None:
        seat = self.retire.among(run.seats, run, local)
        if self.back:
            _check_name_is_still_free(run, seat)
        run.write(f"retired.{seat}", None if self.back else True)


class EndBattle(Effect):
    """Ends the battle and all its facts, and so begins the next."""

    ends: Literal[True] = Field(alias="end-battle")

    def where(self) -> Where:
        return NOWHERE  # a bare flag has no line

    def apply(self, run: Run, local: Locals) -> None:
        run.end_battle()


def _check_name_is_still_free(run: Run, seat: str) -> None:
    name = run.words(seat)
    try:
        check_seat_name(run, plain(name), seat)
    except Refused:
        problem = _("Someone else is already called **%(name)s**. Rename one of the two first.")
        raise Refused(problem % {"name": name}) from None
