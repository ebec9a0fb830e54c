"""Reads the items to add to a list from what people type or paste, and sums them up."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from scripts_engine.arguments import one_line, quoted, single_answer
from scripts_engine.errors import Refused
from scripts_engine.expressions import escape_bold
from scripts_engine.facts.tracks import VERSION_2_RULES
from scripts_engine.language import _, ngettext
from scripts_engine.spelling import as_number, listed, tidy
from scripts_engine.state import Answers

MAX_LIST_ITEMS = 300
MAX_NAMED = 5  # of the items that one mark adds; the rest are counted

# A dash or an asterisk is a bullet only before a space, so `-1` and `*Star*` stay whole.
_BULLET = re.compile(r"(?:[•◦▪▫‣⁃·●○■□☐\uf0b7\uf0a7]|[-–—*](?=\s))\s*(?:\[[ xX]?\]\s+)?")
_TIMES = re.compile(r"(.+) × ?(\d{1,9})")
_VERSION_2_RANGE = re.compile(r"(\d{1,4}) ?(?:[-–—]|to|\.\.) ?(\d{1,4})")


class NewItem(NamedTuple):
    name: str
    amount: int | None = None  # its count, if its line gave one


def items_to_add(answers: Answers, *, counted: bool) -> list[NewItem]:
    """Returns the items in a mark's `add`, and then the range from its `first` to its `last`."""
    typed = answers.get("add", [])
    if VERSION_2_RULES in answers:
        items = _read_items_as_version_2(typed)
    else:
        items = read_items(typed, counted=counted)
    if "first" in answers or "last" in answers:
        first = single_answer(answers.get("first", []))
        last = single_answer(answers.get("last", []))
        items += read_range(first, last)
    if not items:
        raise Refused(_("Type what to add."))
    check_item_count(len(items))
    return items


def summary_of_adding(title: str, items: list[NewItem]) -> str:
    """Returns the journal's line for a mark that added these items to a list."""
    names = [escape_bold(item.name) for item in items]
    if len(names) <= MAX_NAMED:
        return _("**%(list)s**: added %(items)s") % {"list": title, "items": listed(names)}
    summary = ngettext(
        "**%(list)s**: added %(count)s item, from %(first)s to %(last)s",
        "**%(list)s**: added %(count)s items, from %(first)s to %(last)s",
        len(names),
    )
    return summary % {"list": title, "count": len(names), "first": names[0], "last": names[-1]}


def tidy_lines(typed: Iterable[str]) -> list[str]:
    """Returns each line that is not blank, with one tab between a spreadsheet's cells."""
    lines = []
    for line in "\n".join(typed).splitlines():
        cells = [cell for cell in map(tidy, line.split("\t")) if cell]
        if cells:
            lines.append("\t".join(cells))
    return lines


def read_items(typed: Iterable[str], *, counted: bool) -> list[NewItem]:
    """Returns an item for each line, without its bullet."""
    lines = [_without_bullet(line) for line in tidy_lines(typed)]
    items = [_with_count(line) if counted else NewItem(tidy(line)) for line in lines]
    for item in items:
        one_line(item.name)
    return items


def _without_bullet(line: str) -> str:
    bullet = _BULLET.match(line)
    if not bullet:
        return line
    rest = line[bullet.end() :]
    is_a_minus = line[0] in "-–" and as_number(rest) is not None
    return line if is_a_minus or not rest else rest


def _with_count(line: str) -> NewItem:
    """Reads a count from the last or the first cell, or from after a times sign."""
    cells = line.split("\t")
    if len(cells) == 1:
        times = _TIMES.fullmatch(line)
        return NewItem(times[1], int(times[2])) if times else NewItem(line)
    for count, name in ((cells[-1], cells[:-1]), (cells[0], cells[1:])):
        amount = as_number(count)
        if amount is not None and amount >= 0:
            return NewItem(" ".join(name), amount)
    problem = _("The row %(row)s needs a name and a count. A count is a whole number, 0 or more.")
    raise Refused(problem % {"row": quoted(tidy(line))})


def read_range(first: str, last: str) -> list[NewItem]:
    """Returns an item for each number from the first to the last."""
    low, high = as_number(first), as_number(last)
    if low is None or high is None or low > high:
        raise Refused(_("Give the first number and the last, with the lower one first."))
    check_item_count(high - low + 1)
    return [NewItem(str(number)) for number in range(low, high + 1)]


def _read_items_as_version_2(typed: Iterable[str]) -> list[NewItem]:
    """Returns the items that Loremark 2 made of these answers. It spelled out `2-5` as a range."""
    items = []
    for answer in typed:
        ends = _VERSION_2_RANGE.fullmatch(answer)
        if ends and int(ends[1]) < int(ends[2]):
            items += read_range(ends[1], ends[2])
        else:
            items.append(NewItem(one_line(answer)))
        check_item_count(len(items))
    return items


def check_item_count(count: int) -> None:
    if count > MAX_LIST_ITEMS:
        problem = ngettext(
            "A list holds %(limit)s item at most.",
            "A list holds %(limit)s items at most.",
            MAX_LIST_ITEMS,
        )
        raise Refused(problem % {"limit": MAX_LIST_ITEMS})
