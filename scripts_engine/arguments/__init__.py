"""What a move asks for. One declaration gives the form, the validation and the random player."""

from scripts_engine.arguments.argument import (
    MAX_NAME,
    Barred,
    Kind,
    Option,
    Question,
    bind,
    tidy_answers,
)
from scripts_engine.arguments.kinds import (
    KINDS,
    MAX_ARGUMENTS,
    Arguments,
    Choice,
    Die,
    OneOf,
    square_on,
    whole_number,
)

__all__ = [
    "KINDS",
    "MAX_ARGUMENTS",
    "MAX_NAME",
    "Arguments",
    "Barred",
    "Choice",
    "Die",
    "Kind",
    "OneOf",
    "Option",
    "Question",
    "bind",
    "square_on",
    "tidy_answers",
    "whole_number",
]
