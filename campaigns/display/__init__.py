"""Turns stored rows into what the templates show. Nothing here writes."""

__all__ = [
    "chronicle",
    "drawing",
    "reasons",
    "rules",
    "sheet",
    "shelf",
    "slip",
    "story_map",
    "table",
]
