"""For a pack's author: the checker, walkthroughs, random play and the terminal."""

from scripts_engine.authoring.checker import MOVES, Findings, check_pack
from scripts_engine.authoring.graph import mermaid
from scripts_engine.authoring.random_play import RandomPlayer, random_marks
from scripts_engine.authoring.terminal import play_in_terminal
from scripts_engine.authoring.walkthrough import Session, parse_move

__all__ = [
    "MOVES",
    "Findings",
    "RandomPlayer",
    "Session",
    "check_pack",
    "mermaid",
    "parse_move",
    "play_in_terminal",
    "random_marks",
]
