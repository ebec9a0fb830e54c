"""What goes in each of the three views."""

from dataclasses import dataclass

from campaigns.catalogue import layouts, starters
from campaigns.display import board_svg
from campaigns.display.book.decks import DeckView
from campaigns.display.kinds import kind_of
from campaigns.display.ledger import PrintedCell, filled_cells
from campaigns.display.screen.cards import CardInPlay, Cards, CardView, sorted_cards
from campaigns.display.screen.dock import MoveButton, button_for, by_move, ranked
from campaigns.display.screen.facts import FactEditor, Facts, set_long_lists_apart, sorted_facts
from campaigns.display.screen.fight import without_fight
from campaigns.display.screen.tray import TrayCounter
from campaigns.saves.position import Position
from scripts_engine.facts import Shown, ShownTrack, own_facts
from scripts_engine.pack import Style
from scripts_engine.scene import BoardInBrief, NoteGroup, Offer, RulingNote, Scene

OPEN_STYLES: tuple[Style, ...] = ("goals", "figures", "facts", "checklist", "list")
FOLDED_STYLES: tuple[Style, ...] = ("steps", "rules", "setup")


@dataclass(frozen=True)
class Now:
    warnings: list[NoteGroup]
    after_marks: list[NoteGroup]  # they come and go with marks, so they lie below the counters
    answers: list[Offer]
    choices: list[NoteGroup]  # notes whose lines are cards or tiles to choose from
    turn: ShownTrack | None
    steps: list[NoteGroup]
    drawers: list[NoteGroup]  # the first of those that each link opens
    explained: list[Shown]  # the tray's counters that have a hint or a picture
    facts: Facts
    cards: Cards
    minor_cards: list[CardView]
    seat_moves: list[MoveButton]
    reminders: list[NoteGroup]
    boards: list[BoardInBrief]  # that can be edited
    starters: dict[str, layouts.Layout]  # for a group's own game that has no fields yet
    is_asking: bool
    has_a_battle: bool


@dataclass(frozen=True)
class Briefing:
    sections: list[NoteGroup]
    rulings: list[RulingNote]
    typed: list[PrintedCell]  # the spaces of the sheet that the group has filled in


@dataclass(frozen=True)
class CampaignView:
    """What outlasts a battle."""

    facts: Facts
    long_lists: list[FactEditor]
    cards: Cards
    seats: Cards
    seats_label: str
    boards: list[board_svg.Picture]
    best_score: int | None

    @property
    def has_boards_to_draw(self) -> bool:
        return any(each.shown.area or each.shown.kinds for each in self.boards)


def turn_steps(scene: Scene) -> list[NoteGroup]:
    return [note for note in scene.pack_notes.styled("turn") if not note.drawer]


def now(
    position: Position, offers: list[Offer], cards: list[CardInPlay], tray: list[TrayCounter]
) -> Now:
    """Returns the Now view. `cards` are those that matter now."""
    scene, notes = position.scene, position.scene.pack_notes
    answers = ranked(offers, "page")
    choices = [note for note in notes.styled("cards", "grid") if not note.drawer]
    warnings = notes.styled("warning")
    drawers: dict[str, NoteGroup] = {}
    for note in notes.in_drawers():
        drawers.setdefault(note.drawer, note)
    steps = turn_steps(scene)
    facts = list(filter(_is_not_the_turn, without_fight(scene).now))
    major = [card for card in cards if not card.panel.minor]
    has_facts_on_cards = any(card.panel.now for card in major if not card.is_put_away)
    in_tray = {counter.fact.key for counter in tray}
    explained = {fact.label: fact for fact, _ in tray if _needs_explaining(fact)}
    return Now(
        warnings=[note for note in warnings if not note.follows_marks],
        after_marks=[note for note in warnings + choices if note.follows_marks],
        answers=answers,
        choices=[note for note in choices if not note.follows_marks],
        turn=scene.shared.turn,
        steps=steps,
        drawers=list(drawers.values()),
        explained=list(explained.values()),
        facts=sorted_facts(fact for fact in facts if fact.key not in in_tray),
        cards=sorted_cards(major, lambda card: card.on_now(in_tray)),
        minor_cards=[card.on_now() for card in cards if card.panel.minor],
        seat_moves=[button_for(forms) for forms in by_move(ranked(offers, "seats"))],
        reminders=[] if ranked(offers, "result") else notes.styled("recall"),
        boards=[each for each in scene.boards_in_brief if each.board.edits],
        starters=_starters(position),
        is_asking=bool(scene.question or answers),
        has_a_battle=bool(steps or facts or has_facts_on_cards or scene.fight),
    )


def _needs_explaining(fact: Shown) -> bool:
    return kind_of(fact).needs_explaining(fact)


def _starters(position: Position) -> dict[str, layouts.Layout]:
    is_homemade = position.game and position.game.is_homemade
    if not is_homemade or own_facts(position.state):
        return {}
    return starters.in_language(position.campaign.language)


def briefing(position: Position) -> Briefing:
    scene = position.scene
    sections = []
    for style in OPEN_STYLES:
        sections += scene.pack_notes.styled(style)
    sections += scene.pack_notes.styled(*FOLDED_STYLES)
    return Briefing(sections, scene.rulings, filled_cells(position))


def has_a_briefing(scene: Scene) -> bool:
    has_notes = scene.pack_notes.has_any(*OPEN_STYLES, *FOLDED_STYLES)
    return bool(has_notes or scene.rulings or scene.filled_in)


def campaign_view(
    scene: Scene, cards: list[CardInPlay], decks: list[DeckView], best_score: int | None
) -> CampaignView:
    """Returns the Campaign view. Decks have rows of their own, so they are not among its lists."""
    deck_keys = {f"list._{deck.id}" for deck in decks}
    shared = [fact for fact in scene.shared.in_view("campaign") if fact.key not in deck_keys]
    facts, long_lists = set_long_lists_apart(sorted_facts(filter(_is_not_the_turn, shared)))
    resting = [card for card in cards if card.panel.card and not card.matters_now]
    seats = [card for card in cards if card.panel.seat]
    return CampaignView(
        facts=facts,
        long_lists=long_lists,
        cards=sorted_cards(resting, CardInPlay.on_campaign),
        seats=sorted_cards(seats, CardInPlay.on_campaign),
        seats_label=scene.pack.seating.label,
        boards=board_svg.boards(scene),
        best_score=best_score,
    )


def has_a_campaign_view(scene: Scene, cards: list[CardInPlay]) -> bool:
    if any(card.panel.seat or not card.matters_now for card in cards):
        return True
    if any(map(_is_not_the_turn, scene.shared.in_view("campaign"))):
        return True
    listed = [each for each in scene.boards_in_brief if each.board.listed]
    return any(each.board.grid or each.has_pieces for each in listed)


def _is_not_the_turn(fact: Shown) -> bool:
    """Returns False for the turn, which heads Now, unless players mark it as a counter."""
    return fact.markable or not kind_of(fact).is_the_turn(fact)
