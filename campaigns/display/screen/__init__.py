"""The table's screen: its three views, its dock and its drawers. It only reads."""

from campaigns.display.screen import drawers
from campaigns.display.screen.builder import ScreenBuilder
from campaigns.display.screen.place import Place
from campaigns.display.screen.screen import Screen

__all__ = ["Place", "Screen", "ScreenBuilder", "drawers"]
