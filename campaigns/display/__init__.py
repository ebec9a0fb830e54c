"""Turns stored rows into what the templates show. Nothing here writes."""

__all__ = [
    "as_left",
    "blank_sheet",
    "board_editor",
    "board_svg",
    "chronicle",
    "ending",
    "facts",
    "ledger",
    "lines",
    "recap",
    "recent_notes",
    "refill_form",
    "rules",
    "screen",
    "sheet",
    "shelf",
    "story_map",
    "table_changes",
    "unheard",
]
