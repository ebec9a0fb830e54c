"""The verbs of a pack: one small class for each."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator, Field

from scripts_engine import boards
from scripts_engine.arguments import keyed_union
from scripts_engine.errors import PackError, Refused, Where
from scripts_engine.expressions import Locals, as_id
from scripts_engine.fields import (
    ANYTHING,
    NOTHING,
    ONE_OR_MORE,
    SILENT,
    STRING,
    Declaration,
    Formula,
    Id,
    NamingOperand,
    Rulings,
    Value,
    Words,
    constant,
    given,
    names,
    refers,
)
from scripts_engine.run import MAX_LINES, Jump, Reason, Run
from scripts_engine.source import Located
from scripts_engine.squares import UNPLACED
from scripts_engine.state import Tested, key_of

Board = Annotated[NamingOperand, names("board"), ANYTHING]
Sticker = Annotated[NamingOperand, names("sticker"), ANYTHING]
Track = Annotated[Located, refers("track"), STRING]


class Effect(Declaration):
    condition: Formula | None = Field(None, alias="if")
    because: Words = given(SILENT)
    ruling: Rulings = []

    def attempt(self, run: Run, local: Locals) -> None:
        passed, tested = run.test(self.condition, local) if self.condition else (True, [])
        if passed:
            self.perform(run, local, tested)
        elif self.leaves():
            # What follows is reached only because this way out was not taken.
            run.reasons.append(Reason("", tested, 1))

    def perform(self, run: Run, local: Locals, tested: list[Tested], turnings: int = 0) -> None:
        depth = len(run.reasons)
        if tested or turnings or self.because is not SILENT:
            run.reasons.append(Reason(self.because(run, local), tested, turnings))
        run.rulings += self.ruling
        with run.blame(self.where()):
            run.spend(5)
            self.apply(run, local)
        del run.reasons[depth:]

    def leaves(self) -> bool:
        return False

    def where(self) -> Where:
        raise NotImplementedError

    def apply(self, run: Run, local: Locals) -> None:
        raise NotImplementedError


class FactEffect(Effect):
    """An effect on a fact, which is a seat's if `seat` is given."""

    seat: Value = given(NOTHING)

    def owner(self, run: Run, local: Locals, per: str | None) -> str | None:
        if bool(per) != (self.seat is not NOTHING):
            remedy = "Give `seat`." if per else "Remove `seat`."
            raise PackError.at(self.where(), "This does not fit the fact's `per`.", remedy)
        return run.named(self.seat, run.seats, local) if per else None

    def move_track(self, run: Run, local: Locals, name: str, number: int) -> None:
        seat = self.owner(run, local, run.pack.tracks[name].per)
        low, high = run.pack.tracks[name].bounds(run, seat)
        run.write(key_of("track", name, seat), max(low, min(high, number)))

    def track(self, run: Run, local: Locals, name: str) -> int:
        return run.state[key_of("track", name, self.owner(run, local, run.pack.tracks[name].per))]


class Set(FactEffect):
    set: Annotated[Located, refers("track or value"), STRING]
    to: Value

    def where(self) -> Where:
        return self.set.where

    def apply(self, run: Run, local: Locals) -> None:
        if self.set in run.pack.tracks:
            self.move_track(run, local, self.set, self.to.number(run, local))
        else:
            seat = self.owner(run, local, run.pack.values[self.set].per)
            run.write(key_of("value", self.set, seat), storable(self.to(run, local)))


def storable(value: Any) -> Any:
    items = value if isinstance(value, list) else [value]
    if not all(item is None or isinstance(item, str | int) for item in items):
        raise TypeError("a fact holds a word, a number, a flag or a list of them")
    return value


class Add(FactEffect):
    """Moves a track, stopping at its ends."""

    add: Track
    by: Value = constant(1)

    def where(self) -> Where:
        return self.add.where

    def apply(self, run: Run, local: Locals) -> None:
        total = self.track(run, local, self.add) + self.by.number(run, local)
        self.move_track(run, local, self.add, total)


