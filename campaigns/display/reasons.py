"""A journal entry in a player's words: what was read, and why."""

import re
from dataclasses import dataclass
from typing import Any

from campaigns.models import Entry
from campaigns.position import Origin
from scripts_engine import Key, listed
from scripts_engine.expressions import Scope
from scripts_engine.facts import Board, DeclaredFact, Recorded, Sticker, Track
from scripts_engine.saves import current_key, fact_title
from scripts_engine.scene import place_words, track_words, value_words

MAX_CLAUSES = 4


@dataclass(frozen=True)
class Clause:
    """A fact that a branch tested, and the entry that had last changed it."""

    fact: DeclaredFact
    name: str
    state: str
    verb: str
    origin: Origin | None

    def __str__(self) -> str:
        return f"**{self.name}** {self.state}"


@dataclass(frozen=True)
class Source:
    text: str
    verb: str
    origin: Origin


@dataclass(frozen=True)
class ToldPassage:
    label: str
    seal: str
    title: str
    text: str
    because: str
    sources: list[Source]


def passages(scope: Scope, entry: Entry) -> list[ToldPassage]:
    return [_passage(scope, reading) for reading in entry.readings]


def ruling_titles(scope: Scope, entry: Entry) -> list[str]:
    declared = scope.pack.rulings
    return [declared[name].title for name in entry.rulings if name in declared]


def _passage(scope: Scope, reading: dict[str, Any]) -> ToldPassage:
    clauses = [clause for tested in reading["tested"] if (clause := _clause(scope, tested))]
    because = reading["because"] or (listed([*map(str, clauses[:MAX_CLAUSES])]) if clauses else "")
    # What is left to add to the pack's words is where each fact came from.
    sources = [
        Source(clause.name if clause.name in because else str(clause), clause.verb, clause.origin)
        for clause in _deciding(clauses, because)
        if clause.origin
    ]
    number = re.search(r"[0-9][\w.]*$", reading["label"])
    words = reading["label"], number[0] if number else "", reading["title"], reading["text"]
    return ToldPassage(*words, because, sources[:MAX_CLAUSES])


def _deciding(clauses: list[Clause], because: str) -> list[Clause]:
    """Of all that was looked at on the way: the stickers, and the facts that the reason names.

    A reason that names none of them is left with them all, but for the count of turns.
    """
    named = [clause for clause in clauses if clause.fact.label.lower() in because.lower()]
    if named:
        return [c for c in clauses if c in named or isinstance(c.fact, Sticker)]
    return [c for c in clauses if not (isinstance(c.fact, Track) and c.fact.style == "turns")]


def _clause(scope: Scope, tested: dict[str, Any]) -> Clause | None:
    key, value = Key.parse(current_key(scope.pack, tested["key"])), tested["value"]
    fact = scope.pack.declaration(key)
    origin = Origin(*tested["origin"]) if tested["origin"] else None
    if not (fact and fact.label):
        return None
    name = fact_title(scope, key, met=bool(origin or value))
    if not isinstance(fact, Sticker):
        return Clause(fact, name, f"is {fact_words(scope, key, value)}", "set", origin)
    if key.family == "cancelled":
        return Clause(fact, name, "has been cancelled", "cancelled", origin) if value else None
    if value:
        return Clause(fact, name, "is active", "placed", origin)
    return Clause(
        fact, name, "is no longer active" if origin else "is not active", "cancelled", origin
    )


def fact_words(scope: Scope, key: Key, value: Any) -> str:
    """A fact's value, present or past."""
    fact, seat = scope.pack.declaration(key), key.owner or None
    if isinstance(fact, Track) and value is not None:
        return track_words(fact, value)
    # A line that was set aside may have had other seats.
    if isinstance(fact, Recorded) and seat in (None, *scope.seats):
        allowed = fact.allows(value, scope, seat)
        return value_words(scope, fact, value, seat) if allowed else scope.words(value)
    if isinstance(fact, Board):
        return listed([place_words(scope, place) for place in value or []])
    if isinstance(fact, Sticker):
        return f"{value or 'none'} {'cancelled' if key.family == 'cancelled' else 'active'}"
    return scope.words(value)
