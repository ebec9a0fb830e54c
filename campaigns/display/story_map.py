"""The road that a campaign took, and its tracks on the way, laid out for SVG."""

import textwrap
from dataclasses import dataclass, field
from typing import Any, Literal

from campaigns.display.chronicle import part_label
from campaigns.position import Position
from scripts_engine import AT, STOP, Key
from scripts_engine.expressions import plain
from scripts_engine.facts import Track
from scripts_engine.pack import Pack
from scripts_engine.saves import current_key, current_value, fact_title

ROW = 46
MAX_NODES = 400
CHART_WIDTH, CHART_HEIGHT = 300, 56
STUBS = ("l24 20", "l-22 20", "l30 6")


@dataclass
class Node:
    entry: int
    kind: Literal["part", "passage", "choice"]
    label: str
    title: str
    untaken: int = 0  # the branches not taken here
    back_to: "Node | None" = None  # where a replay went back to
    y: int = 0

    @property
    def short(self) -> str:
        return textwrap.shorten(self.title, 33, placeholder="…")

    @property
    def stubs(self) -> str:
        return "".join(f"M52 {self.y - ROW // 2 - 6}{stub}" for stub in STUBS[: self.untaken])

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
    fields = ("number", "told", "readings", "changes", "turnings", "part", "stop")
    entries = list(position.campaign.line.values(*fields))
    every = _nodes(position.pack, entries)
    nodes = every[-MAX_NODES:]
    for row, node in enumerate(nodes):
        node.y = ROW * row + ROW // 2
    return StoryMap(nodes, len(every) - len(nodes), _charts(position, entries))


def _nodes(pack: Pack, entries: list[Any]) -> list[Node]:
    nodes: list[Node] = []
    first_reached: dict[str, Node] = {}  # the stops of the present part
    for entry in entries:
        nodes += _steps(entry)
        if part := entry["changes"].get(AT):
            first_reached = {}
            nodes.append(Node(entry["number"], "part", "", part_label(pack, part["after"])))
        if stop := _arrival(pack, entry):
            earlier = first_reached.setdefault(stop, nodes[-1])
            nodes[-1].back_to = earlier if earlier is not nodes[-1] else None
    return nodes


def _steps(entry: dict[str, Any]) -> list[Node]:
    """A choice or result, and the numbered passages. Without either, what else was said."""
    number, readings = entry["number"], entry["readings"]
    numbered = [reading for reading in readings if reading["passage"]]
    moved_on = entry["part"] and STOP in entry["changes"] and not readings
    choice = Node(number, "choice", "Your move", plain(entry["told"]), entry["turnings"])
    chosen = [choice] if entry["turnings"] or moved_on else []
    return chosen + [
        Node(number, "passage", reading["label"], plain(reading["title"]), reading["turnings"])
        for reading in (numbered if numbered or chosen else readings)
    ]


def _arrival(pack: Pack, entry: dict[str, Any]) -> str:
    """The stop that a move came to, unless it only stayed, or had its question asked again."""
    if STOP in entry["changes"]:
        return current_value(pack, STOP, entry["changes"][STOP]["after"])
    name = current_value(pack, STOP, entry["stop"])
    is_asked_again = name in pack.stops and pack.stops[name].question.cases
    is_replay = entry["turnings"] and not is_asked_again
    return name if is_replay else ""


def _charts(position: Position, entries: list[Any]) -> list[Chart]:
    """One for each track that lasts the whole game and has moved."""
    scope, charts = position.scene.scope, dict[Key, Chart]()
    for move, entry in enumerate(entries):
        for text, change in entry["changes"].items():
            key = Key.parse(current_key(scope.pack, text))
            fact = scope.pack.declaration(key)
            if isinstance(fact, Track) and fact.label and not fact.when and fact.style != "turns":
                if key not in charts:
                    charts[key] = Chart(plain(fact_title(scope, key)), [], len(entries))
                if not charts[key].steps and change["before"] is not None:
                    charts[key].steps.append((0, change["before"]))  # newer than the set-up
                charts[key].steps.append((move, change["after"]))
    return [chart for _, chart in sorted(charts.items()) if len(chart.steps) > 1]
