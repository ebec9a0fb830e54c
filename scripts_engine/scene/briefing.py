"""What the pack has to say at a stop: its notes, rulings and blanks, worked out for this state."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from scripts_engine.expressions import Locals, Scope, holds
from scripts_engine.facts import Space, printed_code
from scripts_engine.pack import BriefingNote, DeclaredMove, Item, Page, Style
from scripts_engine.scene.offers import Offer, pressable
from scripts_engine.source import where_of
from scripts_engine.spelling import slug, spell
from scripts_engine.state import Key

TONES = ("held", "rival", "neutral", "empty")


@dataclass(frozen=True, slots=True)
class WornSticker:
    """The sticker that an effect in force comes from."""

    code: str
    icon: str
    label: str


@dataclass(frozen=True, slots=True)
class NoteLine:
    label: str = ""
    title: str = ""
    text: str = ""
    badge: str = ""
    icon: str = ""
    tone: str = ""
    buttons: list[Offer] = field(default_factory=list)
    sticker: WornSticker | None = None
    id: str = ""  # the same whatever its words, so that a tick stays with it


@dataclass(slots=True)
class Section:
    """The notes that share a style and a heading."""

    notes: list[str]
    style: Style
    heading: str
    icon: str
    seat: str | None
    drawer: str = ""
    card: str | None = None
    text: str = ""
    lines: list[NoteLine] = field(default_factory=list)
    topics: list[str] = field(default_factory=list)
    follows_marks: bool = False  # a warning or a card that a mark can bring or change

    @property
    def opener(self) -> str:
        """Names its drawer in an address. One note may open several, by `each`."""
        return f"{self.notes[0]}.{slug(self.drawer)[:60]}"


@dataclass(frozen=True, slots=True)
class RulingNote:
    id: str
    title: str
    text: str
    source: str


def sections(scope: Scope, page: Page, moves: dict[str, DeclaredMove]) -> list[Section]:
    merged: dict[tuple[str | None, ...], Section] = {}
    for name, note in scope.pack.notes.items():
        if page not in note.show or not scope.is_at(note.at):
            continue
        scope.where = where_of(name)
        for occasion, (seat, local) in enumerate(_occasions(note, scope)):
            text = note.text(scope, local)
            lines: list[NoteLine] = []
            for place, item in enumerate(note.items):
                lines += _lines(item, scope, moves, local, f"{name}.{occasion}.{place}")
            if not (text or lines):
                continue
            heading, drawer = note.heading(scope, local), note.drawer(scope, local)
            fresh = Section([], note.style, heading, note.icon, seat, drawer, note.card)
            section = merged.setdefault((note.style, heading, seat, drawer, note.card), fresh)
            section.notes.append(name)
            section.text = scope.weigh(f"{section.text} {text}".strip())
            section.lines += lines
            if note.style in ("warning", "cards"):
                section.follows_marks |= bool(note.uses & scope.pack.marked_names)
            section.topics = scope.weigh(list(dict.fromkeys([*section.topics, *note.topics])))
    return list(merged.values())


def _occasions(note: BriefingNote, scope: Scope) -> Iterator[tuple[str | None, Locals]]:
    seats: list[str | None] = [*scope.seats] if note.style == "seat" else [None]
    for seat in seats:
        for local in note.rounds(note.when, scope, {"seat": seat} if seat else {}):
            yield seat, local


def _lines(
    item: Item, scope: Scope, moves: dict[str, DeclaredMove], outer: Locals, item_id: str
) -> Iterator[NoteLine]:
    for repeat, local in enumerate(item.rounds(item.condition, scope, outer)):
        words = [text(scope, local) for text in (item.label, item.title, item.text, item.badge)]
        buttons = list(_buttons(item, scope, moves, local))
        if not (any(words) or buttons):
            continue
        label, title, text, badge = words
        icon = slug(spell(item.icon.storable(scope, local) or "")) if item.icon else ""
        tone = item.tone(scope, local)
        tone = tone if tone in TONES else ""
        sticker = _worn(item, scope, local)
        yield NoteLine(
            label, title, text, badge, icon, tone, buttons, sticker, f"{item_id}.{repeat}"
        )


def _buttons(
    item: Item, scope: Scope, moves: dict[str, DeclaredMove], outer: Locals
) -> Iterator[Offer]:
    for button in item.buttons:
        for local in button.rounds(button.condition, scope, outer):
            if offer := pressable(button, scope, moves, local):
                yield offer


def _worn(item: Item, scope: Scope, local: Locals) -> WornSticker | None:
    if not item.sticker:
        return None
    code = item.sticker.among(scope.pack.stickers, scope, local)
    sticker = scope.pack.stickers[code]
    return WornSticker(printed_code(code), sticker.icon or "star", sticker.label)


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
        scope.where = where_of(name)
        if blank.live(scope, Key("blank", "", name)):
            found.append(blank.space(scope, name))
    return found
