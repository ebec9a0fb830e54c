"""The functions that an expression may call. Each gets the scope first."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from scripts_engine import squares
from scripts_engine.expressions.compiler import as_list
from scripts_engine.spelling import roman
from scripts_engine.state import key_of

if TYPE_CHECKING:
    from scripts_engine.expressions.scope import Scope


def _range(scope: "Scope", *ends: int) -> list[int]:
    scope.spend(len(numbers := range(*ends)))
    return list(numbers)


def _get(scope: "Scope", table: Any, key: Any, otherwise: Any = None) -> Any:
    if not isinstance(table, dict):
        raise TypeError("`get` needs a table")
    return table.get(key, otherwise)


def _plural(scope: "Scope", number: int, one: str, many: str = "") -> str:
    return scope.words(number) + " " + (one if number == 1 else many or one + "s")


def _join(scope: "Scope", items: Any, between: str) -> str:
    words = [scope.words(item) for item in as_list(items)]
    scope.spend(len(words) * (1 + len(between) // 16))
    return str.join(between, words)


def _copies(family: str) -> Callable[..., int]:
    def copies(scope: "Scope", code: str, seat: str | None = None) -> int:
        if code not in scope.pack.stickers:
            raise LookupError(f"there is no sticker `{code}`")
        if scope.pack.stickers[code].per and not seat:
            scope.spend(len(scope.seats))
            return sum(scope.fact(key_of(family, code, each)) for each in scope.seats)
        return scope.fact(key_of(family, code, seat if scope.pack.stickers[code].per else None))

    return copies


def _kinds(scope: "Scope", board: str, *place: Any) -> list[str]:
    kinds = scope.kinds(board)
    for each in place:
        kinds = [kind for kind in kinds if each in scope.places(board, kind)]
    return kinds


def _far_end(scope: "Scope", board: str, kind: str, place: Any) -> str | None:
    stored = scope.stored_places(board, kind)
    return next((squares.far_end(s) for s in stored if squares.near_end(s) == place), None)


def _without(scope: "Scope", items: Any, others: Any) -> list[Any]:
    left = as_list(items)
    for other in as_list(others):
        if other in scope.weigh(left):
            left.remove(other)
    return left


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": lambda scope, number: abs(number),
    "all": lambda scope, items: all(as_list(items)),
    "any": lambda scope, items: any(as_list(items)),
    "first": lambda scope, items: next(iter(as_list(items)), None),
    "get": _get,
    "index": lambda scope, items, item: as_list(items).index(item),
    "len": lambda scope, items: len(items),
    "list": lambda scope, items: as_list(items),
    "max": lambda scope, first, *rest: max(first, *rest),
    "min": lambda scope, first, *rest: min(first, *rest),
    "range": _range,
    "sorted": lambda scope, items: sorted(as_list(items)),
    "sum": lambda scope, items: sum(as_list(items)),
    "unique": lambda scope, items: list(dict.fromkeys(as_list(items))),
    "without": _without,
    "join": _join,
    "plural": _plural,
    "roman": lambda scope, number: roman(number),
    "words": lambda scope, value: scope.words(value),
    "active": _copies("sticker"),
    "cancelled": _copies("cancelled"),
    "after": lambda scope, seat: scope.seats[scope.seats.index(seat) + 1 :],
    "far-end": _far_end,
    "is-at": lambda scope, place: scope.is_at([place]),
    "kinds": _kinds,
    "places": lambda scope, board, kind: scope.places(board, kind),
}

# What the first argument names, so that the checker can look for it.
NAMED_FIRST = {
    "active": "sticker",
    "cancelled": "sticker",
    "far-end": "board",
    "is-at": "stop or group",
    "kinds": "board",
    "places": "board",
}
