"""A pack: one game's declarations, and the indexes that make them quick to use."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any, Literal

from pydantic import Field

from scripts_engine.effects import Effect, Effects
from scripts_engine.expressions import (
    BUILT_IN,
    SILENT,
    BySeat,
    Declaration,
    DottedId,
    Formula,
    Icon,
    Id,
    Label,
    Scope,
    Signature,
    Topics,
    Words,
    given,
    split_signature,
)
from scripts_engine.facts import (
    Board,
    DeclaredFact,
    Definition,
    Derived,
    Piece,
    Recorded,
    Sticker,
    Track,
)
from scripts_engine.pack.briefing import BriefingNote, DeclaredBlank
from scripts_engine.pack.story import DeclaredMove, Part, Passage, Ruling, Setup, Stop, WayIn
from scripts_engine.state import Key, key_of

Accent = Literal["gold", "violet", "ember", "teal", "lime", "rose", "sky"]


class About(Declaration):
    title: Label
    box: Label = ""
    blurb: Label = ""
    players: Label = ""
    size: Literal["campaign", "evening"] = "campaign"
    order: int = 100  # on the shelf
    accent: Accent = "gold"
    icon: Icon = "mark"
    glance: Words = given(SILENT)
    score: Formula | None = None
    slip: Label = "On the table"
    stickers: Label = "Stickers"
    emblems: dict[Id, Icon] = {}  # for the seats that the pack knows by id
    topics: Topics = []


class Released(Declaration):
    """The names that saves may hold."""

    stops: list[DottedId] = []
    parts: list[DottedId] = []
    facts: list[Id] = []
    pieces: list[Id] = []


class Pack(Declaration):
    about: About
    setup: Setup
    names: dict[str, Label] = {}
    data: dict[Id, Any] = {}
    tracks: dict[Id, Track] = Field({}, max_length=200)
    values: dict[Id, Recorded] = Field({}, max_length=200)
    stickers: dict[Id, Sticker] = Field({}, max_length=200)
    boards: dict[Id, Board] = Field({}, max_length=20)
    pieces: dict[Id, Piece] = Field({}, max_length=100)
    derived: dict[Signature, Derived] = {}
    parts: dict[DottedId, Part] = Field(min_length=1, max_length=1_000)
    stops: dict[DottedId, Stop] = Field(min_length=1, max_length=1_000)
    moves: list[DeclaredMove] = Field([], max_length=1_000)
    passages: dict[DottedId, Passage] = {}
    scripts: dict[Signature, Effects] = {}
    notes: dict[DottedId, BriefingNote] = {}
    rulings: dict[DottedId, Ruling] = {}
    blanks: dict[Id, DeclaredBlank] = {}
    entries: dict[Id, WayIn] = {}
    always: Effects = []  # what has to hold of facts that are given by hand
    released: Released = Field(default_factory=Released)
    renamed: dict[DottedId, DottedId] = Field({}, max_length=200)

    @cached_property
    def routines(self) -> dict[str, tuple[list[str], list[Effect]]]:
        """Each script's parameters and effects."""
        split = ((*split_signature(signature), do) for signature, do in self.scripts.items())
        return {name: (parameters, do) for name, parameters, do in split}

    @cached_property
    def definitions(self) -> dict[str, tuple[list[str], Definition]]:
        split = ((*split_signature(signature), each) for signature, each in self.derived.items())
        return {name: (parameters, each) for name, parameters, each in split}

    @cached_property
    def functions(self) -> dict[str, tuple[list[str], Definition]]:
        return {name: each for name, each in self.definitions.items() if each[0]}

    @cached_property
    def readers(self) -> dict[str, Callable[[Scope], Any]]:
        """How to read each name that an expression may use."""
        readers: dict[str, Callable[[Scope], Any]] = dict(BUILT_IN)
        readers |= {name: partial(_constant, data) for name, data in self.data.items()}
        readers |= {name: each for name, (args, each) in self.definitions.items() if not args}
        readers |= {name: _reader("track", name, each) for name, each in self.tracks.items()}
        readers |= {name: _reader("value", name, each) for name, each in self.values.items()}
        return {str(name): reader for name, reader in readers.items()}

    @cached_property
    def aliases(self) -> dict[str | None, frozenset[str]]:
        """Every word in an `at` that means this stop. `all` leaves out the endings."""
        return {
            name: frozenset([name, *stop.groups, "endings" if stop.ending else "all"])
            for name, stop in self.stops.items()
        }

    @cached_property
    def moves_at(self) -> dict[str, list[DeclaredMove]]:
        offered = [(move, set(move.at)) for move in self.moves]
        return {
            name: [move for move, at in offered if not at.isdisjoint(self.aliases[name])]
            for name, stop in self.stops.items()
            if not stop.ending
        }

    @cached_property
    def destinations(self) -> set[str]:
        return {*self.stops, *self.routines}

    @cached_property
    def entry_scripts(self) -> set[str]:
        return {entry.script for entry in self.entries.values()}

    @cached_property
    def endings(self) -> list[str]:
        return [name for name, stop in self.stops.items() if stop.ending]

    @cached_property
    def vocabulary(self) -> dict[str, str]:
        """Ids in a player's words."""
        sections: list[Mapping[str, Part | Board | Piece]] = [self.parts, self.boards, self.pieces]
        labels = ((name, each.label) for section in sections for name, each in section.items())
        return {name: label for name, label in labels if label} | self.names

    @cached_property
    def stored(self) -> dict[str, DeclaredFact]:
        """The declarations of all that a state holds, by name."""
        values = {name: each for name, each in self.values.items() if not each.definition}
        return {**self.tracks, **values, **self.stickers, **self.boards}

    def declaration(self, key: Key) -> DeclaredFact | None:
        """The declaration behind a stored key, if the pack has one."""
        fact = self.stored.get(key.owner if key.family == "piece" else key.name)
        return fact if key.family in FAMILIES.get(type(fact), ()) else None

    def starts(self, name: str, seats: list[str]) -> dict[str, Any]:
        """Every key of one fact, with its value at the start."""
        fact = self.stored[name]
        if isinstance(fact, Board):
            kinds = (*self.pieces, *seats)
            return {key_of("piece", kind, name): fact.start.get(kind, []) for kind in kinds}
        start = fact.first if isinstance(fact, Track | Recorded) else 0
        return {
            key_of(family, name, seat): start
            for family in FAMILIES[type(fact)]
            for seat in owners(fact, seats)
        }

    @cached_property
    def started(self) -> list[str]:
        """The facts that a new game has a key for."""
        return [
            name
            for name, fact in self.stored.items()
            if isinstance(fact, Track | Recorded) or (isinstance(fact, Board) and fact.start)
        ]

    def opening(self, seats: list[str]) -> dict[str, Any]:
        """The facts that a new game starts with. Absent stickers and pieces are left out."""
        return {
            key: start
            for name in self.started
            for key, start in self.starts(name, seats).items()
            if start or name not in self.boards
        }


FAMILIES: dict[type, tuple[str, ...]] = {
    Track: ("track",),
    Recorded: ("value",),
    Sticker: ("sticker", "cancelled"),
    Board: ("piece",),
}


def owners(fact: DeclaredFact, seats: list[str]) -> Iterator[str | None]:
    yield from seats if fact.per else [None]


def _constant(data: Any, scope: Scope) -> Any:
    return data


def _reader(family: str, name: str, fact: Track | Recorded) -> Callable[[Scope], Any]:
    definition = fact.definition if isinstance(fact, Recorded) else None

    def read(scope: Scope, seat: str | None = None) -> Any:
        if definition:
            return definition(scope, fact.locals_for(seat))
        return scope.fact(key_of(family, name, seat))

    return partial(BySeat, read=read) if fact.per else read
