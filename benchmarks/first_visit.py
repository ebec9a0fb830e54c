"""The bytes sent for a first visit to the table: the page and all that it loads, with headers."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import urljoin, urlsplit

from benchmarks import book, games
from benchmarks.devices import Reply
from benchmarks.results import Result
from benchmarks.servers import server, signed_in
from benchmarks.tables import Table
from campaigns.languages import LANGUAGES

LIMIT = 95_000
KEPT_SECONDS = 30 * 24 * 60 * 60  # a browser must keep a file from one evening to the next
# What each type of file can make a browser fetch.
LOADS = {
    "text/html": r'<(?:link|script|img|image|use|source|iframe)\b[^>]*?\b(?:src|href)="([^"#]+)',
    "text/css": r"""(?:url\(\s*["']?|@import\s+["'])(?!data:)([^"')#]+)""",
    "text/javascript": r'(?:\bfrom ?|\bimport ?)"(\.[^"]+)";',
}


@dataclass
class Visit:
    replies: dict[str, Reply] = field(default_factory=dict)  # by address
    foreign: set[str] = field(default_factory=set)  # addresses on other hosts, never fetched

    @property
    def size(self) -> int:
        return sum(reply.size for reply in self.replies.values())

    @property
    def fetched_again(self) -> list[str]:
        """Returns the addresses that a browser asks for on a later visit too."""
        return [url for url, reply in self.replies.items() if not _is_kept(reply)]


def run(quick: bool) -> Iterator[Result]:
    visits = {}
    with server() as running:
        gm = signed_in(running)
        tables = {name: Table.of(gm, game) for name, game in games.heavy_games().items()}
        tables["any-game, with a book"] = book.in_play(gm, scenarios=5, sections=5, done=2)
        for language in LANGUAGES:
            gm.speak(language)
            fetch = cache(gm.get)  # the tables share most of their files
            for name, table in tables.items():
                visits[f"{name} ({language})"] = visit(fetch, table.url)
    name, largest = max(visits.items(), key=lambda named: named[1].size)
    foreign = {url for each in visits.values() for url in each.foreign}
    yield Result(
        f"A first visit to the largest table: {name}",
        f"At most {LIMIT // 1000} KB, none of it from another host",
        f"{largest.size / 1000:.1f} KB in {len(largest.replies)} responses; "
        f"{len(foreign)} from other hosts",
        largest.size <= LIMIT and not foreign,
    )
    pages = {table.url for table in tables.values()}
    again = {url for each in visits.values() for url in each.fetched_again} - pages
    figure = ", ".join(["The page", *sorted(again)])
    yield Result("A later visit to any table", "Fetches only the page", figure, not again)


def visit(fetch: Callable[[str], Reply], page: str) -> Visit:
    """Fetches a page and all that it loads, as a browser with an empty cache does."""
    made, waiting = Visit(), [page]
    while waiting:
        url = waiting.pop()
        if urlsplit(url).netloc:
            made.foreign.add(url)
        elif url not in made.replies:
            reply = made.replies[url] = fetch(url)
            if pattern := LOADS.get(reply.headers.get_content_type()):
                waiting += [urljoin(url, each) for each in re.findall(pattern, reply.text)]
    return made


def _is_kept(reply: Reply) -> bool:
    age = re.search(r"max-age=(\d+)", reply.headers.get("Cache-Control", ""))
    return age is not None and int(age[1]) >= KEPT_SECONDS
