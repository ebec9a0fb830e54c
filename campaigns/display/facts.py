"""The facts that can be corrected, and one fact's own page."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.display.chart import Chart
from campaigns.models import Entry
from campaigns.saves.position import Position
from campaigns.stored import StoredChange
from scripts_engine import Key
from scripts_engine.expressions import Scope
from scripts_engine.facts import is_own
from scripts_engine.saves import correctable, current_key, fact_title, fact_words

MAX_CHANGES_SHOWN = 100  # the latest entries that changed a fact


class ListedFact(NamedTuple):
    key: str
    title: str
    words: str


@dataclass(frozen=True)
class PastChange:
    entry: Entry
    change: StoredChange
    words: str


def by_family(scope: Scope) -> dict[str, list[ListedFact]]:
    families = defaultdict(list)
    for key in correctable(scope):
        parsed = Key.parse(key)
        fact = scope.declaration(parsed)
        if parsed.family != "cancelled" and not (fact and fact.is_hidden(scope, parsed)):
            words = fact_words(scope, parsed, scope.fact(key))
            families[parsed.family].append(ListedFact(key, fact_title(scope, parsed), words))
    return dict(families)


def keys_on_the_page(key: str) -> list[str]:
    """Returns the keys that a fact's page covers.

    A sticker's active and cancelled copies share a page.
    """
    both = Key.parse(key).both_sides
    return both if key in both else [key]


def is_own_counter(scope: Scope, key: Key) -> bool:
    """Returns whether a key is a live counter that the group added.

    It is marked and never corrected, but has a history all the same.
    """
    if key.family != "track" or not is_own(key.name):
        return False
    declared = scope.declaration(key)
    return bool(declared and declared.live(scope, key))


def context(position: Position, key: str) -> dict[str, object]:
    """Returns the template context of a fact's page: its value, its changes and their chart."""
    scope = position.scene.scope
    keys = keys_on_the_page(key)
    title = fact_title(scope, Key.parse(key))
    history = _history(position, keys)
    first = Key.parse(keys[0])
    track = scope.declaration(first) if first.family == "track" else None
    present = track.value(scope, first) if track else scope.fact(keys[0])
    return {
        "name": title,
        "now": fact_words(scope, first, present),
        "history": history,
        "chart": _chart(title, history) if track else None,
    }


def _history(position: Position, keys: list[str]) -> list[PastChange]:
    """Returns the latest changes to these keys, the latest first."""
    scope = position.scene.scope
    # The journal may know the fact by an older name.
    todays_keys = {}
    for key in (*keys, *position.save.stored):
        today = current_key(scope.pack, key)
        if today in keys:
            todays_keys[key] = today
    entries = position.campaign.live_branch.changing(*todays_keys)
    history = []
    for entry in entries.reverse()[:MAX_CHANGES_SHOWN]:
        for key, today in todays_keys.items():
            if change := entry.changes.get(key):
                words = fact_words(scope, Key.parse(today), change["after"])
                history.append(PastChange(entry, change, words))
    return history


def _chart(title: str, history: list[PastChange]) -> Chart | None:
    """Returns a track's chart, from where it stood before the first change that is shown."""
    if not history:
        return None
    values = [history[-1].change["before"]]
    values += [each.change["after"] for each in reversed(history)]
    numbers = [value for value in values if isinstance(value, int)]
    return Chart(title, list(enumerate(numbers)), len(numbers)) if len(numbers) > 1 else None
