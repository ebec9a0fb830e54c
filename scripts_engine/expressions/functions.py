"""The functions that an expression may call. Each gets the scope first."""

from collections.abc import Callable
from inspect import signature
from math import inf
from typing import TYPE_CHECKING, Any

from scripts_engine import squares
from scripts_engine.errors import Fault, PackError, Where
from scripts_engine.expressions.budget import CHARACTERS_PER_STEP
from scripts_engine.expressions.operations import (
    as_key,
    as_list,
    as_seat,
    as_whole,
    as_word,
    described,
)
from scripts_engine.spelling import roman
from scripts_engine.state import key_of

if TYPE_CHECKING:
    from scripts_engine.expressions.scope import Scope
    from scripts_engine.facts import Sticker


class Function:
    """A built-in. It takes as many arguments as the code behind it does, after the scope."""

    def __init__(self, name: str, run: Callable[..., object]) -> None:
        self.name = name.replace("-", "_")
        self.run = run
        _, *parameters = signature(run).parameters.values()
        named = [each for each in parameters if each.kind is not each.VAR_POSITIONAL]
        self.parameters = [each.name for each in named]
        self.least = sum(each.default is each.empty for each in named)
        self.most = len(named) if named == parameters else inf

    def __call__(self, scope: "Scope", *args: object) -> object:
        if not self.takes(len(args)):
            raise PackError(self.miscounted(len(args), scope.where))
        return self.run(scope, *args)

    def takes(self, count: int) -> bool:
        return self.least <= count <= self.most

    def miscounted(self, count: int, where: Where) -> Fault:
        wanted = f"at least {self.least}" if count < self.least else f"at most {self.most}"
        if self.least == self.most:
            wanted = str(self.least)
        problem = f"`{self.name}` takes {wanted}, and is given {count}."
        return Fault(where, problem, f"Write `{self.name}({', '.join(self.parameters)})`.")


def _range(scope: "Scope", start: Any, stop: Any = ..., step: Any = 1) -> list[int]:
    ends = (0, start) if stop is ... else (start, stop)
    if as_whole(scope, step) == 0:
        raise scope.fault("`range` cannot count in steps of 0")
    numbers = range(as_whole(scope, ends[0]), as_whole(scope, ends[1]), step)
    return list(scope.metered(numbers))


def _length(scope: "Scope", items: object) -> int:
    return len(items if isinstance(items, str | dict) else as_list(scope, items))


def _ordered(scope: "Scope", order: Callable[[Any], Any], items: list[object]) -> object:
    try:
        return order(items)
    except TypeError:
        raise scope.fault("only numbers, or only words, can be put in order") from None


def _extreme(pick: Callable[[Any], Any]) -> Callable[..., object]:
    def extreme(scope: "Scope", items: object, *more: object) -> object:
        candidates = [items, *more] if more else as_list(scope, items)
        if not candidates:
            raise scope.fault(f"`{pick.__name__}` is given an empty list")
        return _ordered(scope, pick, candidates)

    return extreme


def _sum(scope: "Scope", items: object) -> int:
    return sum(as_whole(scope, item) for item in as_list(scope, items))


def _unique(scope: "Scope", items: object) -> list[object]:
    return list(dict.fromkeys(as_key(scope, item) for item in as_list(scope, items)))


def _index(scope: "Scope", items: object, item: object) -> int:
    listed = as_list(scope, items)
    if item not in listed:
        raise scope.fault(f"{described(item)} is not in the list")
    return listed.index(item)


def _without(scope: "Scope", items: object, others: object) -> list[object]:
    left = as_list(scope, items)
    for other in as_list(scope, others):
        if other in scope.weigh(left):
            left.remove(other)
    return left


def _get(scope: "Scope", table: object, key: object, otherwise: object = None) -> object:
    if not isinstance(table, dict):
        raise scope.fault(f"`get` needs a table, not {described(table)}")
    return table.get(as_key(scope, key), otherwise)


def _plural(scope: "Scope", number: object, one: object, many: object = "") -> str:
    noun = one if number == 1 else many or as_word(scope, one) + "s"
    return f"{scope.words(number)} {as_word(scope, noun)}"


def _join(scope: "Scope", items: object, between: object) -> str:
    words = [scope.words(item) for item in as_list(scope, items)]
    joiner = as_word(scope, between)
    return joiner.join(scope.metered(words, 1 + len(joiner) // CHARACTERS_PER_STEP))


def _sticker(scope: "Scope", code: object) -> "Sticker":
    sticker = scope.pack.stickers.get(as_word(scope, code))
    if not sticker:
        raise scope.fault(f"there is no sticker `{code}`")
    return sticker


def _counted(scope: "Scope", name: Any, seat: Any = None) -> bool:
    """Returns whether anyone has marked this counter. Until then it reads as its start."""
    return scope.fact(key_of("track", as_word(scope, name), seat)) is not None


def _copies(family: str) -> Callable[..., int]:
    def copies(scope: "Scope", code: Any, seat: Any = None) -> int:
        sticker = _sticker(scope, code)
        if sticker.per and not seat:
            seats = scope.metered(scope.seats)
            return _sum(scope, [scope.fact(key_of(family, code, each)) for each in seats])
        count: int = scope.fact(key_of(family, code, seat if sticker.per else None))
        return count

    return copies


def _after(scope: "Scope", seat: object) -> list[str]:
    later = scope.seats[scope.seats.index(as_seat(scope, seat)) + 1 :]
    return [each for each in later if not scope.is_retired(each)]


def _kinds(scope: "Scope", board: Any, *places: Any) -> list[str]:
    kinds = scope.kinds(board)
    for place in places:
        kinds = [kind for kind in kinds if place in scope.places(board, kind)]
    return kinds


def _far_end(scope: "Scope", board: Any, kind: Any, place: Any) -> str | None:
    for stored in scope.stored_places(board, kind):
        if squares.near_end(stored) == place:
            return squares.far_end(stored)
    return None


_BUILT_INS: dict[str, Callable[..., Any]] = {
    "abs": lambda scope, number: abs(as_whole(scope, number)),
    "all": lambda scope, items: all(as_list(scope, items)),
    "any": lambda scope, items: any(as_list(scope, items)),
    "first": lambda scope, items: next(iter(as_list(scope, items)), None),
    "get": _get,
    "index": _index,
    "len": _length,
    "list": as_list,
    "max": _extreme(max),
    "min": _extreme(min),
    "range": _range,
    "sorted": lambda scope, items: _ordered(scope, sorted, as_list(scope, items)),
    "sum": _sum,
    "unique": _unique,
    "without": _without,
    "join": _join,
    "plural": _plural,
    "roman": lambda scope, number: roman(as_whole(scope, number)),
    "words": lambda scope, value: scope.words(value),
    "active": _copies("sticker"),
    "cancelled": _copies("cancelled"),
    "sticker-label": lambda scope, code: _sticker(scope, code).label,
    "counted": _counted,
    "after": _after,
    "retired-seats": lambda scope: [seat for seat in scope.seats if scope.is_retired(seat)],
    "far-end": _far_end,
    "is-at": lambda scope, place: scope.is_at([as_key(scope, place)]),
    "kinds": _kinds,
    "places": lambda scope, board, kind: scope.places(board, kind),
}
FUNCTIONS = {name: Function(name, run) for name, run in _BUILT_INS.items()}

# What the first argument names, so that the checker can look for it.
NAMED_FIRST = {
    "active": "sticker",
    "cancelled": "sticker",
    "counted": "track",
    "sticker-label": "sticker",
    "far-end": "board",
    "is-at": "stop or group",
    "kinds": "board",
    "places": "board",
}
