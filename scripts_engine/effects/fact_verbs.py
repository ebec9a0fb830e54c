"""The verbs that change tracks, values and stickers."""

from typing import Annotated

from pydantic import Field

from scripts_engine.effects.effect import Effect
from scripts_engine.effects.run import Run
from scripts_engine.errors import PackError, Refused, Where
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
    given,
    names,
    refers,
)
from scripts_engine.source import where_of
from scripts_engine.state import key_of

Sticker = Annotated[NamingOperand, names("sticker"), ANYTHING]
Track = Annotated[str, refers("track"), STRING]


class FactEffect(Effect):
    """An effect on a fact, which is a seat's if `seat` is given."""

    seat: Value = given(NOTHING)

    def owner(self, run: Run, local: Locals, per: str | None) -> str | None:
        if bool(per) != (self.seat is not NOTHING):
            remedy = "Give `seat`." if per else "Remove `seat`."
            raise PackError.at(self.where(), "This does not fit the fact's `per`.", remedy)
        return self.seat.among(run.seats, run, local) if per else None

    def move_track(self, run: Run, local: Locals, name: str, number: int) -> None:
        seat = self.owner(run, local, run.pack.tracks[name].per)
        low, high = run.pack.tracks[name].bounds(run, seat)
        run.write(key_of("track", name, seat), max(low, min(high, number)))

    def track(self, run: Run, local: Locals, name: str) -> int:
        return run.state[key_of("track", name, self.owner(run, local, run.pack.tracks[name].per))]


class Set(FactEffect):
    set: Annotated[str, refers("track or value"), STRING]
    to: Value

    def where(self) -> Where:
        return where_of(self.set)

    def apply(self, run: Run, local: Locals) -> None:
        if self.set in run.pack.tracks:
            self.move_track(run, local, self.set, self.to.number(run, local))
        else:
            seat = self.owner(run, local, run.pack.values[self.set].per)
            run.write(key_of("value", self.set, seat), self.to.storable(run, local))


class Add(FactEffect):
    """Moves a track, stopping at its ends."""

    add: Track
    by: Amount = constant(1)

    def where(self) -> Where:
        return where_of(self.add)

    def apply(self, run: Run, local: Locals) -> None:
        total = self.track(run, local, self.add) + self.by.number(run, local)
        self.move_track(run, local, self.add, total)


class Pay(FactEffect):
    """Lowers a track, or refuses the move if there is too little."""

    pay: Track
    by: Amount = constant(1)

    def where(self) -> Where:
        return where_of(self.pay)

    def apply(self, run: Run, local: Locals) -> None:
        track = run.pack.tracks[self.pay]
        held, price = self.track(run, local, self.pay), self.by.number(run, local)
        if held - price < track.min:
            raise Refused(f"That takes {price} {track.label}, and there is only {held}.")
        self.move_track(run, local, self.pay, held - price)


class Reset(Effect):
    """Puts facts back to their start, for every seat."""

    reset: Annotated[list[Annotated[str, refers("fact"), STRING]], ONE_OR_MORE, Field(min_length=1)]

    def where(self) -> Where:
        return where_of(self.reset[0])

    def apply(self, run: Run, local: Locals) -> None:
        for name in self.reset:
            starts = run.pack.starts(name, run.seats)
            run.spend(1 + len(starts))
            for key, start in starts.items():
                if run.fact(key) != start:
                    run.write(key, start)


class Stick(FactEffect):
    """Places a sticker. Nothing happens once all its copies are active."""

    stick: Sticker
    count: Amount = constant(1)

    def where(self) -> Where:
        return self.stick.where

    def apply(self, run: Run, local: Locals) -> None:
        code = self.stick.among(run.pack.stickers, run, local)
        sticker = run.pack.stickers[code]
        key = key_of("sticker", code, self.owner(run, local, sticker.per))
        run.write(key, min(sticker.copies, run.fact(key) + max(0, self.count.number(run, local))))


class Cancel(FactEffect):
    """Cancels one active copy of a sticker, if there is one."""

    cancel: Sticker

    def where(self) -> Where:
        return self.cancel.where

    def apply(self, run: Run, local: Locals) -> None:
        code = self.cancel.among(run.pack.stickers, run, local)
        seat = self.owner(run, local, run.pack.stickers[code].per)
        active, cancelled = key_of("sticker", code, seat), key_of("cancelled", code, seat)
        if run.fact(active):
            run.write(active, run.fact(active) - 1)
            run.write(cancelled, run.fact(cancelled) + 1)
