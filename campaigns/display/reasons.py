"""A journal entry in a player's words: what was read, and why."""

import re
from dataclasses import dataclass

from campaigns.models import Entry
from campaigns.saves.position import Origin
from campaigns.stored import StoredReading, StoredTest
from scripts_engine import Key, listed
from scripts_engine.expressions import Scope
from scripts_engine.facts import DeclaredFact
from scripts_engine.saves import current_key

MAX_CLAUSES = 4
PASSAGE_NUMBER = re.compile(r"[0-9][\w.]*$")  # the 17 of "Script 17"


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


def _passage(scope: Scope, reading: StoredReading) -> ToldPassage:
    clauses = [clause for tested in reading["tested"] if (clause := _clause(scope, tested))]
    because = reading["because"]
    if clauses and not because:
        because = listed([str(clause) for clause in clauses[:MAX_CLAUSES]])
    number = PASSAGE_NUMBER.search(reading["label"])
    return ToldPassage(
        label=reading["label"],
        seal=number[0] if number else "",
        title=reading["title"],
        text=reading["text"],
        because=because,
        sources=_sources(clauses, because),
    )


def _sources(clauses: list[Clause], because: str) -> list[Source]:
    """Where each fact came from. One that the reason names is not told again in full."""
    sources = []
    for clause in _deciding(clauses, because):
        if clause.origin:
            text = clause.name if clause.name in because else str(clause)
            sources.append(Source(text, clause.verb, clause.origin))
    return sources[:MAX_CLAUSES]


def _deciding(clauses: list[Clause], because: str) -> list[Clause]:
    """Of all that was looked at on the way: the stickers, and the facts that the reason names.

    A reason that names none of them is left with them all, but for the count of turns.
    """
    named = [clause for clause in clauses if clause.fact.label.lower() in because.lower()]
    if named:
        return [clause for clause in clauses if clause in named or clause.fact.always_cited]
    return [clause for clause in clauses if not clause.fact.counts_turns]


def _clause(scope: Scope, tested: StoredTest) -> Clause | None:
    key = Key.parse(current_key(scope.pack, tested["key"]))
    fact = scope.declaration(key)
    if not (fact and fact.label):
        return None
    origin = Origin(*tested["origin"]) if tested["origin"] else None
    standing = fact.standing(scope, key, tested["value"], changed=bool(origin))
    if not standing:
        return None
    name = fact.subject(scope, key, met=bool(origin or tested["value"]))
    return Clause(fact, name, standing.state, standing.verb, origin)
