"""The table page: what just happened, what to do by hand, what to know, and what to tap."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from campaigns.display import drawing, reasons, shelf, slip
from campaigns.display.chronicle import part_label
from campaigns.display.story_map import story_map
from campaigns.models import Blank, Campaign, Entry
from campaigns.position import Position
from scripts_engine import AT, STOP, Answers, Move
from scripts_engine.arguments import Question
from scripts_engine.facts import BlankCell, Space, Task
from scripts_engine.saves import current_value
from scripts_engine.scene import Offer, RulingNote, Scene, Section, ruling_note

BRIEFING_ORDER = ("goals", "figures", "facts", "checklist", "list")
FOLDED = ("steps", "rules")


@dataclass(frozen=True)
class Dock:
    main: list[Offer]
    page: list[Offer]
    more: list[Offer]


@dataclass(frozen=True)
class Cell:
    key: str
    label: str
    column: str
    text: str
    earlier: str  # the part in which it was typed, if that is over


Row = tuple[str, list[Cell]]


def context(position: Position, refused: Move | None = None) -> dict[str, Any]:
    campaign, scene = position.campaign, position.scene
    *earlier, head = position.last_taps
    notes = by_style(scene.notes)
    tasks = _tasks(position, head)
    passages = reasons.passages(scene.scope, head)
    return {
        "earlier": earlier,
        "head": head,
        "passages": passages,
        "tasks": tasks,
        "is_news": bool(passages or tasks or STOP in head.changes or campaign.last_travel),
        "notes": notes,
        "briefing": [section for style in BRIEFING_ORDER for section in notes[style]]
        + [section for section in scene.notes if section.style in FOLDED],
        "seats": [
            (seat, [n for n in notes["seat"] if n.seat == seat.seat]) for seat in scene.seats
        ],
        "applied": _applied(scene, head),
        "rulings": [ruling for ruling in scene.rulings if ruling.id not in head.rulings],
        "dock": dock([retyped(offer, refused) for offer in scene.offers]),
        "drawings": drawing.boards(scene),
        "origins": position.origins,
        "typed": typed_cells(campaign, scene),
        "best": _best(campaign) if position.pack.about.score else None,
    }


def by_style(sections: list[Section]) -> dict[str, list[Section]]:
    grouped: dict[str, list[Section]] = defaultdict(list)
    for section in sections:
        grouped[section.style].append(section)
    return grouped


def dock(offers: list[Offer]) -> Dock:
    def ranked(*ranks: str) -> list[Offer]:
        return [offer for rank in ranks for offer in offers if offer.rank == rank]

    main = ranked("dock", "main")
    own_dice = [
        replace(offer, hint="With your own roll or draw", rank="more")
        for offer in main
        if offer.one_tap and offer.questions
    ]
    return Dock(main, ranked("page"), ranked("more") + own_dice)


def retyped(offer: Offer, refused: Move | None) -> Offer:
    """A refused form keeps what was typed into it."""
    if not refused or refused.name != offer.move:
        return offer
    return replace(offer, questions=answered(offer.questions, refused.answers))


def answered(questions: list[Question], answers: Answers) -> list[Question]:
    return [replace(each, answer=answers.get(each.name, [])) for each in questions]


def typed_spaces(campaign: Campaign, scene: Scene) -> list[tuple[Space, list[Row]]]:
    """Each of the sheet's blanks, with its rows of cells and what has been typed in them."""
    return _filled_in(scene, list(campaign.blanks.all()))


def typed_cells(campaign: Campaign, scene: Scene) -> list[Cell]:
    blanks = list(campaign.blanks.all())
    spaces = _filled_in(scene, blanks) if blanks else []
    return [cell for _, rows in spaces for _, cells in rows for cell in cells if cell.text]


def _filled_in(scene: Scene, blanks: list[Blank]) -> list[tuple[Space, list[Row]]]:
    typed = {blank.key: blank for blank in blanks}

    def cell(space: Space, row: str, column: str, key: str) -> Cell:
        label = ", ".join(filter(None, [space.label, row, column]))
        if not (blank := typed.get(key)):
            return Cell(key, label, column, "", "")
        is_over = current_value(scene.pack, AT, blank.part) != scene.state[AT]
        earlier = part_label(scene.pack, blank.part) if is_over else ""
        return Cell(key, label, column, blank.text, earlier)

    def cells(space: Space, row: str, blank: list[BlankCell]) -> Row:
        keys = {each.key.removeprefix("blank.").replace(":", "."): each for each in blank}
        return row, [cell(space, row, each.column, key) for key, each in keys.items()]

    return [(space, [cells(space, *row) for row in space.rows]) for space in scene.spaces]


def ending(position: Position) -> dict[str, Any]:
    """What the last page adds: the closing passage, the story map and the GM's tally."""
    campaign, pack = position.campaign, position.pack
    found = {current_value(pack, STOP, name) for name in shelf.endings_found(campaign)}
    readings = campaign.line.filter(ending__gt="").values_list("readings", flat=True).first()
    return {
        "closing": readings[-1] if readings else None,
        "map": story_map(position),
        "found": len(found.intersection(pack.endings)),
    }


def _tasks(position: Position, head: Entry) -> list[Task]:
    scope, last_travel = position.scene.scope, position.campaign.last_travel
    if last_travel:
        return slip.tasks(scope, slip.stored_changes(scope, last_travel["changes"]))
    moves = position.pack.moves_at.get(current_value(position.pack, STOP, head.stop), ())
    quiet = any(move.quiet for move in moves if move.name == head.move)
    changes = {} if quiet else slip.stored_changes(scope, head.changes)
    return slip.tasks(scope, changes) + [Task(line) for line in head.todo]


def _applied(scene: Scene, head: Entry) -> list[RulingNote]:
    return [ruling_note(scene.scope, name) for name in head.rulings if name in scene.pack.rulings]


def _best(campaign: Campaign) -> int | None:
    return shelf.best_scores(campaign.owner_id, but_for=campaign.pk).get(campaign.pack)
