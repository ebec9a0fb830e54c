"""The road that a campaign took, and its tracks on the way, laid out for SVG."""

import textwrap
from dataclasses import dataclass, field
from typing import Any

from campaigns.display.chronicle import part_label
from campaigns.saves import Position
from scripts_engine import by_hand
from scripts_engine.facts import Track
from scripts_engine.scope import plain
from scripts_engine.state import AT, STOP, Key
from scripts_engine.upgrades import current_key

ROW = 46
MAX_NODES = 400
CHART_WIDTH, CHART_HEIGHT = 300, 56
STUBS = ("l24 20", "l-22 20", "l30 6")


@dataclass
class Node:
    entry: int
    kind: str  # a part's start, a passage, or a choice
    label: str
    title: str
    turnings: int = 0
    back_to: "Node | None" = None  # where a replay went back to
    y: int = 0

    @property
    def short(self) -> str:
        return textwrap.shorten(self.title, 34, placeholder="…")

    @property
    def stubs(self) -> str:
        return "".join(f"M52 {self.y - ROW // 2 - 6}{stub}" for stub in STUBS[: self.turnings])

    @property
    def loop(self) -> str:
        top = self.back_to.y if self.back_to else 0
        return f"M44 {self.y}C2 {self.y} 2 {top} 40 {top}m-7-5 7 5-7 5"


@dataclass
class Chart:
    label: str
    steps: list[tuple[int, int]] = field(default_factory=list)  # the move, and the new value
    length: int = 1

    @property
    def values(self) -> list[int]:
        return [value for _, value in self.steps]

    @property
    def high(self) -> int:
        return max(*self.values, self.low + 1)

    @property
    def low(self) -> int:
        return min(0, *self.values)

    @property
    def path(self) -> str:
        low, spread = self.low, self.high - self.low
        points = [
            (CHART_WIDTH * move // self.length, CHART_HEIGHT * (spread - value + low) // spread)
            for move, value in self.steps
        ]
        return f"M0 {points[0][1]}" + "".join(f"H{x}V{y}" for x, y in points) + f"H{CHART_WIDTH}"


@dataclass(frozen=True)
class StoryMap:
    nodes: list[Node]
    omitted: int
    charts: list[Chart]

    @property
    def height(self) -> int:
        return ROW * len(self.nodes)

    @property
    def road(self) -> str:
        return f"M52 {ROW // 2}V{self.height - ROW // 2}"


def story_map(position: Position) -> StoryMap:
    fields = ("number", "told", "readings", "changes", "turnings", "part")
    entries = list(position.campaign.line.values(*fields))
    every = _nodes(position, entries)
    nodes = every[-MAX_NODES:]
    for row, node in enumerate(nodes):
        node.y = ROW * row + ROW // 2
    return StoryMap(nodes, len(every) - len(nodes), _charts(position, entries))


def _nodes(position: Position, entries: list[Any]) -> list[Node]:
    nodes: list[Node] = []
    first_reached: dict[str, Node] = {}
    for entry in entries:
        number, changes = entry["number"], entry["changes"]
        if entry["turnings"] or (STOP in changes and entry["part"] and not entry["readings"]):
            nodes.append(
                Node(number, "choice", "Your move", plain(entry["told"]), entry["turnings"])
            )
        nodes += [
            Node(number, "passage", each["label"], plain(each["title"]), each["turnings"])
            for each in entry["readings"]
        ]
        if AT in changes:
            first_reached = {}
            nodes.append(Node(number, "part", "", part_label(position, changes[AT]["after"])))
        if STOP in changes and nodes:
            earlier = first_reached.setdefault(changes[STOP]["after"], nodes[-1])
            nodes[-1].back_to = earlier if earlier is not nodes[-1] else None
    return nodes


def _charts(position: Position, entries: list[Any]) -> list[Chart]:
    """One for each track that lasts the whole game and has moved."""
    charts: dict[str, Chart] = {}
    for move, entry in enumerate(entries):
        for text, change in entry["changes"].items():
            key = Key.parse(current_key(position.pack, text))
            fact = position.pack.declaration(key)
            if isinstance(fact, Track) and fact.label and not fact.when and fact.style != "turns":
                fresh = Chart(plain(by_hand.title(position.scene.scope, key)), [], len(entries))
                charts.setdefault(str(key), fresh).steps.append((move, change["after"]))
    return [chart for _, chart in sorted(charts.items()) if len(chart.steps) > 1]
