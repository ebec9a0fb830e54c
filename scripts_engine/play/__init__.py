"""Starting a game and making a move. Nothing here does I/O, or changes the state it is given."""

from scripts_engine.play.moves import answerable, on_offer, open_at, roll_dice, set_up, start, step
from scripts_engine.play.reporting import public_facts, report, value_of

__all__ = [
    "answerable",
    "on_offer",
    "open_at",
    "public_facts",
    "report",
    "roll_dice",
    "set_up",
    "start",
    "step",
    "value_of",
]
