"""Values and words as a pack writes them, with the expressions that may be inside."""

import re
from collections.abc import Callable, Container
from typing import TYPE_CHECKING, Any

from scripts_engine.errors import PackError, Where
from scripts_engine.expressions.budget import A_STEP_OF_TEXT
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
            self.run = lambda scope, local: scope.weigh([p(scope, local) for p in self.parts])
        elif isinstance(raw, dict):
            raise PackError.at(where, "A table cannot stand here.", "Put it under `data`.")
        else:
            self.constant = str(raw) if isinstance(raw, str) else raw
            self.run = lambda scope, local: self.constant

    @classmethod
    def literal(cls, value: Any) -> "Operand":
        """A value that someone typed, which is never worked out."""
        operand = cls(None, NOWHERE)
        operand.constant = value
        return operand

    def __call__(self, scope: "Scope", local: Locals = NO_LOCALS) -> Any:
        return self.run(scope, local)

    def number(self, scope: "Scope", local: Locals = NO_LOCALS) -> int:
        return self._as_number(self.run(scope, local))

    def number_or_none(self, scope: "Scope", local: Locals = NO_LOCALS) -> int | None:
        value = self.run(scope, local)
        return None if value is None else self._as_number(value)

    def _as_number(self, value: Any) -> int:
        if not isinstance(value, int):
            raise PackError.at(self.where, "This is not a number.", "Give a whole number.")
        return int(value)

    def items(self, scope: "Scope", local: Locals = NO_LOCALS) -> list[Any]:
        """A list's items, or a table's keys."""
        if not isinstance(value := self.run(scope, local), list | dict):
            raise PackError.at(self.where, "This is not a list.", "Check the values that reach it.")
        return list(scope.metered(value))

    def options(self, scope: "Scope", local: Locals = NO_LOCALS) -> list[Any]:
        """Items that a player can name."""
        return storable(self.items(scope, local), scope, self.where)

    def storable(self, scope: "Scope", local: Locals = NO_LOCALS) -> Any:
        value = self.run(scope, local)
        return value if value is None else storable(value, scope, self.where)

    def among(self, declared: Container[str], scope: "Scope", local: Locals = NO_LOCALS) -> str:
        """The id that this gives, which must be one of those declared."""
        name = self.storable(scope, local) if self.parts else self.constant
        if not isinstance(name, str) or name not in declared:
            problem = f"This gave `{name}`, which is not declared."
            where = self.where if self.where.line else scope.where  # A bare number has no line.
            raise PackError.at(where, problem, "Check the values that reach it.")
        return name


def storable(value: Any, scope: "Scope", where: Where) -> Any:
    """A value that a save can hold."""
    for item in value if isinstance(value, list) else [value]:
        if not (item is None or isinstance(item, (str, int))):
            problem = "This is not a word, a number, a flag or a list of them."
            raise PackError.at(where, problem, "Check the values that reach it.")
    return scope.weigh(value)


class Text:
    """Words with `{expressions}` in them, or a list of cases, of which the first to fit is said."""

    __slots__ = ("cases", "fixed", "where")

    def __init__(self, raw: Any, where: Where) -> None:
        self.where = where
        self.cases = [self._case(case) for case in (raw if isinstance(raw, list) else [raw])]
        self.fixed = self._fixed()

    def _case(self, raw: Any) -> tuple[Expression | None, list[str | Expression]]:
        case = raw if isinstance(raw, dict) else {"text": raw}
        text, test = case.get("text"), case.get("if")
        if not isinstance(text, str | int) or case.keys() - {"if", "text"}:
            remedy = "Quote text that starts with { or holds ': '. A case has `if` and `text`."
            raise PackError.at(self.where, "This is not text.", remedy)
        where = where_of(text, self.where)
        condition = None if test is None else expression(test, where_of(test, where))
        pieces: list[str | Expression] = []
        for place, piece in enumerate(re.split(r"\{([^{}]*)\}", str(text).strip())):
            is_in_braces = place % 2
            pieces.append(Expression(piece, where) if is_in_braces else piece)
        return condition, pieces

    def _fixed(self) -> str | None:
        """Its words, if nothing in it is worked out, as in most."""
        match self.cases:
            case []:
                return ""
            case [(None, [str() as words])]:
                return words
        return None

    @property
    def parts(self) -> list[Expression]:
        everything = (part for test, pieces in self.cases for part in (test, *pieces))
        return [part for part in everything if isinstance(part, Expression)]

    def __call__(self, scope: "Scope", local: Locals = NO_LOCALS) -> str:
        if self.fixed is not None:
            scope.spend(2 + len(self.fixed) // A_STEP_OF_TEXT)
            return self.fixed
        scope.spend(2)
        for test, pieces in self.cases:
            if test is None or test(scope, local):
                return self._said(pieces, scope, local)
        return ""

    def _said(self, pieces: list[str | Expression], scope: "Scope", local: Locals) -> str:
        outer, scope.where = scope.where, self.where
        words = []
        for piece in pieces:
            words.append(piece if isinstance(piece, str) else scope.words(piece(scope, local)))
        text = scope.weigh("".join(words))
        scope.where = outer
        return text


class NamingOperand(Operand):
    """An operand that gives the id of something of `kind`."""

    __slots__ = ("kind",)
    kind: str


def is_worked_out(raw: Any) -> bool:
    return isinstance(raw, str) and raw.startswith("=")


def expression(raw: Any, where: Where) -> Expression:
    if isinstance(raw, dict | list):
        raise PackError.at(where, "This is not an expression.", "Quote one that starts with [.")
    return Expression(str(raw).removeprefix("="), where)


SILENT = Text([], NOWHERE)
NOTHING = Operand(None, NOWHERE)


def holds(test: Expression | None, scope: "Scope", local: Locals = NO_LOCALS) -> bool:
    return test is None or bool(test(scope, local))
