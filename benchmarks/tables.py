"""A campaign on a running server, played through the addresses that the pages use."""

import html
import json
import re
from typing import Any, Self

from benchmarks.devices import Device, Reply, WrongAnswer
from benchmarks.games import Game
from scripts_engine import Move


class Table:
    def __init__(self, gm: Device, url: str) -> None:
        self.gm, self.url = gm, url
        self.revision: int = self.state()["revision"]

    @classmethod
    def of(cls, gm: Device, game: Game) -> Self:
        table = cls(gm, gm.post(f"/new/{game.pack}/", game.setup).headers["Location"])
        for move in game.moves:
            table.play(move)
        return table

    def state(self) -> dict[str, Any]:
        return json.loads(self.gm.get(f"{self.url}state.json").body)

    def fields(self, move: Move) -> dict[str, Any]:
        return {"move": move.name, "revision": self.revision, **move.answers}

    def play(self, move: Move) -> None:
        """A move as a plain form sends it, which renders nothing."""
        self.change(f"{self.url}move/", self.fields(move))

    def tap(self, move: Move, path: str = "") -> Reply:
        """A move as htmx sends it, answered with its fragment. It is then undone, untimed."""
        reply = self.change(path or f"{self.url}move/", self.fields(move), htmx=True)
        self.change(f"{self.url}undo/", {"revision": self.revision})
        return reply

    def change(self, path: str, fields: dict[str, Any], *, htmx: bool = False) -> Reply:
        reply = self.gm.post(path, fields, htmx=htmx, expect=200 if htmx else 302)
        self.revision += 1
        return reply

    def guest(self, name: str) -> Device:
        """A new device, which joins by the players' invite."""
        invite = found(r"(/join/\?key=[\w-]+)", self.gm.get(f"{self.url}share/"))
        device = Device(self.gm.connection.port)
        device.get(invite)
        device.post(invite, {"name": name})
        return device


def found(pattern: str, page: Reply) -> str:
    if not (match := re.search(pattern, page.text)):
        raise WrongAnswer(f"The page has nothing like {pattern}")
    return html.unescape(match[1])
