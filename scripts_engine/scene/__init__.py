"""Works out what a page shows of one state."""

from scripts_engine.scene.briefing import RulingNote, Section, Space, ruling_note, rulings
from scripts_engine.scene.grids import ShownBoard, ShownKind, Tile, place_words
from scripts_engine.scene.offers import Offer, forms, questions
from scripts_engine.scene.panels import Panel, printed_code, track_words, value_words
from scripts_engine.scene.scene import Scene

__all__ = [
    "Offer",
    "Panel",
    "RulingNote",
    "Scene",
    "Section",
    "ShownBoard",
    "ShownKind",
    "Space",
    "Tile",
    "forms",
    "place_words",
    "printed_code",
    "questions",
    "ruling_note",
    "rulings",
    "track_words",
    "value_words",
]
