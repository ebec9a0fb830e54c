"""Runs a tabletop campaign's numbered passages from a YAML pack. It knows no game and no web."""

from scripts_engine.errors import PackError, Refused
from scripts_engine.loader import load_pack
from scripts_engine.moves import roll_dice, start, step
from scripts_engine.pack import Pack
from scripts_engine.scene import Scene
from scripts_engine.state import Move, Outcome, State

__all__ = [
    "Move",
    "Outcome",
    "Pack",
    "PackError",
    "Refused",
    "Scene",
    "State",
    "load_pack",
    "roll_dice",
    "start",
    "step",
]
