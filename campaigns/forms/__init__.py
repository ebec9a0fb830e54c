"""Reads what people type and send.

`text` has the forms beside a game, `answers` hands a move's answers to the engine, which judges
them, `accounts` has signing in and up, and `links` finds the secret in a link.
"""

from campaigns.forms.answers import answers_in, pairs

__all__ = ["answers_in", "pairs"]
