"""The kinds of field that a pack's declarations are made of."""

import re
from collections.abc import Callable, Container, Iterable
from typing import TYPE_CHECKING, Annotated, Any, Union

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    PlainValidator,
    Tag,
    WithJsonSchema,
)
from pydantic_core import PydanticCustomError

from scripts_engine.errors import PackError, Where
from scripts_engine.expressions.compiler import MAX_NUMBER, NO_LOCALS, Expression, Locals, as_id
from scripts_engine.source import NOWHERE, Located, where_of
from scripts_engine.spelling import as_number

if TYPE_CHECKING:
    from scripts_engine.expressions.scope import Scope


class Declaration(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    def binds(self) -> Iterable[str]:
        """The local names that this gives to the expressions inside it."""
        return ()


class Operand:
    """A value as written, or worked out if it starts with `=`. A list may hold either."""

    __slots__ = ("constant", "parts", "run", "where")
    run: Callable[["Scope", Locals], Any]

    def __init__(self, raw: Any, where: Where) -> None:
        self.where = where
        self.constant: Any = None
        self.parts: list[Expression | Operand] = []
        if _is_worked_out(raw):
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

    def __call__(self, scope: "Scope", local: Locals = NO_LOCALS) -> Any:
        return self.run(scope, local)

    def number(self, scope: "Scope", local: Locals = NO_LOCALS) -> int:
        if not isinstance(value := self(scope, local), int):
            raise PackError.at(self.where, "This is not a number.", "Give a whole number.")
        return int(value)

    def items(self, scope: "Scope", local: Locals = NO_LOCALS) -> list[Any]:
        """A list's items, or a table's keys."""
        if not isinstance(value := self(scope, local), list | dict):
            raise PackError.at(self.where, "This is not a list.", "Check the values that reach it.")
        scope.spend(1 + len(value))
        return list(value)

    def options(self, scope: "Scope", local: Locals = NO_LOCALS) -> list[Any]:
        """Items that a player can name."""
        return storable(self.items(scope, local), scope, self.where)

    def storable(self, scope: "Scope", local: Locals = NO_LOCALS) -> Any:
        return storable(self(scope, local), scope, self.where)

    def among(self, declared: Container[str], scope: "Scope", local: Locals = NO_LOCALS) -> str:
        """The id that this gives, which must be one of those declared."""
        name = self.storable(scope, local)
        if not isinstance(name, str) or name not in declared:
            problem = f"This gave `{name}`, which is not declared."
            where = self.where if self.where.line else scope.where  # A bare number has no line.
            raise PackError.at(where, problem, "Check the values that reach it.")
        return name


def storable(value: Any, scope: "Scope", where: Where) -> Any:
    """A value that a save can hold."""
    items = value if isinstance(value, list) else [value]
    if not all(item is None or isinstance(item, str | int) for item in items):
        problem = "This is not a word, a number, a flag or a list of them."
        raise PackError.at(where, problem, "Check the values that reach it.")
    return scope.weigh(value)


class Text:
    """Words with `{expressions}` in them, or a list of cases, of which the first to fit is said."""

    __slots__ = ("cases", "where")

    def __init__(self, raw: Any, where: Where) -> None:
        self.where = where
        self.cases = [self._case(case) for case in (raw if isinstance(raw, list) else [raw])]

    def _case(self, raw: Any) -> tuple[Expression | None, list[str | Expression]]:
        case = raw if isinstance(raw, dict) else {"text": raw}
        text, test = case.get("text"), case.get("if")
        if not isinstance(text, str | int) or case.keys() - {"if", "text"}:
            remedy = "Quote text that starts with { or holds ': '. A case has `if` and `text`."
            raise PackError.at(self.where, "This is not text.", remedy)
        where = where_of(text, self.where)
        pieces = re.split(r"\{([^{}]*)\}", str(text).strip())
        return (
            None if test is None else _expression(test, where_of(test, where)),
            [Expression(piece, where) if n % 2 else piece for n, piece in enumerate(pieces)],
        )

    @property
    def parts(self) -> list[Expression]:
        everything = (part for test, pieces in self.cases for part in (test, *pieces))
        return [part for part in everything if isinstance(part, Expression)]

    def __call__(self, scope: "Scope", local: Locals = NO_LOCALS) -> str:
        for test, pieces in self.cases:
            if test is None or test(scope, local):
                outer, scope.where = scope.where, self.where
                words = (p if isinstance(p, str) else scope.words(p(scope, local)) for p in pieces)
                text, scope.where = scope.weigh("".join(words)), outer
                return text
        return ""


class Reference(Located):
    """The id of something declared elsewhere. The checker looks for it in `kind`."""

    __slots__ = ("kind",)
    kind: str


class NamingOperand(Operand):
    """An operand that gives the id of something of `kind`."""

    __slots__ = ("kind",)
    kind: str


def _is_worked_out(raw: Any) -> bool:
    return isinstance(raw, str) and raw.startswith("=")


def _amount(raw: Any, where: Where) -> Operand:
    if _is_worked_out(raw):
        return Operand(raw, where)
    if (number := as_number(str(raw))) is None:
        raise PackError.at(where, "This is not a whole number.", "Start an expression with `= `.")
    return Operand(number, where)


def _listing(raw: Any, where: Where) -> Operand:
    if not isinstance(raw, list) and not _is_worked_out(raw):
        raise PackError.at(where, "This is not a list.", "Write [a, b], or `= ` and an expression.")
    return Operand(raw, where)


def _expression(raw: Any, where: Where) -> Expression:
    if isinstance(raw, dict | list):
        raise PackError.at(where, "This is not an expression.", "Quote one that starts with [.")
    return Expression(str(raw).removeprefix("="), where)


def _field(build: Callable[[Any, Where], Any]) -> PlainValidator:
    """Lets pydantic report a field's fault beside all the others."""

    def validate(raw: Any) -> Any:
        try:
            return build(raw, where_of(raw))
        except PackError as error:
            fault = error.faults[0]
            context = {"problem": fault.problem, "remedy": fault.remedy}
            raise PydanticCustomError("pack", "{problem}", context) from None

    return PlainValidator(validate)


def _id(raw: Any, where: Where, pattern: str = r"[^\W_][\w-]{0,59}") -> Located:
    if type(raw) is int:
        raise PackError.at(where, f"`{raw}` is a number, not an id.", f"Quote it: '{raw}'.")
    if not isinstance(raw, str) or not re.fullmatch(pattern, raw):
        raise PackError.at(where, f"`{raw!s:.60}` is not an id.", "Use letters, digits and dashes.")
    return Located.at(raw, where)


def _dotted_id(raw: Any, where: Where) -> Located:
    return _id(raw, where, r"[^\W_][\w.-]{0,59}")


def _signature(raw: Any, where: Where) -> Located:
    return _id(raw, where, r"[^\W_][\w.-]{0,59}(\( *\w+( *, *\w+){0,19} *\))?")


def split_signature(signature: str) -> tuple[str, list[str]]:
    """`price(seat, place)` is a name and its parameters."""
    name, *parameters = re.findall(r"[\w.-]+", signature)
    return Located.at(as_id(name), where_of(signature)), [as_id(p) for p in parameters]


def refers(kind: str) -> PlainValidator:
    def build(raw: Any, where: Where) -> Reference:
        reference = Reference.at(_dotted_id(raw, where), where)
        reference.kind = kind
        return reference

    return _field(build)


def names(kind: str) -> PlainValidator:
    def build(raw: Any, where: Where) -> NamingOperand:
        operand = NamingOperand(raw if _is_worked_out(raw) else _dotted_id(raw, where), where)
        operand.kind = kind
        return operand

    return _field(build)


def keyed_union(kinds: dict[str, Any], what: str) -> Any:
    """A type that picks its model by which of the keys a mapping has."""

    def pick(raw: Any) -> str | None:
        return next((f"<{key}>" for key in kinds if isinstance(raw, dict) and key in raw), None)

    models = tuple(Annotated[model, Tag(f"<{key}>")] for key, model in kinds.items())
    context: dict[str, Any] = {
        "problem": f"This is not {what}.",
        "remedy": f"Use one of: {', '.join(kinds)}.",
    }
    picker = Discriminator(
        pick,
        custom_error_type="pack",
        custom_error_message="{problem}",
        custom_error_context=context,
    )
    return Annotated[Union[models], picker]  # noqa: UP007


def _to_list(raw: Any) -> Any:
    return raw if isinstance(raw, list) else [raw]


STRING = WithJsonSchema({"type": "string"})
ANYTHING = WithJsonSchema({})
ONE_OR_MORE = BeforeValidator(_to_list, json_schema_input_type=str | list[str])

Id = Annotated[str, _field(_id), STRING]
DottedId = Annotated[str, _field(_dotted_id), STRING]
Signature = Annotated[str, _field(_signature), STRING]
Label = Annotated[str, BeforeValidator(lambda raw: str(raw) if type(raw) is int else raw), ANYTHING]
Formula = Annotated[Expression, _field(_expression), ANYTHING]
Value = Annotated[Operand, _field(Operand), ANYTHING]
Amount = Annotated[Operand, _field(_amount), WithJsonSchema({"type": ["integer", "string"]})]
Listing = Annotated[Operand, _field(_listing), WithJsonSchema({"type": ["array", "string"]})]
Whole = Annotated[int, Field(gt=-MAX_NUMBER, lt=MAX_NUMBER)]
Words = Annotated[Text, _field(Text), ANYTHING]
Icon = Annotated[str, refers("icon"), STRING]
Stops = Annotated[list[Annotated[str, refers("stop or group"), STRING]], ONE_OR_MORE]
Rulings = Annotated[list[Annotated[str, refers("ruling"), STRING]], ONE_OR_MORE]
Topics = list[Annotated[str, refers("topic"), STRING]]

SILENT = Text([], NOWHERE)
NOTHING = Operand(None, NOWHERE)


def given(default: Any) -> Any:
    """A field's default, for the types above, which have no JSON form."""
    return Field(default_factory=lambda: default)


def constant(value: Any) -> Any:
    return given(Operand(value, NOWHERE))


def holds(test: Expression | None, scope: "Scope", local: Locals = NO_LOCALS) -> bool:
    return test is None or bool(test(scope, local))
