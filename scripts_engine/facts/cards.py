"""Cards: facts that stand together, such as a boss's, or one seat's."""

from collections.abc import Iterable

from pydantic import Field

from scripts_engine.expressions import (
    NO_TEXT,
    Declaration,
    Formula,
    Icon,
    Label,
    Listing,
    PackText,
    default_to,
)


class CardFace(Declaration):
    hint: PackText = default_to(NO_TEXT)  # a line under its name
    front: int = Field(2, ge=0, le=4)  # how many of its counters show while it is closed
    folded: Formula | None = None  # while this holds, it is put away under one line


class Card(CardFace):
    label: PackText
    icon: Icon = ""
    when: Formula | None = None
    minor: bool = False  # it is one line under the others, which opens it


class Seating(CardFace):
    """What every seat's card has in common."""

    label: Label = ""  # the heading over them
    actors: Listing | None = None  # who can be next to act, if not just the seats

    def binds(self) -> Iterable[str]:
        return ["seat"]
