"""The verbs, and the run that they act on while a move is made."""

from scripts_engine.effects.effect import Effect
from scripts_engine.effects.fact_verbs import Stick
from scripts_engine.effects.placing import broken_limit, check_far_end, in_order, is_place, obstacle
from scripts_engine.effects.run import Run
from scripts_engine.effects.story_verbs import VERBS, Call, Effects, Goto, Read, Table

__all__ = [
    "VERBS",
    "Call",
    "Effect",
    "Effects",
    "Goto",
    "Read",
    "Run",
    "Stick",
    "Table",
    "broken_limit",
    "check_far_end",
    "in_order",
    "is_place",
    "obstacle",
]
