"""Ranks what the sources offer against a query, and groups it for the Search page."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from campaigns.display import unheard
from campaigns.display.matching import Match, Query, loosest_to_show
from campaigns.display.search.sources import SOURCES, Findable, Source
from campaigns.saves.position import Position

FIRST_FEW = 8  # results of each source
MAX_RESULTS = 200  # results of the one source that was asked for


@dataclass(frozen=True)
class SearchResult:
    item: Findable
    title: SafeString
    text: SafeString


@dataclass(frozen=True)
class Group:
    """The closest results of one source, and how many it has in all."""

    source: Source
    results: list[SearchResult]
    count: int

    @property
    def is_cut_short(self) -> bool:
        return self.count > len(self.results)


@dataclass(frozen=True)
class Results:
    query: str
    groups: list[Group]
    only: str  # the name of the one source that was searched, if any
    is_passage_waiting: bool

    @property
    def count(self) -> int:
        return sum(group.count for group in self.groups)


@dataclass(frozen=True)
class _Found:
    source: Source
    item: Findable
    match: Match


def search(position: Position, text: str, only: str = "") -> Results:
    """Returns the results by source. Whole words come first, and then titles before mentions."""
    query = Query(text)
    is_waiting = unheard.is_waiting(position)
    chosen = [source for source in SOURCES if source.name == only]
    sources = [each for each in chosen or SOURCES if not (is_waiting and each.shows_the_present)]
    found = _find(position, query, sources) if query.terms else []
    items: dict[Source, list[Findable]] = {}
    for each in found:
        items.setdefault(each.source, []).append(each.item)
    limit = MAX_RESULTS if chosen else FIRST_FEW
    groups = []
    for source, of_source in items.items():
        results = [_highlighted(query, item) for item in of_source[:limit]]
        groups.append(Group(source, results, len(of_source)))
    return Results(text, groups, only if chosen else "", is_waiting)


def _find(position: Position, query: Query, sources: list[Source]) -> list[_Found]:
    found = []
    for source in sources:
        for item in dict.fromkeys(source.items(position, query)):
            match = query.match(f"{item.title} {item.text} {item.keywords}")
            if match != Match.NONE:
                found.append(_Found(source, item, match))
    loosest = loosest_to_show([each.match for each in found])

    def rank(each: _Found) -> tuple[int, int, int]:
        return each.match, sources.index(each.source), query.distance(each.item.title)

    return sorted((each for each in found if each.match <= loosest), key=rank)


def _highlighted(query: Query, item: Findable) -> SearchResult:
    return SearchResult(item, query.highlight(item.title), query.highlight(item.text))
