"""Reads what people type and send. The answers to a move or a mark are the engine's to judge."""

from campaigns.forms.answers import answers_in, pairs

__all__ = [
    "accounts",
    "answers_in",
    "book_forms",
    "field_form",
    "history",
    "pack_up_form",
    "pairs",
    "problems",
    "taps",
    "text",
]
