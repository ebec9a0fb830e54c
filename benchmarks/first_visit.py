"""The bytes sent for a first visit to the table: the page and all that it loads, with headers."""

import re
from collections.abc import Iterator
from urllib.parse import urljoin, urlsplit

from benchmarks import games
from benchmarks.results import Result
from benchmarks.servers import server, signed_in
from benchmarks.tables import Table

LIMIT = 95_000
# What each type of file can make a browser fetch.
LOADS = {
    "text/html": r'<(?:link|script|img|image|use|source|iframe)\b[^>]*?\b(?:src|href)="([^"#]+)',
    "text/css": r"""(?:url\(\s*["']?|@import\s+["'])(?!data:)([^"')#]+)""",
    "text/javascript": r'(?:\bfrom ?|\bimport ?)"(\.[^"]+)";',
}


def run(quick: bool) -> Iterator[Result]:
    cases = games.heavy_games()
    with server() as running:
        gm = signed_in(running)
        visits = {name: visit(Table.of(gm, game)) for name, game in cases.items()}
    name = max(visits, key=lambda each: sum(visits[each].values()))
    sent = sum(visits[name].values())
    foreign = {url for fetched in visits.values() for url in fetched if urlsplit(url).netloc}
    yield Result(
        f"A first visit to the largest table: {name}",
        f"At most {LIMIT // 1000} KB, none of it from another host",
        f"{sent / 1000:.1f} KB in {len(visits[name])} responses; {len(foreign)} from other hosts",
        sent <= LIMIT and not foreign,
    )


def visit(table: Table) -> dict[str, int]:
    """The bytes of each address. One on another host is listed, and not fetched."""
    sizes, waiting = dict[str, int](), [table.url]
    while waiting:
        url = waiting.pop()
        if url in sizes or urlsplit(url).netloc:
            sizes.setdefault(url, 0)
            continue
        reply = table.gm.get(url)
        sizes[url] = reply.size
        if pattern := LOADS.get(reply.headers.get_content_type()):
            waiting += [urljoin(url, each) for each in re.findall(pattern, reply.text)]
    return sizes
