"""Turns stored rows into what the templates show. Nothing here writes."""

__all__ = [
    "blank_sheet",
    "board_editor",
    "chronicle",
    "drawing",
    "ending",
    "facts",
    "lines",
    "packing",
    "recap",
    "retyping",
    "rules",
    "screen",
    "sheet",
    "shelf",
    "slip",
    "story_map",
]
