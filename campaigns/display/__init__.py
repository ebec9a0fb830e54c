"""Turns stored rows into what the templates show. Nothing here writes."""

__all__ = [
    "blank_sheet",
    "board_editor",
    "chronicle",
    "drawing",
    "ending",
    "facts",
    "ledger",
    "lines",
    "packing",
    "recap",
    "recent_notes",
    "retyping",
    "rules",
    "screen",
    "sheet",
    "shelf",
    "slip",
    "story_map",
    "unheard",
]
