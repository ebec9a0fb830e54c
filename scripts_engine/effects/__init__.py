"""The verbs, and the run that they act on while a move is made."""

from scripts_engine.effects.board_verbs import Put, Take
from scripts_engine.effects.effect import BaseEffect, Effect
from scripts_engine.effects.fact_verbs import Add, FactEffect, Reset, Set, Stick
from scripts_engine.effects.fight_verbs import EndRound
from scripts_engine.effects.run import Jump, Reason, Run
from scripts_engine.effects.story_verbs import (
    VERBS,
    Call,
    Do,
    Effects,
    First,
    Goto,
    Read,
    Say,
    Table,
    Todo,
)
from scripts_engine.effects.table_verbs import EndBattle

__all__ = [
    "VERBS",
    "Add",
    "BaseEffect",
    "Call",
    "Do",
    "Effect",
    "Effects",
    "EndBattle",
    "EndRound",
    "FactEffect",
    "First",
    "Goto",
    "Jump",
    "Put",
    "Read",
    "Reason",
    "Reset",
    "Run",
    "Say",
    "Set",
    "Stick",
    "Table",
    "Take",
    "Todo",
]
