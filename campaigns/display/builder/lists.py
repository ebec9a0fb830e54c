"""A draft's lines and conditions, as sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from campaigns.forms.builder.condition_forms import TESTS
from campaigns.forms.builder.draft import (
    ONCE,
    condition_test_from,
    line_from,
    tests_in,
    without_once,
)
from campaigns.forms.builder.sentence import StoredPart
from scripts_engine.book import BookReader, capitalised


@dataclass(frozen=True)
class Row:
    """One line or test. An If has a `condition` and `branches` in place of a sentence."""

    address: str
    icon: str
    sentence: str = ""
    problem: str = ""
    is_once: bool = False
    hides_lines: bool = False  # it is an If, shown without its branches
    holds: bool | None = None
    condition: "ConditionView | None" = None
    branches: "list[LineList]" = field(default_factory=list)


@dataclass(frozen=True)
class LineList:
    place: str
    rows: list[Row]
    heading: str = ""


@dataclass(frozen=True)
class ConditionView:
    place: str
    other_place: str  # where its tests would be if it needed any in place of all, or the reverse
    needs_all: bool
    rows: list[Row]


def line_list(
    reader: BookReader, place: str, lines: list[StoredPart], known: Sequence[StoredPart] = ()
) -> LineList:
    """Returns a row for each line. `known` has the lines that come from the book."""
    rows = [line_row(reader, f"{place}.{index}", line, known) for index, line in enumerate(lines)]
    return LineList(place, rows)


def line_row(
    reader: BookReader, address: str, entered: StoredPart, known: Sequence[StoredPart] = ()
) -> Row:
    """Returns one line's row. As in the Book, only the GM sees inside an If that is `known`."""
    is_once, is_an_if = ONCE in entered, "if" in entered
    hides_lines = is_an_if and not reader.shows_unmet and without_once(entered) in known
    if is_an_if and not hides_lines:
        return _if_row(reader, address, entered)
    line = line_from(entered)
    if problem := line.problem(reader):
        return Row(address, "warning", _("This line is broken."), problem, is_once)
    return Row(address, line.icon, line.sentence(reader), is_once=is_once, hides_lines=hides_lines)


def _if_row(reader: BookReader, address: str, entered: StoredPart) -> Row:
    branches = []
    for key, heading in (("then", _("Then")), ("else", _("Otherwise"))):
        branch = line_list(reader, f"{address}.{key}", entered.get(key, []))
        branches.append(replace(branch, heading=heading))
    condition = condition_view(reader, f"{address}.if", entered["if"])
    return Row(address, "fork", is_once=ONCE in entered, condition=condition, branches=branches)


def condition_view(reader: BookReader, address: str, condition: StoredPart | None) -> ConditionView:
    needs_all = "any" not in (condition or {})
    join, other = ("all", "any") if needs_all else ("any", "all")
    tests = enumerate(tests_in(condition))
    rows = [_test_row(reader, f"{address}.{join}.{index}", test) for index, test in tests]
    return ConditionView(f"{address}.{join}", f"{address}.{other}", needs_all, rows)


def _test_row(reader: BookReader, address: str, entered: StoredPart) -> Row:
    test = condition_test_from(entered)
    if problem := test.problem(reader):
        return Row(address, "warning", _("This condition is broken."), problem)
    icon = next(kind.icon for kind in TESTS if kind.values_of(test))
    sentence = _("%(clause)s.") % {"clause": capitalised(test.wanted(reader))}
    return Row(address, icon, sentence, holds=test.holds(reader))
