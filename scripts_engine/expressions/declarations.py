"""The kinds of field that a pack's declarations are made of."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Union

from pydantic import (
    AfterValidator,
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
from scripts_engine.expressions.compiler import MAX_NUMBER, Expression, as_id
from scripts_engine.expressions.operands import (
    NamingOperand,
    Operand,
    expression,
    is_worked_out,
)
from scripts_engine.expressions.text import Text
from scripts_engine.source import NOWHERE, SourceText, where_of
from scripts_engine.spelling import as_number


class Declaration(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    def binds(self) -> Iterable[str]:
        """Returns the local names that this gives to the expressions inside it."""
        return ()


class PlainWords(str):
    """A label's words for players, which a translation replaces."""

    __slots__ = ()


class Reference(SourceText):
    """The id of something declared elsewhere. The checker looks for it in `kind`."""

    __slots__ = ("kind",)
    kind: str


def _amount(raw: object, where: Where) -> Operand:
    if is_worked_out(raw):
        return Operand(raw, where)
    if re.fullmatch(r"-?[0-9]{10,}", str(raw)):
        raise PackError.at(
            where, "A number has to be less than a billion.", "See Limits in docs/packs.md."
        )
    if (number := as_number(str(raw))) is None:
        raise PackError.at(where, "This is not a whole number.", "Start an expression with `= `.")
    return Operand(number, where)


def _amount_or_none(raw: object, where: Where) -> Operand:
    return Operand(None, where) if raw in (None, "none") else _amount(raw, where)


def _listing(raw: object, where: Where) -> Operand:
    if not isinstance(raw, list) and not is_worked_out(raw):
        raise PackError.at(where, "This is not a list.", "Write [a, b], or `= ` and an expression.")
    return Operand(raw, where)


def _field(build: Callable[[Any, Where], Any]) -> PlainValidator:
    """Lets pydantic report a field's fault beside all the others."""

    def validate(raw: object) -> Any:
        try:
            return build(raw, where_of(raw))
        except PackError as error:
            fault = error.faults[0]
            context = {"problem": fault.problem, "remedy": fault.remedy, "line": fault.where.line}
            raise PydanticCustomError("pack", "{problem}", context) from None

    return PlainValidator(validate)


def _id(raw: object, where: Where, pattern: str = r"[^\W_][\w-]{0,59}") -> SourceText:
    if type(raw) is int:
        raise PackError.at(where, f"`{raw}` is a number, not an id.", f"Quote it: '{raw}'.")
    if not isinstance(raw, str) or not re.fullmatch(pattern, raw):
        raise PackError.at(where, f"`{raw!s:.60}` is not an id.", "Use letters, digits and dashes.")
    return SourceText.at(raw, where)


def _dotted_id(raw: object, where: Where) -> SourceText:
    return _id(raw, where, r"[^\W_][\w.-]{0,59}")


def _signature(raw: object, where: Where) -> SourceText:
    return _id(raw, where, r"[^\W_][\w.-]{0,59}(\( *\w+( *, *\w+){0,19} *\))?")


def split_signature(signature: str) -> tuple[str, list[str]]:
    """Splits a signature such as `price(seat, place)` into its name and parameters."""
    name, *parameters = re.findall(r"[\w.-]+", signature)
    return SourceText.at(as_id(name), where_of(signature)), [as_id(p) for p in parameters]


def refers(kind: str) -> PlainValidator:
    """Returns a validator for a field that holds the id of something of this kind."""

    def build(raw: object, where: Where) -> Reference:
        reference = Reference.at(_dotted_id(raw, where), where)
        reference.kind = kind
        return reference

    return _field(build)


def names(kind: str) -> PlainValidator:
    """Returns a validator like that of `refers`, which also takes an expression."""

    def build(raw: object, where: Where) -> NamingOperand:
        operand = NamingOperand(raw if is_worked_out(raw) else _dotted_id(raw, where), where)
        operand.kind = kind
        return operand

    return _field(build)


def keyed_union(kinds: dict[str, Any], problem: str) -> Any:
    """Returns a type that picks its model by the first of these keys that a mapping has."""

    def pick(raw: object) -> str | None:
        if not isinstance(raw, dict):
            return None
        return next((f"<{key}>" for key in kinds if key in raw), None)

    models = tuple(Annotated[model, Tag(f"<{key}>")] for key, model in kinds.items())
    context: dict[str, Any] = {
        "problem": problem,
        "remedy": f"Use one of: {', '.join(kinds)}. See docs/packs.md.",
    }
    picker = Discriminator(
        pick,
        custom_error_type="pack",
        custom_error_message="{problem}",
        custom_error_context=context,
    )
    return Annotated[Union[models], picker]  # noqa: UP007


def _to_list(raw: object) -> object:
    return raw if isinstance(raw, list) else [raw]


STRING = WithJsonSchema({"type": "string"})
ANYTHING = WithJsonSchema({})
ONE_OR_MORE = BeforeValidator(_to_list, json_schema_input_type=str | list[str])

Id = Annotated[str, _field(_id), STRING]
DottedId = Annotated[str, _field(_dotted_id), STRING]
Signature = Annotated[str, _field(_signature), STRING]
# A label that is also a key, a code or a stored value, which no translation replaces.
KeyLabel = Annotated[
    str, BeforeValidator(lambda raw: str(raw) if type(raw) is int else raw), ANYTHING
]
Label = Annotated[KeyLabel, AfterValidator(PlainWords)]
Formula = Annotated[Expression, _field(expression), ANYTHING]
Value = Annotated[Operand, _field(Operand), ANYTHING]
Amount = Annotated[Operand, _field(_amount), WithJsonSchema({"type": ["integer", "string"]})]
AmountOrNone = Annotated[
    Operand, _field(_amount_or_none), WithJsonSchema({"type": ["integer", "string", "null"]})
]
Listing = Annotated[Operand, _field(_listing), WithJsonSchema({"type": ["array", "string"]})]
WholeNumber = Annotated[int, Field(gt=-MAX_NUMBER, lt=MAX_NUMBER)]
PackText = Annotated[Text, _field(Text), ANYTHING]
Icon = Annotated[str, refers("icon"), STRING]
Stops = Annotated[list[Annotated[str, refers("stop or group"), STRING]], ONE_OR_MORE]
Rulings = Annotated[list[Annotated[str, refers("ruling"), STRING]], ONE_OR_MORE]
Topics = list[Annotated[str, refers("topic"), STRING]]


def default_to(default: object, alias: str | None = None) -> Any:
    """Returns a field's default, for the types above, which have no JSON form."""
    return Field(default_factory=lambda: default, alias=alias)


def constant(value: object) -> Any:
    """Returns a field's default: an operand that always has this value."""
    return default_to(Operand(value, NOWHERE))
