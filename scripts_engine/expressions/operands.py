"""Values as a pack writes them, with the expressions that may be inside."""

from collections.abc import Callable, Container
from typing import TYPE_CHECKING, Any

from scripts_engine.errors import PackError, Where
from scripts_engine.expressions.compiler import NO_LOCALS, Expression, Locals
from scripts_engine.source import NOWHERE, where_of

if TYPE_CHECKING:
    from scripts_engine.expressions.scope import Scope


class Operand:
    """A value as written, or worked out if it starts with `=`. A list may hold either."""

    __slots__ = ("constant", "parts", "run", "where")
    run: Callable[["Scope", Locals], Any]

    def __init__(self, raw: Any, where: Where) -> None:
        self.where = where
        self.constant: Any = None
        self.parts: list[Expression | Operand] = []
        if is_worked_out(raw):
            self.run = Expression(raw[1:], where)
            self.parts = [self.run]
        elif isinstance(raw, list):
            self.parts = [Operand(item, where_of(item, where)) for item in raw]
            self.run = self._as_list
        elif isinstance(raw, dict):
            raise PackError.at(where, "A table is not allowed here.", "Put it under `data`.")
        else:
            self.constant = str(raw) if isinstance(raw, str) else raw
            self.run = self._as_written

    def _as_written(self, scope: "Scope", local: Locals) -> object:
        return self.constant

    def _as_list(self, scope: "Scope", local: Locals) -> object:
        return scope.weigh([part(scope, local) for part in self.parts])

    @classmethod
    def literal(cls, value: object) -> "Operand":
        """Returns a value that someone typed, which is never worked out."""
        operand = cls(None, NOWHERE)
        operand.constant = value
        return operand

    def __call__(self, scope: "Scope", local: Locals = NO_LOCALS) -> object:
        return self.run(scope, local)

    def number(self, scope: "Scope", local: Locals = NO_LOCALS) -> int:
        return self._as_number(self.run(scope, local))

    def number_or_none(self, scope: "Scope", local: Locals = NO_LOCALS) -> int | None:
        value = self.run(scope, local)
        return None if value is None else self._as_number(value)

    def _as_number(self, value: object) -> int:
        if not isinstance(value, int):
            raise PackError.at(self.where, "This is not a number.", "Give a whole number.")
        return int(value)

    def items(self, scope: "Scope", local: Locals = NO_LOCALS) -> list[object]:
        """Returns a list's items, or a table's keys."""
        if not isinstance(value := self.run(scope, local), list | dict):
            raise PackError.at(self.where, "This is not a list.", "Check the values that reach it.")
        return list(scope.metered(value))

    def options(self, scope: "Scope", local: Locals = NO_LOCALS) -> list[Any]:
        """Returns items that a player can name."""
        items = self.items(scope, local)
        storable(items, scope, self.where)
        return items

    def storable(self, scope: "Scope", local: Locals = NO_LOCALS) -> Any:
        value = self.run(scope, local)
        return value if value is None else storable(value, scope, self.where)

    def among(self, declared: Container[str], scope: "Scope", local: Locals = NO_LOCALS) -> str:
        """Returns the id that this gives, which must be one of those declared."""
        name = self.storable(scope, local) if self.parts else self.constant
        if not isinstance(name, str) or name not in declared:
            problem = f"This gave `{name}`, which is not declared."
            where = self.where if self.where.line else scope.where  # A bare number has no line.
            raise PackError.at(where, problem, "Check the values that reach it.")
        return name


def storable(value: object, scope: "Scope", where: Where) -> Any:
    """Returns a value that a save can hold."""
    for item in value if isinstance(value, list) else [value]:
        if not (item is None or isinstance(item, (str, int))):
            problem = "This is not a word, a number, a flag or a list of them."
            raise PackError.at(where, problem, "Check the values that reach it.")
    return scope.weigh(value)


class NamingOperand(Operand):
    """An operand that gives the id of something of `kind`."""

    __slots__ = ("kind",)
    kind: str


def is_worked_out(raw: object) -> bool:
    return isinstance(raw, str) and raw.startswith("=")


def expression(raw: object, where: Where) -> Expression:
    if isinstance(raw, dict | list):
        raise PackError.at(where, "This is not an expression.", "Quote one that starts with [.")
    return Expression(str(raw).removeprefix("="), where)


NOTHING = Operand(None, NOWHERE)


def holds(test: Expression | None, scope: "Scope", local: Locals = NO_LOCALS) -> bool:
    """Returns whether a test is true. A missing test is."""
    return test is None or bool(test(scope, local))
