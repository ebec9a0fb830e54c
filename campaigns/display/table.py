"""Forms that keep what was typed, and what the table adds once the game is over."""

from dataclasses import replace
from typing import Any

from campaigns.display import shelf
from campaigns.display.story_map import story_map
from campaigns.saves.position import Position
from scripts_engine import STOP, Answers, Move
from scripts_engine.arguments import Question
from scripts_engine.saves import current_value
from scripts_engine.scene import Offer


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
