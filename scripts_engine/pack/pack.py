"""A pack: one game's declarations, and the indexes that make them quick to use."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, partial
from typing import Any, Literal, TypeVar

from pydantic import Field

from scripts_engine.effects import Effect, Effects, EndBattle
from scripts_engine.expressions import (
    BUILT_IN,
    NO_TEXT,
    BySeat,
    Declaration,
    Definition,
    Derived,
    DottedId,
    Formula,
    Icon,
    Id,
    KeyLabel,
    Label,
    PackText,
    Scope,
    Signature,
    Topics,
    default_to,
    split_signature,
)
from scripts_engine.facts import (
    IN_PLAY,
    IN_PLAY_FACT,
    PROGRESS,
    SEAT_NAME,
    SEAT_ORDER_FACT,
    UP_NEXT_FACT,
    AnyValue,
    Board,
    Card,
    DeclaredBlank,
    DeclaredFact,
    ItemList,
    Piece,
    Seating,
    Sticker,
    Track,
    WorkedOutValue,
    is_own,
    own_fact,
    own_facts,
)
from scripts_engine.json_types import Json
from scripts_engine.language import _
from scripts_engine.pack.briefing import BriefingNote
from scripts_engine.pack.fight import Fight
from scripts_engine.pack.story import DeclaredMove, Part, Passage, Ruling, Setup, StartPoint, Stop
from scripts_engine.pack.walking import names_used, walk
from scripts_engine.state import SEAT_ORDER, UP_NEXT, Key, State

Accent = Literal["gold", "violet", "ember", "teal", "lime", "rose", "sky"]
Body = TypeVar("Body")

COUNTED = "counted"  # the function that asks whether a counter has been marked
EVERY_GAME_HAS: dict[str, DeclaredFact] = {
    "name": SEAT_NAME,
    SEAT_ORDER: SEAT_ORDER_FACT,
    UP_NEXT: UP_NEXT_FACT,
    IN_PLAY: IN_PLAY_FACT,
    **dict.fromkeys(PROGRESS.families, PROGRESS),
}
NO_STATE: State = {}


class About(Declaration):
    title: Label
    id: KeyLabel = ""  # for a zip, whose folder a code host may rename
    language: Literal["en", "de", "es", "fr", "pl"] = "en"  # that it is written in
    box: Label = ""
    blurb: Label = ""
    players: Label = ""
    size: Literal["campaign", "evening"] = "campaign"
    order: int = 100  # on the shelf
    accent: Accent = "gold"
    icon: Icon = "mark"
    glance: PackText = default_to(NO_TEXT)
    score: Formula | None = None
    todo_heading: Label = Field("", alias="slip")
    stickers_heading: Label = Field("", alias="stickers")
    battle_word: Label = Field("", alias="battle")  # the game's word for one
    emblems: dict[Id, Icon] = {}  # for the seats that the pack knows by id
    topics: Topics = []

    @property
    def slip(self) -> str:
        """Returns the heading of the to-do list."""
        return self.todo_heading or _("On the table")

    @property
    def stickers(self) -> str:
        """Returns the heading over the stickers."""
        return self.stickers_heading or _("Stickers")

    @property
    def battle(self) -> str:
        """Returns the game's word for one battle."""
        return self.battle_word or _("battle")


class Released(Declaration):
    """The names that saves may hold."""

    stops: list[DottedId] = []
    parts: list[DottedId] = []
    facts: list[Id] = []
    pieces: list[Id] = []


class BookRules(Declaration):
    """Lets a group keep their own book in this game, and says what its moves do to the pack."""

    finish: Effects = []  # after each scenario
    end: Effects = []  # when a line ends the campaign, with the ending's `name`

    def binds(self) -> Iterable[str]:
        return ["name"]


