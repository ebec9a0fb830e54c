"""Forms that keep what was typed."""

from dataclasses import replace

from scripts_engine import Answers, Move
from scripts_engine.arguments import Question
from scripts_engine.scene import Offer


def retyped(offer: Offer, refused: Move | None) -> Offer:
    """A refused form keeps what was typed into it."""
    if not refused or refused.name != offer.move:
        return offer
    return replace(offer, questions=answered(offer.questions, refused.answers))


def answered(questions: list[Question], answers: Answers) -> list[Question]:
    return [replace(each, answer=answers.get(each.name, [])) for each in questions]
