"""What a move asks for. One declaration gives the form, the validation and the random player."""

from scripts_engine.arguments.answers import one_line, only, option_meant, square_on, whole_number
from scripts_engine.arguments.argument import (
    MAX_LINE,
    MAX_NAME,
    Argument,
    Barred,
    Kind,
    Option,
    Question,
    as_answer,
    bind,
    tidy_answers,
)
from scripts_engine.arguments.kinds import KINDS, MAX_ARGUMENTS, Arguments, Choice, Die, OneOf

__all__ = [
    "KINDS",
    "MAX_ARGUMENTS",
    "MAX_LINE",
    "MAX_NAME",
    "Argument",
    "Arguments",
    "Barred",
    "Choice",
    "Die",
    "Kind",
    "OneOf",
    "Option",
    "Question",
    "as_answer",
    "bind",
    "one_line",
    "only",
    "option_meant",
    "square_on",
    "tidy_answers",
    "whole_number",
]
