"""Facts that stand together, sorted by how their kinds are drawn."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from campaigns.display.kinds import Group, kind_of
from scripts_engine.facts import Shown

ITEMS_A_VIEW = 600  # a list that would take a view past this opens in a drawer
MANY_ITEMS = 40  # past these, the Campaign view gives a list a folded part of its own
MANY_STICKERS = 8
FOLDED_LIST = "table/editors.html#folded_list"


class FactEditor(NamedTuple):
    """A fact that players mark, and the partial with which they do."""

    template: str
    fact: Shown


class FigureView(NamedTuple):
    """A fact that is shown as its label and its words."""

    fact: Shown
    links_to_history: bool


@dataclass(frozen=True)
class Facts:
    counters: list[Shown]  # tracks that can be marked
    tracks: list[Shown]
    figures: list[FigureView]
    editors: list[FactEditor]
    stickers: list[Shown]

    def __bool__(self) -> bool:
        return any(vars(self).values())

    @property
    def has_many_stickers(self) -> bool:
        return len(self.stickers) > MANY_STICKERS


def sorted_facts(facts: Iterable[Shown]) -> Facts:
    groups: dict[Group, list[Shown]] = defaultdict(list)
    for fact in facts:
        groups[kind_of(fact).group(fact)].append(fact)
    return Facts(
        counters=groups["counters"],
        tracks=groups["tracks"],
        figures=[figure_view(fact) for fact in groups["figures"]],
        editors=_editors(groups["editors"]),
        stickers=sorted(groups["stickers"], key=_is_cancelled),
    )


def set_long_lists_apart(facts: Facts) -> tuple[Facts, list[FactEditor]]:
    """Returns the facts without their long lists, and the editors of those."""
    short, long = [], []
    for editor in facts.editors:
        is_long = len(kind_of(editor.fact).items(editor.fact)) > MANY_ITEMS
        if is_long and editor.template != FOLDED_LIST:
            long.append(editor)
        else:
            short.append(editor)
    return replace(facts, editors=short), long


def figure_view(fact: Shown) -> FigureView:
    return FigureView(fact, fact.stored and not fact.markable and kind_of(fact).has_history)


def _editors(facts: list[Shown]) -> list[FactEditor]:
    """Returns each fact's editor. Lists fold once the view holds `ITEMS_A_VIEW` items."""
    editors = []
    room = ITEMS_A_VIEW
    for fact in facts:
        kind = kind_of(fact)
        items = len(kind.items(fact))
        if items > room:
            editors.append(FactEditor(FOLDED_LIST, kind.for_editor(fact)))
        else:
            room -= items
            editors.append(FactEditor(kind.editor, kind.for_editor(fact)))
    return editors


def _is_cancelled(fact: Shown) -> bool:
    return not kind_of(fact).has_a_value(fact)
