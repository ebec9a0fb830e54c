"""Searching the rules: the reference, and those that a campaign has reached."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db.models import Max

from campaigns.catalogue import library
from campaigns.display import unheard
from campaigns.saves.position import Position
from scripts_engine import search_key
from scripts_engine.expressions import plain
from scripts_engine.loading import Topic
from scripts_engine.scene import Scene


@dataclass(frozen=True)
class Hit:
    id: str
    book: str
    topic: Topic
    excerpt: str


@dataclass(frozen=True)
class Reached:
    """A rule that the group has been shown. A passage has the entry at which it was read."""

    source: str
    title: str
    text: str
    entry: int | None = None


def results(query: str) -> dict[str, Any]:
    hits = _search(query)
    return {"query": query, "others": hits, "topic_count": len(hits)}


def campaign_results(position: Position, query: str) -> dict[str, Any]:
    hits = _search(query)
    topics = _topics_of(position)
    ours = [hit for hit in hits if hit.id in topics]
    others = []
    # The reference is to the shipped games' boxes, which share their rules.
    if position.game and position.game.is_shipped:
        others = [hit for hit in hits if hit.id not in topics]
    return {
        "query": query,
        "reached": _search_reached(position, query),
        "ours": ours,
        "others": others,
        "topic_count": len(ours) + len(others),
    }


def _search(query: str) -> list[Hit]:
    """The topics that hold every word, whatever its case or accents. Names rank above mentions."""
    words = _searchable(query).split()

    def rank(name: str) -> list[int]:
        names, _ = _index()[name]
        return [_missing(words, text) for text in names]

    found = [name for name, (_, text) in _index().items() if not _missing(words, text)]
    found.sort(key=rank)
    return [Hit(name, *library.topics()[name], _excerpt(name, words)) for name in found]


def _search_reached(position: Position, query: str) -> list[Reached]:
    """Looks only at what the campaign's pages show, and never at its pack, so it spoils nothing."""
    words = _searchable(query).split()
    if not words:
        return []
    found = []
    for rule in dict.fromkeys([*_in_force(position.scene), *_passages_read(position)]):
        if not _missing(words, _searchable(f"{rule.source} {rule.title} {rule.text}")):
            found.append(rule)
    return sorted(found, key=lambda rule: _missing(words, _searchable(rule.title)))


def _topics_of(position: Position) -> set[str]:
    """Those that the pack names for the whole game, and those that the briefing links to."""
    topics = set(position.pack.about.topics)
    for section in position.scene.notes:
        topics.update(section.topics)
    return topics


def _in_force(scene: Scene) -> Iterator[Reached]:
    for section in scene.notes:
        if section.text:
            yield Reached("Briefing", section.heading, section.text)
        for line in section.lines:
            title = ": ".join(filter(None, [line.label, line.title]))
            text = " ".join(filter(None, [line.text, line.badge]))
            if section.style == "figures":  # a number alone is no title
                title, text = f"{title} {line.text}", line.badge
            yield Reached(section.heading or "Briefing", title, text)
    for panel in (scene.shared, *scene.seats):
        for sticker in panel.stickers:
            if sticker.does and not sticker.cancelled:
                yield Reached(sticker.code or "In play", sticker.label, sticker.does)
    for ruling in scene.rulings:
        yield Reached("Ruling", ruling.title, ruling.text)


def _passages_read(position: Position) -> list[Reached]:
    """Each as it was last read, the latest first."""
    with_passages = position.campaign.line.filter(read__gt="")
    if unheard.is_waiting(position):
        with_passages = with_passages.exclude(number=position.head.news)
    # A battle that was fought a hundred times is fetched once.
    latest = with_passages.order_by().values("read").annotate(last=Max("number")).values("last")
    entries = with_passages.filter(number__in=latest).reverse()
    passages: dict[str, Reached] = {}
    for number, readings in entries.values_list("number", "readings"):
        for reading in readings:
            if reading["passage"]:
                passage = Reached(reading["label"], reading["title"], reading["text"], number)
                passages.setdefault(reading["passage"], passage)
    return list(passages.values())


def _missing(words: list[str], text: str) -> int:
    return sum(word not in text for word in words)


def _searchable(text: str) -> str:
    """Words alone, so that quotes, dashes and a closing question mark make no difference."""
    return " ".join(re.findall(r"\w+", search_key(plain(text))))


def _points(topic: Topic) -> list[str]:
    points = [topic.summary]
    for under_a_heading in topic.rules.values():
        points += under_a_heading
    return points + topic.doubts


@cache
def _index() -> dict[str, tuple[list[str], str]]:
    """For each topic, its title and keywords, and all of its text."""
    index = {}
    for name, (book, topic) in library.topics().items():
        names = [_searchable(topic.title), _searchable(" ".join(topic.keywords))]
        rest = map(_searchable, [book, *topic.rules, *_points(topic)])
        index[name] = names, " ".join([*names, *rest])
    return index


def _excerpt(name: str, words: list[str]) -> str:
    _, topic = library.topics()[name]
    if not _missing(words, _searchable(topic.title)):
        return topic.summary
    return min(_points(topic), key=lambda point: _missing(words, _searchable(point)))
