"""Words a pydantic error for a player."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import ValidationError

# By pydantic's type of error. A placeholder is a key of that error's context.
PROBLEMS = {
    "missing": gettext_noop("A value is missing."),
    "extra_forbidden": gettext_noop("Loremark does not know that name."),
    "json_invalid": gettext_noop("The text is not valid JSON."),
    "string_type": gettext_noop("The value must be text."),
    "list_type": gettext_noop("The value must be a list."),
    "int_type": gettext_noop("The value must be a whole number."),
    "int_parsing": gettext_noop("The value must be a whole number."),
    "string_too_short": gettext_noop("The text is too short."),
    "string_too_long": gettext_noop("The text is too long. The limit is %(max_length)s."),
    "too_short": gettext_noop("The list is too short. The minimum is %(min_length)s."),
    "too_long": gettext_noop("The list is too long. The limit is %(max_length)s."),
    "greater_than_equal": gettext_noop("The value must be at least %(ge)s."),
    "less_than_equal": gettext_noop("The value must be at most %(le)s."),
}


def first_problem(error: ValidationError) -> tuple[list[str], str]:
    """Returns the path to the first invalid value, and a sentence that says what is wrong."""
    first = error.errors(include_url=False, include_input=False)[0]
    path = [str(step) for step in first["loc"]]
    context = first.get("ctx", {})
    if first["type"] == "value_error":  # one of our own validators has worded it
        return path, str(context["error"])
    if first["type"] not in PROBLEMS:
        return path, _("That value is not allowed there.")
    limits = {key: intcomma(each) if type(each) is int else each for key, each in context.items()}
    return path, _(PROBLEMS[first["type"]]) % limits