class Pay(FactEffect):
    """Lowers a track, or refuses the move if there is too little."""

    pay: Track
    by: Value = constant(1)

    def where(self) -> Where:
        return self.pay.where

    def apply(self, run: Run, local: Locals) -> None:
        track = run.pack.tracks[self.pay]
        held, price = self.track(run, local, self.pay), self.by.number(run, local)
        if held - price < track.min:
            raise Refused(f"That takes {price} {track.label}, and there is only {held}.")
        self.move_track(run, local, self.pay, held - price)


class Reset(Effect):
    """Puts facts back to their start, for every seat."""

    reset: Annotated[
        list[Annotated[Located, refers("fact"), STRING]], ONE_OR_MORE, Field(min_length=1)
    ]

    def where(self) -> Where:
        return self.reset[0].where

    def apply(self, run: Run, local: Locals) -> None:
        for name in self.reset:
            starts = run.pack.starts(name, run.seats)
            run.spend(len(starts))
            for key, start in starts.items():
                if run.fact(key) != start:
                    run.write(key, start)


class Stick(FactEffect):
    """Places a sticker. Nothing happens once all its copies are active."""

    stick: Sticker
    count: Value = constant(1)

    def where(self) -> Where:
        return self.stick.where

    def apply(self, run: Run, local: Locals) -> None:
        code = run.named(self.stick, run.pack.stickers, local)
        sticker = run.pack.stickers[code]
        key = key_of("sticker", code, self.owner(run, local, sticker.per))
        run.write(key, min(sticker.copies, run.fact(key) + max(0, self.count.number(run, local))))


class Cancel(FactEffect):
    """Cancels one active copy of a sticker, if there is one."""

    cancel: Sticker

    def where(self) -> Where:
        return self.cancel.where

    def apply(self, run: Run, local: Locals) -> None:
        code = run.named(self.cancel, run.pack.stickers, local)
        seat = self.owner(run, local, run.pack.stickers[code].per)
        active, cancelled = key_of("sticker", code, seat), key_of("cancelled", code, seat)
        if run.fact(active):
            run.write(active, run.fact(active) - 1)
            run.write(cancelled, run.fact(cancelled) + 1)


class Put(Effect):
    put: Annotated[NamingOperand, names("piece"), ANYTHING]
    board: Board
    place: Value = constant(UNPLACED)
    far: Value = given(NOTHING)
    count: int = Field(1, ge=1, le=100)
    strict: bool = False

    def where(self) -> Where:
        return self.put.where

    def apply(self, run: Run, local: Locals) -> None:
        board = run.named(self.board, run.pack.boards, local)
        kind = run.named(self.put, (*run.pack.pieces, *run.seats), local)
        place, far = self.place(run, local), self.far(run, local)
        for _ in range(self.count):
            boards.put(run, board, kind, place, far, strict=self.strict)


class Take(Effect):
    """Takes pieces off a board: of one kind or `any`, from one place or all, a few or all."""

    take: Annotated[NamingOperand, names("piece"), ANYTHING]
    board: Board
    place: Value = given(NOTHING)
    count: int | None = Field(None, ge=1)

    def where(self) -> Where:
        return self.take.where

    def apply(self, run: Run, local: Locals) -> None:
        board = run.named(self.board, run.pack.boards, local)
        place = self.place(run, local)
        if self.take.constant == "any":
            kinds = run.kinds(board)
        else:
            kinds = [run.named(self.take, (*run.pack.pieces, *run.seats), local)]
        for kind in kinds:
            boards.take(run, board, kind, place, self.count)


class Copy(Effect):
    """Makes one board the same as another. With a hidden board, that is a checkpoint."""

    original: Board = Field(alias="copy")
    to: Board

    def where(self) -> Where:
        return self.original.where

    def apply(self, run: Run, local: Locals) -> None:
        original, to = (run.named(b, run.pack.boards, local) for b in (self.original, self.to))
        for kind in (*run.kinds(original), *run.kinds(to)):
            run.write(key_of("piece", kind, to), run.stored_places(original, kind))


