"""A journal entry in a player's words: what was read, and why."""

import re
from dataclasses import dataclass

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from campaigns.display.dates import evening_of
from campaigns.models import Entry
from campaigns.saves.position import Origin
from campaigns.stored import StoredReading, StoredTest
from scripts_engine import Key, listed
from scripts_engine.expressions import Scope
from scripts_engine.facts import ChangeKind, Citation, DeclaredFact
from scripts_engine.saves import current_key

MAX_CLAUSES = 4
PASSAGE_NUMBER = re.compile(r"(?:\b[^\W\d]{1,2}-?)?[0-9][\w.]*$")  # of "Script 17" or "Section R-3"


@dataclass(frozen=True)
class TestedFact:
    """A fact that a branch tested, and the entry that had last changed it."""

    fact: DeclaredFact
    citation: Citation
    origin: Origin | None


@dataclass(frozen=True)
class CitedFact:
    """A fact behind a reason, and the text of the link to the entry that changed it."""

    text: str
    link: str
    origin: Origin


@dataclass(frozen=True)
class ToldPassage:
    label: str
    seal: str
    title: str
    text: str
    because: str
    sources: list[CitedFact]
    is_read: bool  # False for a line that only says what changed


def passages(scope: Scope, entry: Entry) -> list[ToldPassage]:
    """Returns the passages that an entry read."""
    return [_passage(scope, entry, reading) for reading in entry.readings]


def seal_of(label: str) -> str:
    """Returns the number that ends a passage's label, or "" if it has none."""
    number = PASSAGE_NUMBER.search(label)
    return number[0] if number else ""


def ruling_titles(scope: Scope, entry: Entry) -> list[str]:
    declared = scope.pack.rulings
    return [declared[name].title for name in entry.rulings if name in declared]


def _passage(scope: Scope, entry: Entry, reading: StoredReading) -> ToldPassage:
    facts = [fact for test in reading["tested"] if (fact := _tested_fact(scope, test))]
    could_have_differed = reading["tested"] or reading["turnings"] or entry.answers
    because = reading["because"] if could_have_differed else ""
    if because:
        # Nearly every branch tests the turn, so its last change explains nothing.
        sources = [(each.citation.clause, each) for each in facts if not each.fact.counts_turns]
    else:
        facts = facts[:MAX_CLAUSES]
        because = listed([each.citation.clause for each in facts]) if facts else ""
        sources = [(each.citation.name, each) for each in facts]
    return ToldPassage(
        label=reading["label"],
        seal=seal_of(reading["label"]),
        title=reading["title"],
        text=reading["text"],
        because=because,
        sources=_sources(sources),
        is_read=bool(reading["passage"]),
    )


def _sources(cited: list[tuple[str, TestedFact]]) -> list[CitedFact]:
    """Returns a source for each fact that some entry had changed."""
    sources = []
    for text, fact in cited:
        if fact.origin:
            link = _link_text(fact.citation.last_change, fact.origin)
            sources.append(CitedFact(text, link, fact.origin))
    return sources[:MAX_CLAUSES]


def _link_text(change: ChangeKind, origin: Origin) -> str:
    if origin.source:
        wordings = {
            "set": _("set by %(passage)s, on %(day)s"),
            "placed": _("placed by %(passage)s, on %(day)s"),
            "cancelled": _("cancelled by %(passage)s, on %(day)s"),
            "removed": _("taken off by %(passage)s, on %(day)s"),
        }
    else:
        wordings = {
            "set": _("set on %(day)s"),
            "placed": _("placed on %(day)s"),
            "cancelled": _("cancelled on %(day)s"),
            "removed": _("taken off on %(day)s"),
        }
    day = date_format(evening_of(origin.when), "MONTH_DAY_FORMAT")
    return wordings[change] % {"passage": origin.source, "day": day}


def _tested_fact(scope: Scope, test: StoredTest) -> TestedFact | None:
    key = Key.parse(current_key(scope.pack, test["key"]))
    fact = scope.declaration(key)
    if not (fact and fact.label):
        return None
    origin = Origin(*test["origin"]) if test["origin"] else None
    citation = fact.cite(scope, key, test["value"], changed=bool(origin))
    return TestedFact(fact, citation, origin) if citation else None
