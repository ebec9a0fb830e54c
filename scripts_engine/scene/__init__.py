"""Works out what a page shows of one state."""

from scripts_engine.scene.briefing import (
    TONES,
    NoteGroup,
    NoteLine,
    Notes,
    RulingNote,
    ruling_note,
    rulings,
)
from scripts_engine.scene.fight import Addable, FighterRow, ShownFight
from scripts_engine.scene.grids import BoardInBrief, ShownBoard, ShownKind, Tile
from scripts_engine.scene.offers import Offer, forms, questions
from scripts_engine.scene.panels import Panel
from scripts_engine.scene.scene import Scene

__all__ = [
    "TONES",
    "Addable",
    "BoardInBrief",
    "FighterRow",
    "NoteGroup",
    "NoteLine",
    "Notes",
    "Offer",
    "Panel",
    "RulingNote",
    "Scene",
    "ShownBoard",
    "ShownFight",
    "ShownKind",
    "Tile",
    "forms",
    "questions",
    "ruling_note",
    "rulings",
]
