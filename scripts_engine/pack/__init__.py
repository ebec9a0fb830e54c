"""What a pack may declare, and the indexes that make it quick to use."""

from scripts_engine.pack.briefing import BriefingNote, Button, Item, Page, Style
from scripts_engine.pack.pack import About, Pack
from scripts_engine.pack.story import DeclaredMove, HasArguments, Part, Rank, Stop
from scripts_engine.pack.walking import names_used, walk, walk_pack

__all__ = [
    "About",
    "BriefingNote",
    "Button",
    "DeclaredMove",
    "HasArguments",
    "Item",
    "Pack",
    "Page",
    "Part",
    "Rank",
    "Stop",
    "Style",
    "names_used",
    "walk",
    "walk_pack",
]
