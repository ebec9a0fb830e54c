"""The table page: what just happened, what to do by hand, what to know, and what to tap."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from campaigns.display import drawing, reasons, shelf
from campaigns.display.story_map import story_map
from campaigns.display.todo import things_to_do
from campaigns.models import Campaign, Entry
from campaigns.position import Position
from scripts_engine import STOP, Answers, Move
from scripts_engine.arguments import Question
from scripts_engine.saves import current_value
from scripts_engine.scene import Offer, RulingNote, Scene, Section, ruling_note

BRIEFING_ORDER = ("goals", "figures", "facts", "checklist", "list")
FOLDED = ("steps", "rules")


@dataclass(frozen=True)
class Dock:
    main: list[Offer]
    page: list[Offer]
    more: list[Offer]


def context(position: Position, refused: Move | None = None) -> dict[str, Any]:
    campaign, scene = position.campaign, position.scene
    head = position.news
    notes = by_style(scene.notes)
    todo = things_to_do(position)
    tasks = todo.lines if todo else []
    passages = reasons.passages(scene.scope, head)
    return {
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


def _applied(scene: Scene, head: Entry) -> list[RulingNote]:
    return [ruling_note(scene.scope, name) for name in head.rulings if name in scene.pack.rulings]


def _best(campaign: Campaign) -> int | None:
    return shelf.best_scores(campaign.owner_id, but_for=campaign.pk).get(campaign.pack)
