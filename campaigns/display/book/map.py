"""How the scenarios that a group has reached connect: what unlocked or closed each, and why.

One step unlocks a scenario, so the map is a set of trees. Each is drawn down the page, with its
largest branch going straight on and the others set in. No two lines cross, and a hundred
scenarios are set in six times at most. So it needs no layout library, and its text can wrap.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from campaigns.display.book import now, reached
from campaigns.display.book.rows import BookRow, BookRows
from campaigns.models import Entry
from campaigns.saves import books
from campaigns.saves.position import Position
from scripts_engine import Key, listed, name_key
from scripts_engine.book import BOOK_MOVES, Book, Cause, in_book_order
from scripts_engine.facts import PassageKind, ScenarioRecord, SectionRecord


class Address(NamedTuple):
    kind: PassageKind
    key: str  # its number, in small letters


class MapReason(NamedTuple):
    text: str
    closes: bool = False


@dataclass(eq=False)
class MapNode:
    row: BookRow
    reasons: list[MapReason] = field(default_factory=list)
    # The chains that are set in below it, before its own chain goes on.
    branches: list[list["MapNode"]] = field(default_factory=list)


@dataclass
class Causes:
    """What a journal says of each passage. `parents` has every passage after its own parent."""

    parents: dict[Address, Address | None] = field(default_factory=dict)
    unlocked_by: dict[Address, Entry] = field(default_factory=dict)
    unlocked_for: dict[Address, Cause] = field(default_factory=dict)
    closed_by: dict[Address, Entry] = field(default_factory=dict)
    drawn: set[Address] = field(default_factory=set)  # sections that a card made due

    def note(self, entry: Entry) -> None:
        source = _source_of(entry)
        if source and source.kind == "section" and source not in self.parents:
            self._note_reading(source, entry)
        for before, after in _scenarios_changed(entry):
            address = Address("scenario", name_key(after.number))
            if after.met and not before.met:
                self.unlocked_by[address] = entry
                self.unlocked_for[address] = Cause.parse(after.move)
                self.parents.setdefault(address, source if source in self.parents else None)
            if after.state == "closed":
                self.closed_by[address] = entry

    def _note_reading(self, section: Address, entry: Entry) -> None:
        change = entry.changes.get(SectionRecord.key_of(section.key))
        before = change and change["before"]
        dates = SectionRecord.model_validate(before).dates if before else []
        sources = [date.source for date in dates if date.source]
        passages = [Address(kind, name_key(name)) for kind, name in sources if kind != "deck"]
        self.parents[section] = next((each for each in passages if each in self.parents), None)
        if len(passages) < len(sources):
            self.drawn.add(section)


def _source_of(entry: Entry | None) -> Address | None:
    """Returns the passage whose lines a step ran."""
    kinds: dict[str, PassageKind] = {"play": "scenario", "finish": "scenario", "read": "section"}
    if not entry or entry.move not in kinds:
        return None
    kind = kinds[entry.move]
    return Address(kind, name_key("".join(entry.answers.get(kind, []))))


def _scenarios_changed(entry: Entry) -> Iterator[tuple[ScenarioRecord, ScenarioRecord]]:
    """Yields each record that a step changed, as it was before and after."""
    for key, change in entry.changes.items():
        if Key.parse(key).family == "scenario" and change["after"]:
            after = ScenarioRecord.model_validate(change["after"])
            yield ScenarioRecord.model_validate(change["before"] or {"number": after.number}), after


def book_map(position: Position) -> list[list[MapNode]]:
    """Returns the main chain of each tree, in the order in which the group came to them."""
    if not now.has_begun(position):
        return []
    book = books.in_outline(position.campaign)
    listing = reached.listing(position, book, "scenario", with_unread=False)
    rows = reached.rows_for(position, book, listing)
    rows.sort(key=lambda row: in_book_order(row.number))
    causes = _causes(position)
    return _chains(_Nodes(position, book, causes, rows).by_address, causes.parents)


def _causes(position: Position) -> Causes:
    causes = Causes()
    steps = Q(kind=Entry.Kind.MOVE, move__in=BOOK_MOVES.keys() - {"draw"})
    starts_and_corrections = ~Q(kind__in=[Entry.Kind.MOVE, Entry.Kind.MARK])
    entries = position.campaign.live_branch.filter(steps | starts_and_corrections)
    columns = ("campaign", "number", "kind", "move", "answers", "changes", "readings")
    for entry in entries.only(*columns):
        causes.note(entry)
    return causes


class _Nodes:
    """A node for each scenario that was reached, and for each section that decided one."""

    def __init__(self, position: Position, book: Book, causes: Causes, rows: list[BookRow]) -> None:
        self.book, self.causes = book, causes
        self.rows = BookRows(position, book, [])
        self.by_address = {Address("scenario", name_key(row.number)): MapNode(row) for row in rows}
        closed: dict[MapNode, list[str]] = {}
        for address, node in list(self.by_address.items()):
            self._say_what_unlocked(address, node)
            self._say_how_it_stands(address, node)
            is_closed = node.row.status == "closed"
            if is_closed and (closer := self._node_behind(causes.closed_by.get(address))):
                closed.setdefault(closer, []).append(node.row.name)
        for closer, names in closed.items():
            text = _("It closed **%(scenarios)s**.") % {"scenarios": listed(names)}
            closer.reasons.append(MapReason(text, closes=True))

    def _say_what_unlocked(self, address: Address, node: MapNode) -> None:
        entry = self.causes.unlocked_by.get(address)
        if not entry or entry.kind == Entry.Kind.SAVE_CODE:
            return
        if entry.kind == Entry.Kind.SETUP:
            node.reasons.append(MapReason(_("It was unlocked from the start.")))
        elif not _source_of(entry):
            node.reasons.append(MapReason(_("You unlocked it by hand.")))
        elif self._node_behind(entry):
            text = _("It was unlocked because %(reason)s.")
            text %= {"reason": self.rows.reason(entry, self.causes.unlocked_for[address])}
            node.reasons.append(MapReason(text))

    def _say_how_it_stands(self, address: Address, node: MapNode) -> None:
        row, closing = node.row, self.causes.closed_by.get(address)
        if row.status == "waiting":
            text = _("It is waiting because %(reason)s.") % {"reason": row.because}
            node.reasons.append(MapReason(text))
        elif row.status == "closed" and self._node_behind(closing):
            text = _("It was closed because %(reason)s.") % {"reason": row.because}
            node.reasons.append(MapReason(text, closes=True))
        elif row.status == "closed" and row.entry and not _source_of(closing):
            node.reasons.append(MapReason(_("You closed it by hand."), closes=True))

    def _node_behind(self, entry: Entry | None) -> MapNode | None:
        """Returns the node of the passage whose lines a step ran. A section's is made now."""
        source = _source_of(entry)
        if entry and source and source.kind == "section" and source not in self.by_address:
            section = self.book.section("".join(entry.answers["section"]))
            node = MapNode(self.rows.plain(section, "read"), self._why_it_was_read(source))
            self.by_address[source] = node
        return self.by_address.get(source) if source else None

    def _why_it_was_read(self, section: Address) -> list[MapReason]:
        parent = self.causes.parents[section]
        if parent and (parent.kind == "section" or parent in self.by_address):
            name = self.rows.reader.heading(parent.kind, parent.key)
            return [MapReason(_("**%(passage)s** told you to read it.") % {"passage": name})]
        return [MapReason(_("You drew its card."))] if section in self.causes.drawn else []


def _chains(
    nodes: dict[Address, MapNode], parents: dict[Address, Address | None]
) -> list[list[MapNode]]:
    """Hangs each node under its nearest ancestor that is on the map."""
    children: dict[Address | None, list[Address]] = {address: [] for address in (None, *nodes)}
    nearest: dict[Address | None, Address | None] = {}
    order = list(dict.fromkeys([*parents, *nodes]))
    for address in order:
        above = nearest.get(parents.get(address))
        nearest[address] = address if address in nodes else above
        if address in nodes:
            children[above].append(address)
    sizes: dict[Address, int] = {}
    for address in reversed(order):
        if address in nodes:
            sizes[address] = 1 + sum(sizes[child] for child in children[address])

    def chain_from(address: Address) -> list[MapNode]:
        chain = [nodes[address]]
        while children[address]:
            *others, address = sorted(children[address], key=sizes.__getitem__)
            chain[-1].branches = [chain_from(other) for other in others]
            chain.append(nodes[address])
        return chain

    return [chain_from(root) for root in children[None]]
