"""Reads what people type and send. The answers to a move or a mark are the engine's to judge."""

from campaigns.forms.answers import answered, answers_in, pairs, retyped

__all__ = [
    "accounts",
    "answered",
    "answers",
    "answers_in",
    "book_forms",
    "builder",
    "field_form",
    "history",
    "pack_up_form",
    "pairs",
    "problems",
    "retyped",
    "taps",
    "text",
]
