"""Reads what people type and send.

`text` has the forms beside a game, `answers` hands a move's answers to the engine, which judges
them, and `accounts` has signing in and up.
"""

from campaigns.forms.answers import answers_in, pairs

__all__ = ["answers_in", "pairs"]
