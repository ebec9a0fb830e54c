"""A poll with no news, against a bare view that loads the signed-in user."""

from collections.abc import Iterator

from benchmarks import games
from benchmarks.results import Result, ratio
from benchmarks.servers import server, signed_in
from benchmarks.tables import Table, poll_address
from benchmarks.timing import medians


def run(quick: bool) -> Iterator[Result]:
    with server(floors=True) as running:
        gm = signed_in(running)
        table = Table.of(gm, games.long_game(20))
        guest = table.guest("Player")
        address = poll_address(gm.get(table.url))
        by_gm, by_guest, floor = medians(
            lambda: gm.get(address, htmx=True, expect=204).seconds,
            lambda: guest.get(address, htmx=True, expect=204).seconds,
            lambda: gm.get("/floor/poll/", htmx=True, expect=204).seconds,
            rounds=50 if quick else 2_000,
        )
    yield ratio("A poll with no news, by the GM", by_gm, floor, 1.5, "the floor")
    yield ratio("A poll with no news, by a guest", by_guest, floor, 1.5, "the floor")