class Pack(Declaration):
    about: About
    setup: Setup
    names: dict[str, Label] = {}
    data: dict[Id, Any] = {}
    tracks: dict[Id, Track] = Field({}, max_length=200)
    values: dict[Id, AnyValue] = Field({}, max_length=200)
    lists: dict[Id, ItemList] = Field({}, max_length=200)
    stickers: dict[Id, Sticker] = Field({}, max_length=200)
    boards: dict[Id, Board] = Field({}, max_length=20)
    pieces: dict[Id, Piece] = Field({}, max_length=100)
    cards: dict[Id, Card] = Field({}, max_length=200)
    seating: Seating = Field(default_factory=Seating)
    fight: Fight | None = None
    derived: dict[Signature, Derived] = {}
    parts: dict[DottedId, Part] = Field(min_length=1, max_length=1_000)
    stops: dict[DottedId, Stop] = Field(min_length=1, max_length=1_000)
    moves: list[DeclaredMove] = Field([], max_length=1_000)
    passages: dict[DottedId, Passage] = {}
    scripts: dict[Signature, Effects] = {}
    notes: dict[DottedId, BriefingNote] = {}
    rulings: dict[DottedId, Ruling] = {}
    blanks: dict[Id, DeclaredBlank] = {}
    entries: dict[Id, StartPoint] = {}
    always: Effects = []  # what has to hold of facts that are given by hand
    book: BookRules | None = None
    released: Released = Field(default_factory=Released)
    renamed: dict[DottedId, DottedId] = Field({}, max_length=200)

    @property
    def original(self) -> "Pack":
        """Returns the pack that this one is a translation of, or else this one."""
        return self

    @property
    def language(self) -> str:
        return self.about.language

    @cached_property
    def routines(self) -> dict[str, tuple[list[str], list[Effect]]]:
        """Returns each script's parameters and effects."""
        return _by_name(self.scripts)

    @cached_property
    def definitions(self) -> dict[str, tuple[list[str], Definition]]:
        return _by_name(self.derived)

    @cached_property
    def functions(self) -> dict[str, tuple[list[str], Definition]]:
        return {name: each for name, each in self.definitions.items() if each[0]}

    @cached_property
    def readers(self) -> dict[str, Callable[[Scope], object]]:
        """Returns how to read each name that an expression may use."""
        readers: dict[str, Callable[[Scope], object]] = dict(BUILT_IN)
        readers |= {name: partial(_constant, data) for name, data in self.data.items()}
        readers |= {name: each for name, (args, each) in self.definitions.items() if not args}
        readers |= {name: _reader(name, fact) for name, fact in self.readable.items()}
        return {str(name): reader for name, reader in readers.items()}

    @cached_property
    def aliases(self) -> dict[str | None, frozenset[str]]:
        """Returns every word in an `at` that means this stop. `all` leaves out the endings."""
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
    def notes_at(self) -> Callable[[str | None], dict[str, BriefingNote]]:
        """Returns a function that finds a stop's notes, once, when they are first needed."""

        @cache
        def notes_at(stop: str | None) -> dict[str, BriefingNote]:
            aliases = self.aliases.get(stop, frozenset())
            return {name: note for name, note in self.notes.items() if aliases & set(note.at)}

        return notes_at

    @cached_property
    def move_names(self) -> set[str]:
        return {move.name for move in self.moves}

    def is_quiet(self, stop: str, name: str) -> bool:
        """Returns whether this move only records what is already so on the table."""
        return any(move.quiet for move in self.moves_at.get(stop, ()) if move.name == name)

    @cached_property
    def destinations(self) -> set[str]:
        return {*self.stops, *self.routines}

    @cached_property
    def start_point_scripts(self) -> set[str]:
        return {entry.script for entry in self.entries.values()}

    @cached_property
    def endings(self) -> list[str]:
        return [name for name, stop in self.stops.items() if stop.ending]

    @cached_property
    def vocabulary(self) -> dict[str, str]:
        """Returns the words that a player reads for each id."""
        sections: list[Mapping[str, Part | Board | Piece]] = [self.parts, self.boards, self.pieces]
        words: dict[str, str] = {}
        for section in sections:
            words |= {name: each.label for name, each in section.items() if each.label}
        return words | self.names

    @cached_property
    def readable(self) -> dict[str, DeclaredFact]:
        """Returns the facts that an expression reads by name."""
        return {**self.tracks, **self.values, **self.lists}

    @cached_property
    def stored(self) -> dict[str, DeclaredFact]:
        """Returns the declarations of all that a state holds, by name."""
        every = {**self.readable, **self.stickers, **self.boards}
        return {name: fact for name, fact in every.items() if fact.stored}

    @cached_property
    def drawn(self) -> list[tuple[str, DeclaredFact]]:
        """Returns the facts that a panel may show, in its order."""
        every = [*self.readable.items(), *self.stickers.items()]
        return [(name, fact) for name, fact in every if fact.label]

    @cached_property
    def on_cards(self) -> dict[str, list[tuple[str, DeclaredFact]]]:
        cards = defaultdict(list)
        for name, fact in self.drawn:
            if fact.card and not fact.per:
                cards[fact.card].append((name, fact))
        return dict(cards)

    def every_fact(self, state: State) -> Iterator[tuple[str, DeclaredFact]]:
        """Yields this pack's facts, and those that the group added to a game of it."""
        for section in (self.readable, self.stickers, self.boards, self.blanks, own_facts(state)):
            yield from section.items()

    def declaration(self, key: Key, state: State = NO_STATE) -> DeclaredFact | None:
        """Returns the declaration behind a stored key, if there is one."""
        fact: DeclaredFact | None
        if key.family in EVERY_GAME_HAS:
            return EVERY_GAME_HAS[key.family]
        if key.family == "blank":
            fact = self.blanks.get(key.name)
        elif is_own(key.name):
            fact = own_fact(state, key.name)
        else:
            fact = self.stored.get(key.owner if key.family == "piece" else key.name)
        return fact if fact and key.family in fact.families else None

    def opening(self, seats: list[str]) -> dict[str, Json]:
        """Returns the facts that a new game starts with."""
        facts = dict(self._opening_of_all)
        if seats:
            for name, fact in self.readable.items():
                if fact.per:
                    facts |= fact.opening(name, self, seats)
        return facts

    @cached_property
    def _opening_of_all(self) -> dict[str, Json]:
        facts: dict[str, Json] = {}
        for name, fact in self.stored.items():
            facts |= fact.opening(name, self, [])
        return facts

    @cached_property
    def names_battles(self) -> bool:
        bodies = [self.moves, self.scripts, self.passages]
        return any(isinstance(node, EndBattle) for node, _bound in walk(bodies))

    @cached_property
    def worked_out_from(self) -> dict[str, set[str]]:
        """Returns the names that each worked-out name uses."""
        uses = {name: names_used(body, args) for name, (args, body) in self.definitions.items()}
        for name, value in self.values.items():
            if isinstance(value, WorkedOutValue):
                uses[name] = names_used(value.definition, ["seat"])
        return uses

    @cached_property
    def marked_names(self) -> frozenset[str]:
        """Returns the facts that players may mark, and every name that is worked out from one."""
        marked = {name for name, fact in self.readable.items() if fact.mark}
        if not marked:
            return frozenset()
        if COUNTED not in self.functions:
            marked.add(COUNTED)
        uses = self.worked_out_from
        while more := {name for name, used in uses.items() if used & marked} - marked:
            marked |= more
        return frozenset(marked)


def _by_name(signed: Mapping[str, Body]) -> dict[str, tuple[list[str], Body]]:
    """Returns each body with its parameters, under the name in its signature."""
    named = {}
    for signature, body in signed.items():
        name, parameters = split_signature(signature)
        named[name] = parameters, body
    return named


def _constant(data: Json, scope: Scope) -> object:
    return data


def _reader(name: str, fact: DeclaredFact) -> Callable[[Scope], object]:
    shared = Key(fact.families[0], "", name)

    def read_shared(scope: Scope) -> object:
        return fact.value(scope, shared)

    def read_for(scope: Scope, seat: str) -> object:
        return fact.value(scope, Key(shared.family, seat, name))

    return partial(BySeat, read=read_for) if fact.per else read_shared
