"""A move's answers: read from a form, and put back into one that was refused."""

from dataclasses import replace

from django.http import QueryDict

from scripts_engine import Answers, Move
from scripts_engine.arguments import Question
from scripts_engine.loading import RESERVED_ARGUMENTS
from scripts_engine.scene import Offer

LANGUAGE = "_language"  # a new campaign's; no argument's name starts with an underscore


def answers_in(data: QueryDict) -> dict[str, list[str]]:
    """Returns a form's fields, without those that are not a move's answers."""
    ours = {*RESERVED_ARGUMENTS, LANGUAGE}
    return {name: typed for name, typed in data.lists() if name not in ours}


def pairs(answers: Answers) -> list[tuple[str, str]]:
    """Returns answers as the names and values of a form's hidden fields."""
    return [(name, each) for name, typed in answers.items() for each in typed]


def retyped(offer: Offer, refused: Move | None) -> Offer:
    """Returns the offer with what was typed into it, if its move is the one that was refused."""
    if not refused or refused.name != offer.move:
        return offer
    return replace(offer, questions=answered(offer.questions, refused.answers))


def answered(questions: list[Question], answers: Answers) -> list[Question]:
    """Returns the questions, with these answers filled in."""
    return [replace(each, answer=answers.get(each.name, [])) for each in questions]
