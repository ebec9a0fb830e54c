"""Lays out the story map for SVG: the path that a campaign took, and its tracks on the way."""

import textwrap
from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext

from campaigns.display.chart import Chart
from campaigns.display.history import is_next_turn, part_label
from campaigns.display.unheard import as_heard
from campaigns.models import Entry
from campaigns.saves.position import Position
from scripts_engine import AT, STOP, Key, stored_text
from scripts_engine.expressions import plain
from scripts_engine.facts import Track
from scripts_engine.pack import Pack
from scripts_engine.saves import current_key, current_value, fact_title

ROW_HEIGHT = 46
MOVES_A_PAGE = 120  # moves on one page, so that its cost does not grow with the journal
_COLUMNS = (
    "campaign",
    "number",
    "parent",
    "live",
    "part",
    "stop",
    "summary",
    "readings",
    "changes",
    "untaken",
)


@dataclass
class Node:
    entry: int
    kind: Literal["part", "passage", "choice"]
    label: str
    title: str
    untaken: bool = False  # was another way open? How many is not known: a move has answers too
    back_to: "Node | None" = None  # where a replay went back to
    y: int = 0

    @property
    def short(self) -> str:
        return textwrap.shorten(self.title, 33, placeholder="…")

    @property
    def stub(self) -> str:
        return f"M52 {self.y - ROW_HEIGHT // 2 - 6}l24 20"

    @property
    def loop(self) -> str:
        top = self.back_to.y if self.back_to else 0
        return f"M44 {self.y}C2 {self.y} 2 {top} 40 {top}m-7-5 7 5-7 5"


@dataclass(frozen=True)
class StoryMap:
    nodes: list[Node]
    charts: list[Chart]
    earlier: int | None  # the stretch's first entry, if others come before it
    is_latest: bool

    @property
    def height(self) -> int:
        return ROW_HEIGHT * len(self.nodes)

    @property
    def road(self) -> str:
        return f"M52 {ROW_HEIGHT // 2}V{self.height - ROW_HEIGHT // 2}"


def story_map(position: Position, before: int | None = None) -> StoryMap:
    """Returns the latest stretch of the live branch, or the one that comes before an entry."""
    branch = position.campaign.live_branch.without_marks().only(*_COLUMNS)
    if before:
        branch = branch.filter(number__lt=before)
    entries = [as_heard(position, entry) for entry in branch.reverse()[:MOVES_A_PAGE]][::-1]
    nodes = _nodes(position.pack, entries)
    for row, node in enumerate(nodes):
        node.y = ROW_HEIGHT * row + ROW_HEIGHT // 2
    earlier = entries[0].number if entries and entries[0].parent else None
    return StoryMap(nodes, _charts(position, entries), earlier, is_latest=not before)


def _nodes(pack: Pack, entries: list[Entry]) -> list[Node]:
    nodes: list[Node] = []
    if entries and entries[0].parent:
        nodes.append(Node(entries[0].number, "part", "", part_label(pack, entries[0].part)))
    first_reached: dict[str, Node] = {}  # the stops of the present part, in order
    for entry in entries:
        nodes += _nodes_of(entry)
        if part := entry.changes.get(AT):
            first_reached = {}
            title = part_label(pack, stored_text(part["after"]))
            nodes.append(Node(entry.number, "part", "", title))
        stop = _arrival(pack, entry)
        if stop in first_reached and not is_next_turn(pack, entry):
            nodes[-1].back_to = first_reached[stop]
            # Whatever followed that stop is now to come again, and is no second going back.
            while next(reversed(first_reached)) != stop:
                first_reached.popitem()
        elif stop and nodes:
            first_reached.setdefault(stop, nodes[-1])
    return nodes


def _nodes_of(entry: Entry) -> list[Node]:
    """Returns nodes for an entry's choice and numbered passages, or else for what it said."""
    nodes = []
    moved_on = entry.part and STOP in entry.changes and not entry.readings
    if entry.untaken or moved_on:
        summary = plain(entry.summary)
        untaken = bool(entry.untaken)
        nodes.append(Node(entry.number, "choice", gettext("Your move"), summary, untaken))
    numbered = [reading for reading in entry.readings if reading["passage"]]
    for reading in numbered if numbered or nodes else entry.readings:
        title = plain(reading["title"])
        untaken = bool(reading["turnings"])
        nodes.append(Node(entry.number, "passage", reading["label"], title, untaken))
    return nodes


def _arrival(pack: Pack, entry: Entry) -> str:
    """Returns the stop that a move came to. Staying counts only if a passage sent it back."""
    if STOP in entry.changes:
        return current_value(pack, STOP, stored_text(entry.changes[STOP]["after"]))
    name = current_value(pack, STOP, entry.stop)
    is_asked_again = name in pack.stops and pack.stops[name].question.cases
    is_sent_back = entry.untaken and entry.readings
    return name if is_sent_back and not is_asked_again else ""


def _charts(position: Position, entries: list[Entry]) -> list[Chart]:
    """Returns a chart for each track that lasts the whole game and that only moves change."""
    scope = position.scene.scope
    charts: dict[Key, Chart] = {}
    for move, entry in enumerate(entries):
        for stored_key, change in entry.changes.items():
            key = Key.parse(current_key(scope.pack, stored_key))
            if key not in charts and _is_charted(scope.pack, key):
                charts[key] = Chart(plain(fact_title(scope, key)), [], len(entries))
                if isinstance(change["before"], int):
                    charts[key].steps.append((0, change["before"]))
            if key in charts and isinstance(change["after"], int):
                charts[key].steps.append((move, change["after"]))
    return [chart for _, chart in sorted(charts.items()) if len(chart.steps) > 1]


def _is_charted(pack: Pack, key: Key) -> bool:
    fact = pack.declaration(key)
    if not isinstance(fact, Track) or fact.lasts == "battle" or fact.mark:
        return False
    return bool(fact.label) and not fact.when and fact.style != "turns"