class Read(Effect):
    """Reads a passage, and runs its effects."""

    read: Annotated[NamingOperand, names("passage"), ANYTHING]

    def where(self) -> Where:
        return self.read.where

    def apply(self, run: Run, local: Locals) -> None:
        name = run.named(self.read, run.pack.passages, local)
        passage = run.pack.passages[name]
        run.tell(name, passage.label, passage.title(run), passage.text(run))
        outer, run.passage = run.passage, passage.label
        run.block(passage.do, {})
        run.passage = outer


class Say(Effect):
    """Tells what happened, where the book has no numbered passage for it."""

    say: Words
    text: Words = given(SILENT)

    def where(self) -> Where:
        return self.say.where

    def apply(self, run: Run, local: Locals) -> None:
        run.tell("", "", self.say(run, local), self.text(run, local))


class Todo(Effect):
    """Asks for a change on the real table."""

    todo: Words

    def where(self) -> Where:
        return self.todo.where

    def apply(self, run: Run, local: Locals) -> None:
        if len(run.todo) >= MAX_LINES:
            raise OverflowError(f"one move gave over {MAX_LINES} things to do")
        if line := self.todo(run, local):
            run.todo.append(line)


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
            tested = looked_at + tested
            if passed:
                case.perform(run, local, tested, len(self.first) - 1)
                return


class Each(Effect):
    each: Id
    among: Value = Field(alias="in")
    do: "Effects"

    def binds(self) -> Iterable[str]:
        return [as_id(self.each)]

    def where(self) -> Where:
        return self.each.where

    def apply(self, run: Run, local: Locals) -> None:
        for item in self.among.items(run, local):
            run.spend(1)
            run.block(self.do, {**local, as_id(self.each): item})


def _die_range(raw: Any) -> Any:
    low, _, high = str(raw).partition("-")
    return low, high or low


class Table(Effect):
    """Runs the row that a roll falls in."""

    table: Value
    rows: "dict[Annotated[tuple[int, int], BeforeValidator(_die_range), STRING], Effects]"

    def where(self) -> Where:
        return self.table.where

    def apply(self, run: Run, local: Locals) -> None:
        roll = self.table.number(run, local)
        row = next((do for (low, high), do in self.rows.items() if low <= roll <= high), None)
        if row is None:
            raise PackError.at(self.where(), f"This table has no row for {roll}.", "Add one.")
        run.reasons.append(Reason(f"the roll was **{roll}**", []))
        run.block(row, local)


class Call(Effect):
    call: Annotated[Located, refers("script"), STRING]
    arguments: dict[Id, Value] = Field({}, alias="with")

    def where(self) -> Where:
        return self.call.where

    def apply(self, run: Run, local: Locals) -> None:
        inner = {as_id(name): value(run, local) for name, value in self.arguments.items()}
        run.block(run.pack.routines[self.call][1], inner)


class Goto(Effect):
    """Goes to a script, or waits at a stop, asking a seat if `ask` is given."""

    goto: Annotated[NamingOperand, names("stop or script"), ANYTHING]
    ask: Value = given(NOTHING)

    def leaves(self) -> bool:
        return True

    def where(self) -> Where:
        return self.goto.where

    def apply(self, run: Run, local: Locals) -> None:
        target = run.named(self.goto, run.pack.destinations, local)
        seat = None if self.ask is NOTHING else run.named(self.ask, run.seats, local)
        raise Jump(target, seat, self.where())


class Require(Effect):
    require: Formula
    otherwise: Words = Field(alias="else")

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
    "do": Do,
}

if TYPE_CHECKING:
    Effects = list[Effect]
else:
    Effects = list[keyed_union(VERBS, "an effect")]
