"""The kinds of field that a pack's declarations are made of."""

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
)
from pydantic_core import PydanticCustomError

from scripts_engine.errors import PackError, Where
from scripts_engine.expressions import NO_LOCALS, Expression, Locals, as_id, as_list
from scripts_engine.source import Located

if TYPE_CHECKING:
    from scripts_engine.scope import Scope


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
        if isinstance(raw, str) and raw.startswith("="):
            self.run = Expression(raw[1:], where)
            self.parts = [self.run]
        elif isinstance(raw, list):
            self.parts = [Operand(item, _where(item, where)) for item in raw]
            self.run = lambda scope, local: scope.weigh([p(scope, local) for p in self.parts])
        elif isinstance(raw, dict):
            raise PackError.at(where, "A table cannot stand here.", "Put it under `data`.")
        else:
            self.constant = str(raw) if isinstance(raw, str) else raw
            self.run = lambda scope, local: self.constant

    def __call__(self, scope: "Scope", local: Locals = NO_LOCALS) -> Any:
        with scope.blame(self.where):
            return self.run(scope, local)

    def number(self, scope: "Scope", local: Locals = NO_LOCALS) -> int:
        if not isinstance(value := self(scope, local), int):
            raise PackError.at(self.where, "This is not a number.", "Give a whole number.")
        return int(value)

    def items(self, scope: "Scope", local: Locals = NO_LOCALS) -> list[Any]:
        with scope.blame(self.where):
            return scope.weigh(as_list(self.run(scope, local)))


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
        where = _where(text, self.where)
        pieces = re.split(r"\{([^{}]*)\}", str(text).strip())
        return (
            None if test is None else _expression(test, _where(test, where)),
            [Expression(piece, where) if n % 2 else piece for n, piece in enumerate(pieces)],
        )

    @property
    def parts(self) -> list[Expression]:
        everything = (part for test, pieces in self.cases for part in (test, *pieces))
        return [part for part in everything if isinstance(part, Expression)]

    def __call__(self, scope: "Scope", local: Locals = NO_LOCALS) -> str:
        for test, pieces in self.cases:
            if test is None or test(scope, local):
                with scope.blame(self.where):
                    words = (
                        p if isinstance(p, str) else scope.words(p(scope, local)) for p in pieces
                    )
                    return scope.weigh("".join(words))
        return ""


class Reference(Located):
    """The id of something declared elsewhere. The checker looks for it in `kind`."""

    __slots__ = ()
    kind: ClassVar[str]


class NamingOperand(Operand):
    """An operand that gives the id of something of `kind`."""

    __slots__ = ("kind",)
    kind: str


def _where(raw: Any, otherwise: Where) -> Where:
    return getattr(raw, "where", otherwise)


def _expression(raw: Any, where: Where) -> Expression:
    if isinstance(raw, dict | list):
        raise PackError.at(where, "This is not an expression.", "Quote one that starts with [.")
    return Expression(str(raw).removeprefix("="), where)


def _field(build: Callable[[Any, Where], Any]) -> PlainValidator:
    """Lets pydantic report a field's fault beside all the others."""

    def validate(raw: Any, info: ValidationInfo) -> Any:
        assert isinstance(info.context, Where)
        try:
            return build(raw, _where(raw, info.context))
        except PackError as error:
            fault = error.faults[0]
            context = {"problem": fault.problem, "remedy": fault.remedy}
            raise PydanticCustomError("pack", "{problem}", context) from None

    return PlainValidator(validate)


def _id(raw: Any, where: Where, pattern: str = r"[^\W_][\w-]{0,59}") -> Located:
    if not isinstance(raw, str) or not re.fullmatch(pattern, raw):
        raise PackError.at(where, f"`{raw}` is not an id.", "Use letters, digits and dashes.")
    return Located.at(raw, where)


def _dotted_id(raw: Any, where: Where) -> Located:
    return _id(raw, where, r"[^\W_][\w.-]{0,59}")


def _signature(raw: Any, where: Where) -> Located:
    return _id(raw, where, r"[^\W_][\w.-]{0,59}(\( *\w+( *, *\w+)* *\))?")


def split_signature(signature: Located) -> tuple[Located, list[str]]:
    """`price(seat, place)` is a name and its parameters."""
    name, *parameters = re.findall(r"[\w.-]+", signature)
    return Located.at(as_id(name), signature.where), [as_id(p) for p in parameters]


def refers(kind: str) -> PlainValidator:
    reference = type("Reference", (Reference,), {"kind": kind, "__slots__": ()})
    return _field(lambda raw, where: reference.at(_dotted_id(raw, where), where))  # type: ignore[attr-defined]


def names(kind: str) -> PlainValidator:
    def build(raw: Any, where: Where) -> NamingOperand:
        operand = NamingOperand(raw, where)
        operand.kind = kind
        return operand

    return _field(build)


def _to_list(raw: Any) -> Any:
    return raw if isinstance(raw, list) else [raw]


STRING = WithJsonSchema({"type": "string"})
ANYTHING = WithJsonSchema({})
ONE_OR_MORE = BeforeValidator(_to_list, json_schema_input_type=str | list[str])

Id = Annotated[Located, _field(_id), STRING]
DottedId = Annotated[Located, _field(_dotted_id), STRING]
Signature = Annotated[Located, _field(_signature), STRING]
Label = Annotated[str, BeforeValidator(lambda raw: str(raw) if type(raw) is int else raw), ANYTHING]
Formula = Annotated[Expression, _field(_expression), ANYTHING]
Value = Annotated[Operand, _field(Operand), ANYTHING]
Words = Annotated[Text, _field(Text), ANYTHING]
Icon = Annotated[str, refers("icon"), STRING]
Stops = Annotated[list[Annotated[Located, refers("stop or group"), STRING]], ONE_OR_MORE]
Rulings = Annotated[list[Annotated[Located, refers("ruling"), STRING]], ONE_OR_MORE]
Topics = list[Annotated[Located, refers("topic"), STRING]]

NOWHERE = Where("", 0)
SILENT = Text([], NOWHERE)
NOTHING = Operand(None, NOWHERE)


def given(default: Any) -> Any:
    """A field's default, for the types above, which have no JSON form."""
    return Field(default_factory=lambda: default)


def constant(value: Any) -> Any:
    return given(Operand(value, NOWHERE))


def holds(test: Expression | None, scope: "Scope", local: Locals = NO_LOCALS) -> bool:
    return test is None or bool(test(scope, local))
