"""Reads one typed answer, for an argument, a correction or a mark."""

from collections.abc import Iterable
from typing import Any

from scripts_engine.arguments.argument import MAX_LINE, quoted
from scripts_engine.errors import Refused
from scripts_engine.spelling import as_number, match, search_key
from scripts_engine.squares import UNPLACED, Area, Square


def single_answer(typed: list[str]) -> str:
    """The one answer, which is empty if there is none."""
    if len(typed) > 1:
        raise Refused("give one answer only.")
    return typed[0] if typed else ""


def one_line(typed: str, limit: int = MAX_LINE) -> str:
    if len(typed) > limit:
        raise Refused(f"this can have {limit} characters, and has {len(typed):,}.")
    return typed


def option_meant(typed: str, options: Iterable[Any]) -> Any:
    if meant := match(typed, options):
        return meant[0]
    raise Refused(f"{quoted(typed)} is not a choice here.")


def whole_number(typed: str, low: int, high: int) -> int:
    if (number := as_number(typed)) is None or not low <= number <= high:
        raise Refused(f"give a whole number from {low} to {high}.")
    return number


def square_on(typed: str, grid: Area) -> str:
    if search_key(typed) == UNPLACED:
        return UNPLACED
    if not (square := Square.parse(typed)):
        raise Refused(f"{quoted(typed)} is not a square. Write one like {grid.first}.")
    if not grid.has(square):
        raise Refused(f"{square} is off the board, which runs from {grid}.")
    return str(square)
