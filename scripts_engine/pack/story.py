"""How a pack declares its story: set-up, parts, stops, moves, passages, rulings and entries."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from scripts_engine.arguments import Arguments
from scripts_engine.effects import Effects
from scripts_engine.expressions import (
    ANYTHING,
    NO_TEXT,
    STRING,
    Declaration,
    Expression,
    Formula,
    Icon,
    Id,
    KeyLabel,
    Label,
    Listing,
    NamingOperand,
    PackText,
    Stops,
    constant,
    default_to,
    names,
    refers,
)
from scripts_engine.pack.walking import walk

Rank = Literal["main", "dock", "result", "done", "page", "seats", "more", "none"]


class HasArguments(Declaration):
    args: Arguments = {}
    do: Effects = []

    def binds(self) -> Iterable[str]:
        return [argument.variable(name) for name, argument in self.args.items()]


class Setup(HasArguments):
    intro: list[Label] = []
    seats: Listing = constant([])
    seat_names: Listing = constant([])
    title: PackText = default_to(NO_TEXT)  # for a campaign that the GM does not name
    start: Annotated[str, refers("stop or script"), STRING]


class DeclaredMove(HasArguments):
    name: Id
    at: Stops
    when: Formula | None = None
    label: PackText
    hint: PackText = default_to(NO_TEXT)
    warning: PackText = default_to(NO_TEXT)
    told: PackText = default_to(NO_TEXT)
    icon: Icon = ""
    rank: Rank = "dock"
    quiet: bool = False  # it records what is already so on the table

    @cached_property
    def deciding(self) -> set[str]:
        """Returns the arguments that later ones use."""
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
    mark: KeyLabel = ""  # its slot on the campaign's progress track


class Stop(Declaration):
    at: Annotated[NamingOperand, names("part"), ANYTHING] | None = None
    groups: list[Id] = Field([], max_length=20)
    status: PackText = default_to(NO_TEXT)
    question: PackText = default_to(NO_TEXT)
    hint: PackText = default_to(NO_TEXT)
    timer: int | None = Field(None, ge=1, le=86_400)
    ending: Literal["victory", "defeat", "draw", "finished"] | None = None


class Passage(Declaration):
    label: Label
    title: PackText
    text: PackText = default_to(NO_TEXT)
    do: Effects = []


class Ruling(Declaration):
    title: Label
    text: PackText
    source: Label = ""
    at: Stops = []
    when: Formula | None = None


class StartPoint(Declaration):
    """A start point for a group that is already under way."""

    label: Label
    intro: Label = ""  # what the form says, for an entry that is not at the start of a part
    carries: list[Annotated[str, refers("fact"), STRING]] = []
    do: Effects = []
    script: Annotated[str, refers("script"), STRING]
