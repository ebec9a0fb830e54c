"""What the pack has to say at a stop: its notes, rulings and blanks, worked out for this state."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from scripts_engine.expressions import NO_TEXT, Locals, Scope, holds
from scripts_engine.facts import ShownBlank, printed_code
from scripts_engine.json_types import stored_text
from scripts_engine.pack import BriefingNote, DeclaredMove, Item, Page, Style
from scripts_engine.scene.offers import Offer, pressable
from scripts_engine.source import where_of
from scripts_engine.spelling import form_value, slug
from scripts_engine.state import STOP, Key

TONES = ("held", "rival", "neutral", "empty")


@dataclass(frozen=True, slots=True)
class WornSticker:
    """The sticker that an effect in force comes from."""

    code: str
    icon: str
    label: str


@dataclass(slots=True)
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
class NoteGroup:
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
        """Returns its drawer's name in a URL. One note may open several, by `each`."""
        return f"{self.notes[0]}.{slug(self.drawer)[:60]}"


@dataclass(frozen=True, slots=True)
class RulingNote:
    id: str
    title: str
    text: str
    source: str


class Notes:
    """One page's notes at this stop. Each is worked out only once something asks for it."""

    def __init__(self, scope: Scope, page: Page, moves: dict[str, DeclaredMove]) -> None:
        self._scope = scope
        self._moves = moves
        here = scope.pack.notes_at(stored_text(scope.state.get(STOP)) or None)
        self._declared = {name: note for name, note in here.items() if page in note.show}
        self._worked_out: dict[str, list[NoteGroup]] = {}

    def all(self) -> list[NoteGroup]:
        return self._merged(self._parts(lambda note: True))

    def styled(self, *styles: Style) -> list[NoteGroup]:
        """Returns the notes of these styles, except those inside a card."""
        return self._merged(self._parts_styled(styles))

    def has_any(self, *styles: Style) -> bool:
        """Returns whether `styled` would give any note. It stops at the first."""
        return any(self._parts_styled(styles))

    def for_set_up(self) -> list[NoteGroup]:
        return self._merged(self._parts(lambda note: note.style == "setup"))

    def of_seat(self, seat: str) -> list[NoteGroup]:
        parts = self._parts(lambda note: note.style == "seat")
        return self._merged(part for part in parts if part.seat == seat)

    def on_card(self, card: str) -> list[NoteGroup]:
        return self._merged(self._parts(lambda note: note.card == card))

    def in_drawers(self) -> list[NoteGroup]:
        parts = self._parts(lambda note: note.drawer is not NO_TEXT)
        return self._merged(part for part in parts if part.drawer)

    def _parts_styled(self, styles: tuple[Style, ...]) -> Iterator[NoteGroup]:
        return self._parts(lambda note: note.style in styles and not note.card)

    def _parts(self, is_wanted: Callable[[BriefingNote], bool]) -> Iterator[NoteGroup]:
        for name, note in self._declared.items():
            if not is_wanted(note):
                continue
            if name not in self._worked_out:
                self._worked_out[name] = [*_work_out(name, self._scope, self._moves)]
            yield from self._worked_out[name]

    def _merged(self, parts: Iterable[NoteGroup]) -> list[NoteGroup]:
        alike = defaultdict(list)
        for part in parts:
            alike[part.style, part.heading, part.seat, part.drawer, part.card].append(part)
        return [_joined(self._scope, each) for each in alike.values()]


def _work_out(name: str, scope: Scope, moves: dict[str, DeclaredMove]) -> Iterator[NoteGroup]:
    """Yields a section for each time that the note stands, and has something to say."""
    note = scope.pack.notes[name]
    scope.where = where_of(name)
    for occasion, (seat, local) in enumerate(_occasions(note, scope)):
        text = note.text(scope, local)
        lines: list[NoteLine] = []
        for place, item in enumerate(note.items):
            lines += _lines(item, scope, moves, local, f"{name}.{occasion}.{place}")
        if not (text or lines):
            continue
        may_follow_marks = note.style in ("warning", "cards")
        yield NoteGroup(
            notes=[name],
            style=note.style,
            heading=note.heading(scope, local),
            icon=note.icon,
            seat=seat,
            drawer=note.drawer(scope, local),
            card=note.card,
            text=text.strip(),
            lines=lines,
            topics=scope.weigh(list(dict.fromkeys(note.topics))),
            follows_marks=may_follow_marks and bool(note.uses & scope.pack.marked_names),
        )


def _joined(scope: Scope, parts: list[NoteGroup]) -> NoteGroup:
    if len(parts) == 1:
        return parts[0]
    topics = dict.fromkeys(topic for part in parts for topic in part.topics)
    return replace(
        parts[0],
        notes=[name for part in parts for name in part.notes],
        text=scope.weigh(" ".join(part.text for part in parts if part.text)),
        lines=[line for part in parts for line in part.lines],
        topics=list(topics),
        follows_marks=any(part.follows_marks for part in parts),
    )


def _occasions(note: BriefingNote, scope: Scope) -> Iterator[tuple[str | None, Locals]]:
    seats: list[str | None] = [*scope.seats] if note.style == "seat" else [None]
    for seat in seats:
        for local in note.rounds(note.when, scope, {"seat": seat} if seat else {}):
            yield seat, local


def _lines(
    item: Item, scope: Scope, moves: dict[str, DeclaredMove], outer: Locals, item_id: str
) -> Iterator[NoteLine]:
    for repeat, local in enumerate(item.rounds(item.condition, scope, outer)):
        label = item.label(scope, local)
        title = item.title(scope, local)
        text = item.text(scope, local)
        badge = item.badge(scope, local)
        buttons = list(_buttons(item, scope, moves, local))
        if not (label or title or text or badge or buttons):
            continue
        icon = slug(form_value(item.icon.storable(scope, local) or "")) if item.icon else ""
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
    """Returns the rulings that players should see at this stop, or on the set-up page."""
    shown = []
    for name, ruling in scope.pack.rulings.items():
        if scope.state:
            is_due = scope.is_at(ruling.at) and holds(ruling.when, scope)
        else:
            is_due = "setup" in ruling.at
        if is_due:
            shown.append(ruling_note(scope, name))
    return shown


def ruling_note(scope: Scope, name: str) -> RulingNote:
    ruling = scope.pack.rulings[name]
    return RulingNote(name, ruling.title, ruling.text(scope), ruling.source)


def spaces(scope: Scope) -> list[ShownBlank]:
    """Returns the save sheet's blanks that apply now."""
    found = []
    for name, blank in scope.pack.blanks.items():
        scope.where = where_of(name)
        if blank.live(scope, Key("blank", "", name)):
            found.append(blank.space(scope, name))
    return found
