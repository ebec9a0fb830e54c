"""What changes to the state mean for the stickers, markers and pieces on the physical table."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from campaigns.saves.physical_table import physical_things
from scripts_engine import Change, Key, differences
from scripts_engine.expressions import Scope
from scripts_engine.facts import DeclaredFact, Task
from scripts_engine.saves import current_key, fact_title, fact_words


class Comparison(NamedTuple):
    name: str
    before: str
    after: str


def stored_changes(scope: Scope, stored: Mapping[str, Any]) -> dict[str, Change]:
    changes = {}
    for key, change in stored.items():
        changes[current_key(scope.pack, key)] = Change(change["before"], change["after"])
    return changes


def tasks(scope: Scope, changes: Mapping[str, Change], known: Scope | None = None) -> list[Task]:
    """Returns what to change on the physical table, so that it shows these changes.

    `scope` is the state after the changes. Stickers that `known` has not met go by code.
    """
    lines: list[Task] = []
    for key, fact in physical_things(scope, changes).items():
        naming = known if known and fact.belongs(known, key) else scope
        lines += fact.tasks(naming, key, changes, met=not known)
    return lines


def comparisons(scope: Scope, changes: Mapping[str, Change]) -> list[Comparison]:
    """Returns what an entry did to each fact that is live in `scope`."""
    return [
        _compared(fact_title(scope, key, met=True), key, changes[str(key)], scope, scope)
        for key in _live(scope, changes)
    ]


def beside_the_tasks(now: Scope, then: Scope) -> list[Comparison]:
    """Returns the differences between two states, except those that `tasks` lists."""
    changes = differences(now.state, then.state)
    compared = []
    if now.words(now.playing) != then.words(then.playing):
        before, after = now.words(now.playing), then.words(then.playing)
        compared.append(Comparison(_("Who plays"), before, after))
    for key, fact in _live(now, changes).items():
        if fact.belongs(then, key) and not fact.on_the_table(then, key):
            compared.append(_compared(fact.title(now, key), key, changes[str(key)], now, then))
    return compared


def _compared(name: str, key: Key, change: Change, now: Scope, then: Scope) -> Comparison:
    before, after = fact_words(now, key, change.before), fact_words(then, key, change.after)
    return Comparison(name, before, after)


def _live(scope: Scope, keys: Iterable[str]) -> dict[Key, DeclaredFact]:
    live = {}
    for key in map(Key.parse, sorted(keys)):
        fact = scope.declaration(key)
        if fact and fact.label and fact.live(scope, key):
            live[key] = fact
    return live
