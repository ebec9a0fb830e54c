"""Says in plain words what is wrong with a part of a book or a game file."""

from collections.abc import Sequence
from itertools import pairwise

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from scripts_engine.expressions import escape_bold
from scripts_engine.language import _, ngettext

MAX_QUOTED = 40
_LISTS_OF_LINES = ("do", "start", "after_scenario")
_LISTS_OF_TESTS = ("all", "any")


def faults_in(error: ValidationError, whole: str = "") -> str:
    """Returns the first fault, after the outcome, line and test that hold it within a `whole`."""
    fault = error.errors(include_url=False)[0]
    places = [whole, *_places(fault["loc"])] if whole else _places(fault["loc"])
    if not places:
        return _problem(fault)
    return _("In %(place)s: %(problem)s") % {"place": ", ".join(places), "problem": _problem(fault)}


def _places(path: Sequence[int | str]) -> list[str]:
    names = {
        "outcomes": _("outcome %(number)s"),
        "then": _("its line %(number)s"),
        "else": _("its “otherwise” line %(number)s"),
        **dict.fromkeys(_LISTS_OF_LINES, _("line %(number)s")),
        **dict.fromkeys(_LISTS_OF_TESTS, _("test %(number)s")),
    }
    places = []
    for key, index in pairwise(path):
        if isinstance(index, int) and key in names:
            places.append(names[str(key)] % {"number": index + 1})
    return places


def _problem(fault: ErrorDetails) -> str:
    context = fault.get("ctx", {})
    if fault["type"] == "value_error":
        return str(context["error"])
    # The name of a class or a type is in the path too, where a value may be of several kinds.
    keys = [key for key in fault["loc"] if isinstance(key, str)]
    if fault["type"] != "extra_forbidden":
        keys = [key for key in keys if key.islower() and key.isidentifier()]
        keys = [key for key in keys if key not in ("int", "str", "bool")]
    parts = {"key": escape_bold(keys[-1][:MAX_QUOTED]) if keys else "", **context}
    problems = {
        "missing": _("“%(key)s” is missing."),
        "extra_forbidden": _("“%(key)s” is not a word that belongs there."),
        "string_too_long": ngettext(
            "“%(key)s” can have %(max_length)s character at most.",
            "“%(key)s” can have %(max_length)s characters at most.",
            context.get("max_length", 0),
        ),
        "string_too_short": _("“%(key)s” is empty."),
        "too_short": _("“%(key)s” is empty."),
        "too_long": _("“%(key)s” is too long. Its limit is %(max_length)s."),
        "string_type": _("“%(key)s” has to be text, in quotation marks."),
        "list_type": _("“%(key)s” has to be a list."),
        "literal_error": _("“%(key)s” has to be %(expected)s."),
        **dict.fromkeys(("bool_type", "bool_parsing"), _("“%(key)s” has to be true or false.")),
        **dict.fromkeys(
            ("int_type", "int_parsing", "int_from_float"), _("“%(key)s” has to be a whole number.")
        ),
        **dict.fromkeys(("less_than", "less_than_equal"), _("“%(key)s” is too high.")),
        **dict.fromkeys(("greater_than", "greater_than_equal"), _("“%(key)s” is too low.")),
    }
    if fault["type"].startswith("union_tag"):
        return _("Loremark does not know this kind of line or test.")
    if not keys:
        return _("It is not in the right form.")
    return problems.get(fault["type"], _("“%(key)s” is not in the right form.")) % parts
