"""What the pack has to say at a stop: its notes, rulings and blanks, worked out for this state."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from scripts_engine.expressions import Locals, Scope, holds
from scripts_engine.pack import BriefingNote, DeclaredMove, Item, Page, Style
from scripts_engine.scene.offers import Offer, pressable
from scripts_engine.source import where_of
from scripts_engine.spelling import slug, spell

TONES = ("held", "rival", "neutral", "empty")


@dataclass(frozen=True, slots=True)
class Line:
    label: str = ""
    title: str = ""
    text: str = ""
    badge: str = ""
    icon: str = ""
    tone: str = ""
    buttons: list[Offer] = field(default_factory=list)


@dataclass(slots=True)
class Section:
    """The notes that share a style and a heading."""

    notes: list[str]
    style: Style
    heading: str
    icon: str
    seat: str | None
    text: str = ""
    lines: list[Line] = field(default_factory=list)
    topics: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class RulingNote:
    id: str
    title: str
    text: str
    source: str


@dataclass(frozen=True, slots=True)
class Space:
    """A blank on the sheet. Each row is its label and the keys of its cells."""

    id: str
    label: str
    columns: list[str]
    rows: list[tuple[str, list[str]]]
    tick: bool


def sections(scope: Scope, page: Page, moves: dict[str, DeclaredMove]) -> list[Section]:
    found: dict[tuple[str, str, str | None], Section] = {}
    for name, note in scope.pack.notes.items():
        if page not in note.show or not scope.is_at(note.at):
            continue
        scope.where = where_of(name)
        for seat, local in _occasions(note, scope):
            text = note.text(scope, local)
            lines = [line for item in note.items for line in _lines(item, scope, moves, local)]
            if not (text or lines):
                continue
            heading = note.heading(scope, local)
            fresh = Section([], note.style, heading, note.icon, seat)
            section = found.setdefault((note.style, heading, seat), fresh)
            section.notes.append(name)
            section.text = scope.weigh(f"{section.text} {text}".strip())
            section.lines += lines
            section.topics = scope.weigh(list(dict.fromkeys([*section.topics, *note.topics])))
    return list(found.values())


def _occasions(note: BriefingNote, scope: Scope) -> Iterator[tuple[str | None, Locals]]:
    seats: list[str | None] = [*scope.seats] if note.style == "seat" else [None]
    for seat in seats:
        for local in note.rounds(note.when, scope, {"seat": seat} if seat else {}):
            yield seat, local


def _lines(
    item: Item, scope: Scope, moves: dict[str, DeclaredMove], outer: Locals
) -> Iterator[Line]:
    for local in item.rounds(item.condition, scope, outer):
        words = [text(scope, local) for text in (item.label, item.title, item.text, item.badge)]
        buttons = [
            offer
            for button in item.buttons
            for inner in button.rounds(button.condition, scope, local)
            if (offer := pressable(button, scope, moves, inner))
        ]
        if any(words) or buttons:
            label, title, text, badge = words
            icon = slug(spell(item.icon.storable(scope, local) or "")) if item.icon else ""
            tone = item.tone(scope, local)
            yield Line(label, title, text, badge, icon, tone if tone in TONES else "", buttons)


def rulings(scope: Scope) -> list[RulingNote]:
    """The rulings that players should see at this stop, or on the set-up page."""
    return [
        ruling_note(scope, name)
        for name, ruling in scope.pack.rulings.items()
        if (
            scope.is_at(ruling.at) and holds(ruling.when, scope)
            if scope.state
            else "setup" in ruling.at
        )
    ]


def ruling_note(scope: Scope, name: str) -> RulingNote:
    ruling = scope.pack.rulings[name]
    return RulingNote(name, ruling.title, ruling.text(scope), ruling.source)


def spaces(scope: Scope) -> list[Space]:
    found = []
    for name, blank in scope.pack.blanks.items():
        if scope.is_at(blank.at) and holds(blank.when, scope):
            scope.where = where_of(name)
            labels = [scope.words(row) for row in blank.rows.items(scope)] or [""]
            columns = _ids(scope.weigh(blank.columns)) or [""]
            scope.spend(10 * len(labels) * len(columns))
            rows = [
                (label, [".".join([name, row, column]) for column in columns])
                for label, row in zip(labels, _ids(labels), strict=True)
            ]
            found.append(Space(name, blank.label(scope), blank.columns, rows, blank.tick))
    return found


def _ids(labels: list[str]) -> list[str]:
    """Rows and columns are known by their labels, so what was typed stays put as others come."""
    seen: Counter[str] = Counter()
    ids = []
    for each in (slug(label)[:60] for label in labels):
        ids.append(f"{each}-{seen[each]}" if seen[each] else each)
        seen[each] += 1
    return ids
