"""The verbs that tell and steer the story, and the table of all the verbs."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

from pydantic import BeforeValidator, Field

from scripts_engine.effects.board_verbs import Copy, Put, Take
from scripts_engine.effects.effect import Effect
from scripts_engine.effects.fact_verbs import Add, Cancel, Pay, Reset, Set, Stick
from scripts_engine.effects.fight_verbs import EndRound
from scripts_engine.effects.run import MAX_READINGS_OR_TODOS, Jump, Reason, Run
from scripts_engine.effects.table_verbs import EndBattle, Join, Retire
from scripts_engine.errors import PackError, Refused, Where
from scripts_engine.expressions import (
    ANYTHING,
    NO_TEXT,
    NOTHING,
    STRING,
    Amount,
    Formula,
    Id,
    Listing,
    Locals,
    NamingOperand,
    PackText,
    Value,
    as_id,
    default_to,
    keyed_union,
    names,
    refers,
)
from scripts_engine.language import _
from scripts_engine.source import where_of
from scripts_engine.state import Tested


class Read(Effect):
    """Reads a passage, and runs its effects."""

    read: Annotated[NamingOperand, names("passage"), ANYTHING]

    def where(self) -> Where:
        return self.read.where

    def apply(self, run: Run, local: Locals) -> None:
        name = self.read.among(run.pack.passages, run, local)
        passage = run.pack.passages[name]
        run.tell(name, passage.label, passage.title(run), passage.text(run))
        outer, run.passage = run.passage, passage.label
        run.block(passage.do, {})
        run.passage = outer


class Say(Effect):
    """Tells what happened, where the book has no numbered passage for it."""

    say: PackText
    text: PackText = default_to(NO_TEXT)

    def where(self) -> Where:
        return self.say.where

    def apply(self, run: Run, local: Locals) -> None:
        run.tell("", "", self.say(run, local), self.text(run, local))


class Todo(Effect):
    """Asks for a change on the real table."""

    todo: PackText
    chore: Id | None = None  # a later line for the same chore takes this one's place

    def where(self) -> Where:
        return self.todo.where

    def apply(self, run: Run, local: Locals) -> None:
        if len(run.todo) >= MAX_READINGS_OR_TODOS:
            raise run.fault(f"one move gave over {MAX_READINGS_OR_TODOS} things to do")
        if line := self.todo(run, local):
            run.todo.append(line)
            if self.chore:
                run.chores[line] = self.chore


class Do(Effect):
    do: "Effects" = Field(min_length=1)

    def leaves(self) -> bool:
        return self.do[-1].leaves()

    def where(self) -> Where:
        return self.do[0].where()

    def apply(self, run: Run, local: Locals) -> None:
        run.block(self.do, local)


class First(Effect):
    """Runs the first effect whose `if` holds. Those passed over are part of its reason."""

    first: "Effects" = Field(min_length=1)

    def where(self) -> Where:
        return self.first[0].where()

    def apply(self, run: Run, local: Locals) -> None:
        tested: list[Tested] = []
        for case in self.first:
            passed, looked_at = run.test(case.condition, local) if case.condition else (True, [])
            tested[:0] = looked_at
            if passed:
                case.perform(run, local, tested, len(self.first) - 1)
                return


class Each(Effect):
    each: Id
    among: Listing = Field(alias="in")
    do: "Effects"

    def binds(self) -> Iterable[str]:
        return [as_id(self.each)]

    def where(self) -> Where:
        return where_of(self.each)

    def apply(self, run: Run, local: Locals) -> None:
        for item in self.among.items(run, local):
            run.block(self.do, {**local, as_id(self.each): item})


def _die_range(raw: object) -> object:
    found = re.fullmatch(r"(\d{1,9})(?: ?[-–] ?(\d{1,9}))?", str(raw))
    if not found or int(found[1]) > int(found[2] or found[1]):
        raise ValueError("a row is one roll or a range of them, as in 1 or 2-7")
    return found[1], found[2] or found[1]


Rolls = Annotated[tuple[int, int], BeforeValidator(_die_range), STRING]


class Table(Effect):
    """Runs the row that a roll falls in."""

    table: Amount
    rows: "dict[Rolls, Effects]" = Field(min_length=1)

    def where(self) -> Where:
        return self.table.where

    def apply(self, run: Run, local: Locals) -> None:
        roll = self.table.number(run, local)
        for (low, high), row in run.metered(self.rows.items()):
            if low <= roll <= high:
                because = _("the roll was **%(roll)s**") % {"roll": roll}
                run.reasons.append(Reason(because, []))
                run.block(row, local)
                return
        raise PackError.at(self.where(), f"This table has no row for {roll}.", "Add one.")


class Call(Effect):
    call: Annotated[str, refers("script"), STRING]
    arguments: dict[Id, Value] = Field({}, alias="with")

    def where(self) -> Where:
        return where_of(self.call)

    def apply(self, run: Run, local: Locals) -> None:
        inner = {as_id(name): value(run, local) for name, value in self.arguments.items()}
        run.scripts.add(self.call)
        _, effects = run.pack.routines[self.call]
        run.block(effects, inner)


class Goto(Effect):
    """Goes to a script, or waits at a stop, asking a seat if `ask` is given."""

    goto: Annotated[NamingOperand, names("stop or script"), ANYTHING]
    ask: Value = default_to(NOTHING)

    def leaves(self) -> bool:
        return True

    def where(self) -> Where:
        return self.goto.where

    def apply(self, run: Run, local: Locals) -> None:
        target = self.goto.among(run.pack.destinations, run, local)
        seat = None if self.ask is NOTHING else self.ask.among(run.seats, run, local)
        raise Jump(target, seat, self.where())


class Require(Effect):
    require: Formula
    otherwise: PackText = Field(alias="else")

    def where(self) -> Where:
        return self.require.where

    def apply(self, run: Run, local: Locals) -> None:
        if not self.require(run, local):
            raise Refused(self.otherwise(run, local))


# `do` comes last: it is a verb only where there is no other.
VERBS: dict[str, type[Effect]] = {
    "set": Set,
    "add": Add,
    "pay": Pay,
    "reset": Reset,
    "stick": Stick,
    "cancel": Cancel,
    "put": Put,
    "take": Take,
    "copy": Copy,
    "read": Read,
    "say": Say,
    "todo": Todo,
    "first": First,
    "each": Each,
    "table": Table,
    "call": Call,
    "goto": Goto,
    "require": Require,
    "join": Join,
    "retire": Retire,
    "end-battle": EndBattle,
    "end-round": EndRound,
    "do": Do,
}

if TYPE_CHECKING:
    Effects = list[Effect]
else:
    Effects = list[keyed_union(VERBS, "This is not an effect.")]
