"""Searching the rules reference."""

import re
from dataclasses import dataclass
from functools import cache

from campaigns import library
from scripts_engine import fold
from scripts_engine.expressions import plain
from scripts_engine.loading import Topic


@dataclass(frozen=True)
class Hit:
    id: str
    book: str
    topic: Topic
    excerpt: str


def search(query: str) -> list[Hit]:
    """The topics that hold every word, whatever its case or accents. Names rank above mentions."""
    words = _searchable(query).split()
    found = [name for name, (_, text) in _index().items() if all(word in text for word in words)]
    found.sort(key=lambda name: [sum(w not in text for w in words) for text in _index()[name][0]])
    return [Hit(name, *library.topics()[name], _excerpt(name, words)) for name in found]


def _searchable(text: str) -> str:
    """Words alone, so that quotes, dashes and a closing question mark make no difference."""
    return " ".join(re.findall(r"\w+", fold(plain(text))))


def _points(topic: Topic) -> list[str]:
    return [topic.summary, *(p for points in topic.rules.values() for p in points), *topic.doubts]


@cache
def _index() -> dict[str, tuple[list[str], str]]:
    """For each topic, its title and keywords, and all of its text."""
    index = {}
    for name, (book, topic) in library.topics().items():
        names = [_searchable(topic.title), _searchable(" ".join(topic.keywords))]
        index[name] = (
            names,
            " ".join([*names, *map(_searchable, [book, *topic.rules, *_points(topic)])]),
        )
    return index


def _excerpt(name: str, words: list[str]) -> str:
    _, topic = library.topics()[name]
    if all(word in _index()[name][0][0] for word in words):
        return topic.summary
    return max(_points(topic), key=lambda point: sum(w in _searchable(point) for w in words))
