"""Sums up a run of marks in words."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from campaigns.models import Entry


def of_marks(marks: Iterable[Entry]) -> list[str]:
    """Returns a line for each fact that the marks changed, with its first and last value."""
    lines: dict[str, str] = {}
    began: dict[str, str] = {}
    for mark in marks:
        if not mark.shift:
            lines[mark.uid] = mark.told
            continue
        name, before, after = mark.shift
        first = began.setdefault(mark.move, before)
        change = {"name": name, "before": first, "after": after}
        summary = _("**%(name)s**, %(before)s to %(after)s") % change
        lines[mark.move] = summary if first else mark.told
    return list(lines.values())
