"""The kinds of fact. Each is one class: how it starts, what it accepts, how it is worded."""

from scripts_engine.facts.kinds import (
    MAX_OF_A_KIND,
    Board,
    DeclaredFact,
    Definition,
    Derived,
    MoveName,
    Piece,
    Recorded,
    Sticker,
    Track,
)

__all__ = [
    "MAX_OF_A_KIND",
    "Board",
    "DeclaredFact",
    "Definition",
    "Derived",
    "MoveName",
    "Piece",
    "Recorded",
    "Sticker",
    "Track",
]
