"""A move's answers, between a page's fields and the engine."""

from django.http import QueryDict

from scripts_engine import Answers
from scripts_engine.loading import RESERVED_ARGUMENTS


def answers_in(data: QueryDict) -> dict[str, list[str]]:
    return {name: typed for name, typed in data.lists() if name not in RESERVED_ARGUMENTS}


def pairs(answers: Answers) -> list[tuple[str, str]]:
    """Answers as a form's hidden fields."""
    return [(name, each) for name, typed in answers.items() for each in typed]
