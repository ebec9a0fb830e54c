"""Moves, marks and edits of fields. Nothing here does I/O, or changes the state it is given."""

from scripts_engine.play.field_edits import (
    adding_fields,
    changing_field,
    edit_fields,
    moving_field,
    removing_field,
)
from scripts_engine.play.field_values import renamed_words
from scripts_engine.play.marks import answers_to_store, make_mark, replay_mark
from scripts_engine.play.moves import (
    answerable,
    is_book_move,
    is_for_the_gm,
    on_offer,
    open_at,
    preview_move,
    roll_dice,
    set_up,
    start,
    step,
    takes_argument,
)
from scripts_engine.play.reporting import public_facts, report

__all__ = [
    "adding_fields",
    "answerable",
    "answers_to_store",
    "changing_field",
    "edit_fields",
    "is_book_move",
    "is_for_the_gm",
    "make_mark",
    "moving_field",
    "on_offer",
    "open_at",
    "preview_move",
    "public_facts",
    "removing_field",
    "renamed_words",
    "replay_mark",
    "report",
    "roll_dice",
    "set_up",
    "start",
    "step",
    "takes_argument",
]
