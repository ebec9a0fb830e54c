"""What the operators do with a pack's values. Values that do not fit are the pack's fault."""

import ast
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from scripts_engine.expressions.scope import Scope

ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
WITHOUT_SEAT = "a fact without its seat"


def described(value: object) -> str:
    """Returns a value as a fault names it."""
    match value:
        case None | bool():
            return f"`{str(value).lower()}`"
        case int():
            return f"the number {value}"
        case str():
            return f"the word `{value:.40}`"
        case list():
            return "a list"
        case dict():
            return "a table"
    return WITHOUT_SEAT


def as_list(scope: "Scope", items: object) -> list[object]:
    """Returns a list's items, or a table's keys."""
    if not isinstance(items, list | dict):
        raise scope.fault(f"a list is needed, not {described(items)}")
    return list(items)


def as_word(scope: "Scope", value: object) -> str:
    if not isinstance(value, str):
        raise scope.fault(f"a word is needed, not {described(value)}")
    return value


def as_whole(scope: "Scope", value: object) -> int:
    if not isinstance(value, int):
        raise scope.fault(f"a whole number is needed, not {described(value)}")
    return value


def as_key(scope: "Scope", value: object) -> str | int | None:
    if not isinstance(value, str | int | None):
        raise scope.fault(f"a word or a number is needed, not {described(value)}")
    return value


def as_seat(scope: "Scope", seat: object) -> str:
    if as_key(scope, seat) not in scope.seats:
        raise scope.fault(f"`{'none' if seat is None else seat}` is not a seat")
    return str(seat)


def calculate(
    scope: "Scope", operation: Callable[[Any, Any], Any], left: Any, right: Any
) -> object:
    if isinstance(left, int) and isinstance(right, int):
        if right == 0 and operation in (operator.floordiv, operator.mod):
            raise scope.fault("a number is divided by zero")
        return operation(left, right)
    if operation is not operator.add:
        raise scope.fault(f"whole numbers are needed, not {described(left)} and {described(right)}")
    are_words = isinstance(left, str) and isinstance(right, str)
    if not (are_words or (isinstance(left, list) and isinstance(right, list))):
        raise scope.fault(f"{described(right)} cannot be added to {described(left)}")
    return left + right


def compare(
    scope: "Scope", test: Callable[[object, object], bool], left: object, right: object
) -> bool:
    try:
        return test(left, right)
    except TypeError:
        raise scope.fault(f"{described(left)} cannot be compared with {described(right)}") from None


def column(scope: "Scope", row: object, name: str) -> object:
    """Returns the value of `row.name`."""
    if not isinstance(row, dict):
        raise scope.fault(f"`.{name}` needs a table, not {described(row)}")
    return row.get(name)


def item(scope: "Scope", items: Any, index: Any) -> object:
    """Returns a table's row, a list's item, or one seat's fact."""
    if isinstance(items, dict):
        if as_key(scope, index) not in items:
            raise scope.fault(f"the table has no row '{'none' if index is None else index}'")
        return items[index]
    if isinstance(items, list | str):
        if not -len(items) <= as_whole(scope, index) < len(items):
            raise scope.fault(f"item {index} is out of range, in a list of {len(items)}")
        return items[index]
    if not hasattr(items, "__getitem__"):
        raise scope.fault(f"{described(items)} has no items")
    return items[as_seat(scope, index)]


def portion(scope: "Scope", items: object, low: object, high: object) -> object:
    """Returns the slice `items[low:high]`."""
    if not isinstance(items, list | str):
        raise scope.fault(f"a list is needed, not {described(items)}")
    low, high = (None if end is None else as_whole(scope, end) for end in (low, high))
    return items[low:high]
