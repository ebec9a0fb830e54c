"""The game on a TV: one screen that is only read, and never scrolls."""

from campaigns.display.tv.screen import tv_screen

__all__ = ["tv_screen"]
