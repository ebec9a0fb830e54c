"""A campaign on a running server, played through the addresses that the pages use."""

import html
import json
import re
from typing import Any, Self
from uuid import uuid4

from benchmarks.devices import Device, Reply, WrongAnswer
from benchmarks.games import Game
from scripts_engine import Move

STEPPER = (
    r'data-mark="(?P<key>track[^"]+)"[^>]*'
    r'data-number="(?P<number>-?\d+)"[^>]*data-high="(?P<high>[^"]*)"'
)


class Table:
    def __init__(self, gm: Device, url: str) -> None:
        self.gm, self.url = gm, url
        self.revision: int = self.state()["revision"]

    @classmethod
    def of(cls, gm: Device, game: Game) -> Self:
        table = cls(gm, gm.post(f"/new/{game.pack}/", game.answers).headers["Location"])
        return table.play(*game.moves)

    @classmethod
    def imported(cls, gm: Device, export: bytes) -> Self:
        return cls(gm, gm.upload("/import/", export).headers["Location"])

    def state(self) -> dict[str, Any]:
        state: dict[str, Any] = json.loads(self.gm.get(f"{self.url}state.json").body)
        return state

    def fields(self, move: Move) -> dict[str, Any]:
        """With an id for the tap, which the page's script sends as a header."""
        return {"move": move.name, "revision": self.revision, "tap": uuid4(), **move.answers}

    def mark_fields(self, key: str, by: int) -> dict[str, Any]:
        return {"key": key, "by": by, "revision": self.revision, "back": self.url, "tap": uuid4()}

    def play(self, *moves: Move) -> Self:
        """Moves as a plain form sends them, which draws nothing."""
        for move in moves:
            self.change(f"{self.url}move/", self.fields(move))
        return self

    def tap(self, move: Move) -> Reply:
        """A move as the script sends it, answered with its page. It is then undone, untimed."""
        reply = self.change(f"{self.url}move/", self.fields(move), by_script=True)
        self.change(f"{self.url}undo/", {"revision": self.revision})
        return reply

    def change(self, path: str, fields: dict[str, Any], *, by_script: bool = False) -> Reply:
        reply = self.gm.post(path, fields, by_script=by_script, expect=200 if by_script else 302)
        self.revision += 1
        return reply

    def add_counter(self) -> str:
        """Adds one of the group's own, and gives its key."""
        field = {"revision": self.revision, "label": "Tally", "kind": "counter"}
        self.change(f"{self.url}fields/", field)
        return found(r'data-mark="([^"]+)"\s+data-name="Tally"', self.gm.get(self.url))

    def guest(self, name: str) -> Device:
        """A new device, which joins by the players' invite."""
        invite = found(r"(/join/\?key=[\w-]+)", self.gm.get(f"{self.url}share/"))
        device = Device(self.gm.connection.port)
        device.get(invite)
        device.post(invite, {"name": name})
        return device


class Counter:
    """The first counter on a table's page, or else one that is added to it."""

    def __init__(self, table: Table) -> None:
        self.table = table
        stepper = re.search(STEPPER, table.gm.get(table.url).text)
        self.key = stepper["key"] if stepper else table.add_counter()
        self.by = -1 if stepper and stepper["number"] == stepper["high"] else 1

    def tap(self) -> Reply:
        """A mark as the script sends it: up and down by turns, so that each makes an entry."""
        fields = self.table.mark_fields(self.key, self.by)
        reply = self.table.change(f"{self.table.url}mark/", fields, by_script=True)
        if json.loads(reply.body)["revision"] != self.table.revision:
            raise WrongAnswer(f"A mark on {self.key} made no entry.")
        self.by = -self.by
        return reply


def found(pattern: str, page: Reply) -> str:
    if not (match := re.search(pattern, page.text)):
        raise WrongAnswer(f"The page has nothing like {pattern}")
    return html.unescape(match[1])
