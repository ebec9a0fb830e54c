"""What a fact or an answer can be, as far as that is known without playing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from scripts_engine.arguments import Argument, Die, Number, OneOf, SomeOf, SquareOf
from scripts_engine.errors import Fault, Where
from scripts_engine.expressions import MAX_NUMBER, Expression, Operand, as_id
from scripts_engine.loading.links import suggestion
from scripts_engine.pack import Pack
from scripts_engine.spelling import form_value, slug, tidy
from scripts_engine.squares import UNPLACED, Area

MAX_LISTED = 12  # options that a remedy names
MAX_SEARCHED = 200  # A longer list is not looked through, so that no pack makes this slow.


@dataclass(frozen=True)
class Range:
    """Some options, or else the whole numbers from `low` to `high`."""

    options: list[Any] | None = None
    low: int = -MAX_NUMBER
    high: int = MAX_NUMBER
    several: bool = False  # a list of the options, not one of them

    def has(self, value: object) -> bool:
        if self.options is not None:
            return value in self.options
        return isinstance(value, int) and self.low <= value <= self.high

    def lint_warnings(self, name: str, values: Iterable[object], where: Where) -> Iterator[Fault]:
        """Yields a warning for each value that `name` can never be. `none` is always allowed."""
        for value in values:
            if value is not None and not self.has(value):
                problem = (
                    f"`{name}` can never {'hold' if self.several else 'be'} {_as_written(value)}."
                )
                yield Fault(where, problem, self.advice(value))

    def advice(self, value: object) -> str:
        if self.options is None:
            if not isinstance(value, int):
                return "Give a whole number, or start an expression with `= `."
            if value < self.low:
                return f"It is at least {self.low}."
            return f"It is at most {self.high}."
        words = [option for option in self.options if isinstance(option, str)]
        if close := suggestion(str(value), words):
            return close
        if not 0 < len(self.options) <= MAX_LISTED:
            return "Correct it, or declare it."
        *others, last = map(_as_written, self.options)
        return f"Use {', '.join(others)} or {last}." if others else f"Use {last}."


def _as_written(value: object) -> str:
    if isinstance(value, str):
        return f"'{value:.60}'"
    return "a list" if isinstance(value, list) else str(value).lower()


def constants(operand: Operand) -> list[Any]:
    """Returns the values that stand in an operand as they are: itself, or a list's items."""
    if not operand.parts:
        return [] if operand.constant is None else [operand.constant]
    return [part.constant for part in operand.parts if isinstance(part, Operand) and not part.parts]


def _fixed_list(pack: Pack, listing: Operand) -> list[Any] | None:
    """Returns a list that is written out, here or under `data`. Any other is known only in play."""
    if isinstance(listing.run, Expression):
        table = pack.data.get(as_id(listing.run.source))
        if isinstance(table, list | dict) and len(table) <= MAX_SEARCHED:
            return list(table)
        return None
    if len(listing.parts) > MAX_SEARCHED:
        return None
    items = constants(listing)
    return items if len(items) == len(listing.parts) else None


def _options(pack: Pack, listing: Operand, *, several: bool = False) -> Range | None:
    options = _fixed_list(pack, listing)
    return None if options is None else Range(options, several=several)


def _between(low: int | None, high: int | None) -> Range:
    return Range(low=-MAX_NUMBER if low is None else low, high=MAX_NUMBER if high is None else high)


def fact_range(pack: Pack, name: str) -> Range | None:
    if track := pack.tracks.get(name):
        return _between(track.min, track.max.constant)
    declared = dict(pack.values.get(name, {}))
    if declared.get("number"):
        return _between(*declared["number"])
    if listing := declared.get("one_of") or declared.get("some_of"):
        return _options(pack, listing, several=bool(declared.get("some_of")))
    is_flag = isinstance(declared.get("start"), bool) and not declared.get("definition")
    return Range([True, False]) if is_flag else None


def starts(pack: Pack, name: str) -> list[object]:
    """Returns what a track or a value starts as, or starts by holding."""
    start: object = (pack.tracks.get(name) or pack.values[name]).start
    if isinstance(start, Operand):
        return constants(start)
    return start if isinstance(start, list) else [start]


def answer_range(pack: Pack, argument: Argument) -> Range | None:
    match argument:
        case OneOf():
            return _options(pack, argument.one_of)
        case SomeOf():
            return _options(pack, argument.some_of, several=True)
        case Number():
            return _between(argument.number[0].constant, argument.number[1].constant)
        case Die(count=None):
            return _between(1, argument.die)
        case SquareOf():
            return place_range(pack, argument.square.constant)
    return None


def place_range(pack: Pack, name: str | None) -> Range | None:
    if not (board := pack.boards.get(name or "")):
        return None
    if board.grid:
        return _squares(board.grid)
    return _options(pack, board.places)


@lru_cache(maxsize=32)
def _squares(grid: Area) -> Range:
    return Range([*map(str, grid.squares), UNPLACED])


def seat_range(pack: Pack) -> Range | None:
    seats = _fixed_list(pack, pack.setup.seats)
    return None if seats is None else Range([slug(tidy(form_value(seat))) for seat in seats])
