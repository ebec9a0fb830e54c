"""Reads one typed answer, for an argument, a correction or a mark."""

from collections.abc import Iterable

from scripts_engine.arguments.argument import MAX_LINE, quoted
from scripts_engine.errors import Refused
from scripts_engine.json_types import JsonT
from scripts_engine.language import _, grouped, ngettext
from scripts_engine.spelling import as_number, match, search_key
from scripts_engine.squares import NO_SQUARE, UNPLACED, Area, Square


def single_answer(typed: list[str]) -> str:
    """Returns the one answer, which is empty if there is none."""
    if len(typed) > 1:
        raise Refused(_("Give only one answer."))
    return typed[0] if typed else ""


def one_line(typed: str, limit: int = MAX_LINE) -> str:
    if len(typed) > limit:
        problem = ngettext(
            "Use %(limit)s character at most. This has %(length)s.",
            "Use %(limit)s characters at most. This has %(length)s.",
            limit,
        )
        raise Refused(problem % {"limit": limit, "length": grouped(len(typed))})
    return typed


def option_meant(typed: str, options: Iterable[JsonT]) -> JsonT:
    if meant := match(typed, options):
        return meant[0]
    raise Refused(_("%(answer)s is not a choice here.") % {"answer": quoted(typed)})


def whole_number(typed: str, low: int, high: int) -> int:
    if (number := as_number(typed)) is None or not low <= number <= high:
        raise not_in_range(low, high)
    return number


def not_in_range(low: int, high: int) -> Refused:
    """Returns the refusal for an answer that is not a whole number in this range."""
    return Refused(_("Enter a whole number from %(low)s to %(high)s.") % {"low": low, "high": high})


def square_on(typed: str, grid: Area) -> str:
    if search_key(typed) in (UNPLACED, NO_SQUARE):
        return UNPLACED
    if not (square := Square.parse(typed)):
        problem = _("%(answer)s is not a square. Write one like %(example)s.")
        raise Refused(problem % {"answer": quoted(typed), "example": grid.first})
    if not grid.has(square):
        problem = _("%(square)s is off the board, which runs from %(first)s to %(last)s.")
        raise Refused(problem % {"square": square, **grid._asdict()})
    return str(square)
