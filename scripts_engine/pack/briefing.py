"""How a pack declares what its pages say at a stop: notes, their items and their buttons."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from scripts_engine.arguments import MAX_ARGUMENTS
from scripts_engine.expressions import (
    ANYTHING,
    NO_TEXT,
    Declaration,
    Formula,
    Icon,
    Id,
    Listing,
    Locals,
    NamingOperand,
    PackText,
    Scope,
    Stops,
    Topics,
    Value,
    as_id,
    constant,
    default_to,
    holds,
    names,
)
from scripts_engine.facts import CardName, MoveName
from scripts_engine.pack.walking import names_used

Style = Literal[
    "warning",
    "recall",
    "seat",
    "cards",
    "goals",
    "figures",
    "facts",
    "list",
    "steps",
    "rules",
    "checklist",
    "turn",
    "setup",
    "grid",
]
Page = Literal["table", "sheet", "resume"]


class Repeating(Declaration):
    """Stands once, or once for `each` item `in` a list."""

    each: Id | None = None
    among: Listing = Field(default_factory=constant([]).default_factory, alias="in")

    def binds(self) -> Iterable[str]:
        return [as_id(self.each)] if self.each else []

    def rounds(self, test: Formula | None, scope: Scope, local: Locals) -> list[Locals]:
        """Returns the local names for each time that it stands and the test holds."""
        if not self.each:
            scope.spend(5)
            return [local] if holds(test, scope, local) else []
        name = as_id(self.each)
        items = scope.metered(self.among.items(scope, local), 4)
        every = [{**local, name: item} for item in items]
        return [inner for inner in every if holds(test, scope, inner)]


class Button(Repeating):
    """A move with its answers filled in. It shows only while that move could be made."""

    condition: Formula | None = Field(None, alias="if")
    move: MoveName
    answers: dict[Id, Value] = Field({}, alias="with", max_length=MAX_ARGUMENTS)
    label: PackText
    hint: PackText = default_to(NO_TEXT)
    warning: PackText = default_to(NO_TEXT)


class Item(Repeating):
    condition: Formula | None = Field(None, alias="if")
    label: PackText = default_to(NO_TEXT)
    title: PackText = default_to(NO_TEXT)
    text: PackText = default_to(NO_TEXT)
    badge: PackText = default_to(NO_TEXT)
    icon: Annotated[NamingOperand, names("icon"), ANYTHING] | None = None
    sticker: Annotated[NamingOperand, names("sticker"), ANYTHING] | None = None  # to draw beside it
    tone: Value = constant(None)
    buttons: list[Button] = []


def _item(raw: object) -> object:
    return raw if isinstance(raw, dict) else {"text": raw}


class BriefingNote(Repeating):
    at: Stops
    when: Formula | None = None
    style: Style = "list"
    show: list[Page] = ["table"]
    heading: PackText = default_to(NO_TEXT)
    icon: Icon = ""
    text: PackText = default_to(NO_TEXT)
    items: list[Annotated[Item, BeforeValidator(_item, json_schema_input_type=Item | str)]] = []
    topics: Topics = []
    drawer: PackText = default_to(NO_TEXT)  # the line on Now that opens it
    card: CardName | None = None  # the card that it is inside

    @cached_property
    def uses(self) -> set[str]:
        return names_used(self)

    def binds(self) -> Iterable[str]:
        return [*super().binds(), *(["seat"] if self.style == "seat" else [])]
