"""What a move asks for. One declaration gives the form, the validation and the random player."""

from scripts_engine.arguments.answers import (
    not_in_range,
    one_line,
    option_meant,
    single_answer,
    square_on,
    whole_number,
)
from scripts_engine.arguments.argument import (
    MAX_LINE,
    MAX_NAME,
    Argument,
    Barred,
    Option,
    Question,
    as_answer,
    bind,
    quoted,
    tidy_answers,
)
from scripts_engine.arguments.kinds import (
    KINDS,
    MAX_ARGUMENTS,
    Arguments,
    Choice,
    Die,
    Names,
    Number,
    OneOf,
    SomeOf,
    SquareOf,
)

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
    "Names",
    "Number",
    "OneOf",
    "Option",
    "Question",
    "SomeOf",
    "SquareOf",
    "as_answer",
    "bind",
    "not_in_range",
    "one_line",
    "option_meant",
    "quoted",
    "single_answer",
    "square_on",
    "tidy_answers",
    "whole_number",
]

# Former names, until every caller has the new ones.
only = single_answer
