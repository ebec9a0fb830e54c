"""A draft's lines and conditions, as sentences."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaigns.forms.builder.condition_forms import TESTS
from campaigns.forms.builder.draft import ONCE, condition_test_from, line_from, tests_in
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
    reader: BookReader, place: str, lines: list[StoredPart], heading: str = ""
) -> LineList:
    rows = [line_row(reader, f"{place}.{index}", line) for index, line in enumerate(lines)]
    return LineList(place, rows, heading)


def line_row(reader: BookReader, address: str, entered: StoredPart) -> Row:
    is_once = ONCE in entered
    if "if" in entered:
        branches = [
            line_list(reader, f"{address}.{key}", entered.get(key, []), heading)
            for key, heading in (("then", _("Then")), ("else", _("Otherwise")))
        ]
        condition = condition_view(reader, f"{address}.if", entered["if"])
        return Row(address, "fork", is_once=is_once, condition=condition, branches=branches)
    line = line_from(entered)
    if problem := line.problem(reader):
        return Row(address, "warning", _("This line is broken."), problem, is_once)
    return Row(address, line.icon, line.sentence(reader), is_once=is_once)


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
