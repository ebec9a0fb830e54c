"""How a pack declares its story: set-up, parts, stops, moves, passages, rulings and entries."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from scripts_engine.arguments import Arguments
from scripts_engine.effects import Effects
from scripts_engine.expressions import (
    ANYTHING,
    SILENT,
    STRING,
    Declaration,
    Expression,
    Formula,
    Icon,
    Id,
    Label,
    Listing,
    NamingOperand,
    Stops,
    Words,
    constant,
    given,
    names,
    refers,
)
from scripts_engine.pack.walking import walk

Rank = Literal["main", "dock", "result", "done", "page", "seats", "more", "none"]


class Asking(Declaration):
    args: Arguments = {}
    do: Effects = []

    def binds(self) -> Iterable[str]:
        return [argument.variable(name) for name, argument in self.args.items()]


class Setup(Asking):
    intro: list[Label] = []
    seats: Listing = constant([])
    seat_names: Listing = constant([])
    title: Words = given(SILENT)  # for a campaign that the GM does not name
    start: Annotated[str, refers("stop or script"), STRING]


class DeclaredMove(Asking):
    name: Id
    at: Stops
    when: Formula | None = None
    label: Words
    hint: Words = given(SILENT)
    warning: Words = given(SILENT)
    told: Words = given(SILENT)
    icon: Icon = ""
    rank: Rank = "dock"
    quiet: bool = False  # it records what is already so on the table

    @cached_property
    def deciding(self) -> set[str]:
        """The arguments that later ones use."""
        used: set[str] = set()
        deciding = set()
        for name, argument in reversed(self.args.items()):
            if argument.variable(name) in used:
                deciding.add(name)
            for node, _ in walk(argument):
                if isinstance(node, Expression):
                    used |= node.names
        return deciding


class Part(Declaration):
    label: Label
    title: Label = ""
    mark: Label = ""  # its slot on the campaign's progress track


class Stop(Declaration):
    at: Annotated[NamingOperand, names("part"), ANYTHING] | None = None
    groups: list[Id] = Field([], max_length=20)
    status: Words = given(SILENT)
    question: Words = given(SILENT)
    hint: Words = given(SILENT)
    timer: int | None = Field(None, ge=1, le=86_400)
    ending: Literal["victory", "defeat", "draw", "finished"] | None = None


class Passage(Declaration):
    label: Label
    title: Words
    text: Words = given(SILENT)
    do: Effects = []


class Ruling(Declaration):
    title: Label
    text: Words
    source: Label = ""
    at: Stops = []
    when: Formula | None = None


class StartPoint(Declaration):
    """A way in for a group that is already under way."""

    label: Label
    intro: Label = ""  # what the form says, for an entry that is not at the start of a part
    carries: list[Annotated[str, refers("fact"), STRING]] = []
    do: Effects = []
    script: Annotated[str, refers("script"), STRING]
