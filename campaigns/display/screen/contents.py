"""What goes in each of the three views."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.display.ledger import PrintedCell, printed_spaces
from campaigns.display.screen.cards import Cards, CardView, cards_of
from campaigns.display.screen.dock import MoveButton, button_for, by_move, ranked
from campaigns.display.screen.lists import DrawnList
from campaigns.saves.moments import Moments
from campaigns.saves.position import Position
from scripts_engine.facts import Shown, ShownList, ShownSticker, ShownTrack
from scripts_engine.pack import Style
from scripts_engine.scene import Offer, RulingNote, Scene, Section

OPEN_STYLES: tuple[Style, ...] = ("goals", "figures", "facts", "checklist", "list")
FOLDED_STYLES: tuple[Style, ...] = ("steps", "rules", "setup")
ITEMS_A_VIEW = 600  # a list that would take a view past this opens in a drawer


@dataclass(frozen=True)
class Facts:
    """Facts that stand together, sorted by how they are drawn."""

    counters: list[Shown]  # tracks that can be marked
    tracks: list[Shown]
    figures: list[Shown]
    editors: list[Shown]
    stickers: list[Shown]

    def __bool__(self) -> bool:
        return any(vars(self).values())


@dataclass(frozen=True)
class Now:
    warnings: list[Section]
    after_marks: list[Section]  # they come and go with marks, so nothing to tap may lie below them
    answers: list[Offer]
    cards: list[Section]
    turn: ShownTrack | None
    steps: list[Section]
    drawers: list[Section]  # the first of those that each line opens
    facts: Facts
    cast: Cards
    minor_cards: list[CardView]
    seat_moves: list[MoveButton]
    is_asking: bool

    @property
    def has_a_battle(self) -> bool:
        return bool(self.steps or self.facts or any(each.panel.now for each in self.cast.shown))


@dataclass(frozen=True)
class Briefing:
    sections: list[Section]
    rulings: list[RulingNote]
    typed: list[PrintedCell]  # the spaces of the sheet that the group has filled in


@dataclass(frozen=True)
class Standing:
    """The Campaign view."""

    facts: Facts
    cards: Cards
    seats: Cards


def sorted_facts(facts: Iterable[Shown]) -> Facts:
    found = Facts([], [], [], [], [])
    room = ITEMS_A_VIEW
    for fact in facts:
        if isinstance(fact, ShownSticker):
            found.stickers.append(fact)
        elif isinstance(fact, ShownTrack):
            (found.counters if fact.markable else found.tracks).append(fact)
        elif isinstance(fact, ShownList) and fact.markable:
            is_folded = len(fact.items) > room
            room -= 0 if is_folded else len(fact.items)
            found.editors.append(DrawnList(**vars(fact), is_folded=is_folded))
        else:
            (found.editors if fact.markable else found.figures).append(fact)
    found.stickers.sort(key=lambda each: isinstance(each, ShownSticker) and each.cancelled)
    return found


def now(scene: Scene, offers: list[Offer], members: list[CardView]) -> Now:
    answers = ranked(offers, "page")
    notes = scene.table_notes
    cards = [note for note in notes.styled("cards", "grid") if not note.drawer]
    warnings = notes.styled("warning")
    drawers: dict[str, Section] = {}
    for note in notes.in_drawers():
        drawers.setdefault(note.drawer, note)
    in_play = [member for member in members if member.matters_now]
    return Now(
        warnings=[note for note in warnings if not note.follows_marks],
        after_marks=[note for note in warnings + cards if note.follows_marks],
        answers=answers,
        cards=[note for note in cards if not note.follows_marks],
        turn=scene.shared.turn,
        steps=[note for note in notes.styled("turn") if not note.drawer],
        drawers=list(drawers.values()),
        facts=sorted_facts(filter(_is_not_the_turn, scene.shared.now)),
        cast=cards_of([member for member in in_play if not member.panel.minor]),
        minor_cards=[member for member in in_play if member.panel.minor],
        seat_moves=[*map(button_for, by_move(ranked(offers, "seats")))],
        is_asking=bool(scene.question or answers),
    )


def briefing(position: Position) -> Briefing:
    scene = position.scene
    sections = []
    for style in OPEN_STYLES:
        sections += scene.table_notes.styled(style)
    sections += scene.table_notes.styled(*FOLDED_STYLES)
    spaces = printed_spaces(Moments(position)) if scene.filled_in else []
    typed = [cell for space in spaces for cell in space.filled_cells]
    return Briefing(sections, scene.rulings, typed)


def has_a_briefing(scene: Scene) -> bool:
    has_notes = scene.table_notes.has_any(*OPEN_STYLES, *FOLDED_STYLES)
    return bool(has_notes or scene.rulings or scene.filled_in)


def standing(scene: Scene, members: list[CardView]) -> Standing:
    lasting = scene.shared.in_view("campaign")
    cards = [each for each in members if each.panel.card and not each.matters_now]
    seats = [each for each in members if each.panel.seat]
    return Standing(
        sorted_facts(filter(_is_not_the_turn, lasting)), cards_of(cards), cards_of(seats)
    )


def has_a_standing(scene: Scene, members: list[CardView]) -> bool:
    if any(each.panel.seat or not each.matters_now for each in members):
        return True
    return any(map(_is_not_the_turn, scene.shared.in_view("campaign")))


def _is_not_the_turn(fact: Shown) -> bool:
    """The turn heads Now. One that players mark is a counter as well."""
    return fact.markable or not (isinstance(fact, ShownTrack) and fact.style == "turns")
