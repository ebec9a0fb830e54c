"""A move with its rendered fragment, against a bare view that renders the same fragment."""

import re
from collections.abc import Iterator

from benchmarks import games
from benchmarks.devices import Device, Reply, WrongAnswer
from benchmarks.results import Result, ratio
from benchmarks.servers import server, signed_in
from benchmarks.tables import Table
from benchmarks.timing import medians


def run(quick: bool) -> Iterator[Result]:
    rounds = 10 if quick else 200
    with server(floors=True) as running:
        gm = signed_in(running)
        times = {name: measure(gm, game, rounds) for name, game in games.heavy_games(quick).items()}
    for name in sorted(times, key=times.__getitem__, reverse=True):
        yield ratio(f"A move in {name}", *times[name], 2, "the floor")


def measure(gm: Device, game: games.Game, rounds: int) -> tuple[float, float]:
    """The seconds that a game's last move takes, and its floor."""
    table, move = Table.of(gm, game.first(-1)), game.moves[-1]
    campaign_id = table.url.split("/")[-2]

    def floor() -> Reply:
        return gm.post(f"/floor/move/{campaign_id}/", table.fields(move), htmx=True, expect=200)

    if _markup(table.tap(move, f"/floor/prepare/{campaign_id}/")) != _markup(floor()):
        raise WrongAnswer(f"The floor's fragment for {game.pack} is not the move's.")
    real, bare = medians(lambda: table.tap(move).seconds, lambda: floor().seconds, rounds=rounds)
    return real, bare


def _markup(reply: Reply) -> str:
    """A CSRF token is masked afresh for each response."""
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", reply.text)
