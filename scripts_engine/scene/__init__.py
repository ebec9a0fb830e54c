"""Works out what a page shows of one state."""

from scripts_engine.scene.briefing import (
    TONES,
    NoteLine,
    Notes,
    RulingNote,
    Section,
    ruling_note,
    rulings,
)
from scripts_engine.scene.grids import ShownBoard, ShownKind, Tile
from scripts_engine.scene.offers import Offer, forms, questions
from scripts_engine.scene.panels import Panel
from scripts_engine.scene.scene import Scene

__all__ = [
    "TONES",
    "NoteLine",
    "Notes",
    "Offer",
    "Panel",
    "RulingNote",
    "Scene",
    "Section",
    "ShownBoard",
    "ShownKind",
    "Tile",
    "forms",
    "questions",
    "ruling_note",
    "rulings",
]
