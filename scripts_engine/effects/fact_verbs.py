"""The verbs that change tracks, values, lists and stickers."""

from typing import Annotated

from pydantic import Field

from scripts_engine.effects.effect import Effect
from scripts_engine.effects.run import Run
from scripts_engine.errors import Fault, PackError, Refused, Where
from scripts_engine.expressions import (
    ANYTHING,
    NOTHING,
    ONE_OR_MORE,
    STRING,
    Amount,
    Locals,
    NamingOperand,
    Value,
    constant,
    default_to,
    names,
    refers,
)
from scripts_engine.facts import DeclaredFact, ItemList
from scripts_engine.json_types import stored_number
from scripts_engine.language import _
from scripts_engine.source import where_of
from scripts_engine.state import Key

StickerCode = Annotated[NamingOperand, names("sticker"), ANYTHING]
FactName = Annotated[str, refers("fact"), STRING]


class FactEffect(Effect):
    """An effect on a fact, which is a seat's if `seat` is given."""

    seat: Value = default_to(NOTHING)

    def key(self, run: Run, local: Locals, name: str, fact: DeclaredFact) -> Key:
        if bool(fact.per) != (self.seat is not NOTHING):
            raise PackError(self.seat_fault(fact))
        owner = self.seat.among(run.seats, run, local) if fact.per else ""
        return Key(fact.families[0], owner, name)

    def seat_fault(self, fact: DeclaredFact) -> Fault:
        if fact.per:
            return Fault(self.where(), "Each seat has its own copy of this fact.", "Give `seat`.")
        return Fault(self.where(), "All the seats share this fact.", "Remove `seat`.")


class Set(FactEffect):
    set: Annotated[str, refers("track or value"), STRING]
    item: Value = default_to(NOTHING)
    to: Value

    def where(self) -> Where:
        return where_of(self.set)

    def apply(self, run: Run, local: Locals) -> None:
        fact = run.pack.stored[self.set]
        key = self.key(run, local, self.set, fact)
        item = self.item.storable(run, local)
        run.write_all(fact.assigned(run, key, item, self.to.storable(run, local)))


class Add(FactEffect):
    """Moves a track, stopping at its ends, or adds to the count of a list's item."""

    add: Annotated[str, refers("track"), STRING]
    item: Value = default_to(NOTHING)
    by: Amount = constant(1)

    def where(self) -> Where:
        return where_of(self.add)

    def apply(self, run: Run, local: Locals) -> None:
        fact = run.pack.stored[self.add]
        key = self.key(run, local, self.add, fact)
        item = self.item.storable(run, local)
        run.write_all(fact.added_to(run, key, item, self.by.number(run, local)))


class Pay(FactEffect):
    """Lowers a track, or refuses the move if there is too little."""

    pay: Annotated[str, refers("track that moves keep"), STRING]
    by: Amount = constant(1)

    def where(self) -> Where:
        return where_of(self.pay)

    def apply(self, run: Run, local: Locals) -> None:
        track = run.pack.tracks[self.pay]
        key = self.key(run, local, self.pay, track)
        held = stored_number(run.state[str(key)])
        price = self.by.number(run, local)
        if held - price < track.min:
            problem = _(
                "You do not have enough %(track)s. That takes %(price)s, and you have %(held)s."
            )
            raise Refused(problem % {"track": track.label, "price": price, "held": held})
        run.write_all(track.added_to(run, key, None, -price))


class Reset(Effect):
    """Puts facts back to their start: one seat's or everyone's, or one `item` of a list."""

    reset: Annotated[list[FactName], ONE_OR_MORE, Field(min_length=1)]
    seat: Value = default_to(NOTHING)
    item: Value = default_to(NOTHING)

    def where(self) -> Where:
        return where_of(self.reset[0])

    def apply(self, run: Run, local: Locals) -> None:
        seats = run.seats if self.seat is NOTHING else [self.seat.among(run.seats, run, local)]
        for name in self.reset:
            fact = run.pack.stored[name]
            if self.seat is not NOTHING and not fact.per:
                raise PackError(self.seat_fault(name))
            if self.item is NOTHING:
                run.reset(name, fact, seats)
            elif isinstance(fact, ItemList):
                for key in run.metered(fact.keys_for(name, run.pack, seats)):
                    run.write_all(fact.item_resets(run, key, self.item.storable(run, local)))
            else:
                problem = f"`{name}` is not a list."
                raise PackError.at(self.where(), problem, "Reset it without `item`.")

    def seat_fault(self, name: str) -> Fault:
        problem = f"`{name}` is not a fact that each seat has."
        return Fault(self.where(), problem, "Reset it without `seat`.")


class Stick(FactEffect):
    """Places a sticker. Nothing happens once all its copies are active."""

    stick: StickerCode
    count: Amount = constant(1)

    def where(self) -> Where:
        return self.stick.where

    def apply(self, run: Run, local: Locals) -> None:
        code = self.stick.among(run.pack.stickers, run, local)
        sticker = run.pack.stickers[code]
        key = str(self.key(run, local, code, sticker))
        more = max(0, self.count.number(run, local))
        run.write(key, min(sticker.copies, run.fact(key) + more))


class Cancel(FactEffect):
    """Cancels one active copy of a sticker, if there is one."""

    cancel: StickerCode

    def where(self) -> Where:
        return self.cancel.where

    def apply(self, run: Run, local: Locals) -> None:
        code = self.cancel.among(run.pack.stickers, run, local)
        active, cancelled = self.key(run, local, code, run.pack.stickers[code]).both_sides
        if run.fact(active):
            run.write(active, run.fact(active) - 1)
            run.write(cancelled, run.fact(cancelled) + 1)
