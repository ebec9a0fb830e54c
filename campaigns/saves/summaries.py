"""Sums up entries in words, with a run of marks as one line for each fact."""

from collections.abc import Iterable
from itertools import groupby

from django.utils.translation import gettext as _

from campaigns.models import Entry
from campaigns.stored import UndoNotice


def of_entries(entries: Iterable[Entry]) -> list[str]:
    lines = []
    for are_marks, group in groupby(entries, lambda entry: entry.kind == Entry.Kind.MARK):
        run = list(group)
        lines += of_marks(run) if are_marks else [entry.summary for entry in run]
    return lines


def of_travel(travel: UndoNotice) -> str:
    """Returns the notice of an undo, redo, rewind or repair, or nothing if a move has followed."""
    notice = _(travel["told"]) if travel else ""
    return notice % {"step": travel["step"]} if travel.get("step") else notice


def of_marks(marks: Iterable[Entry]) -> list[str]:
    """Returns a line for each fact that the marks changed, with its first and last value."""
    lines: dict[str, str] = {}
    began: dict[str, str] = {}
    for mark in marks:
        if not mark.value_change:
            lines[mark.uid] = mark.summary
            continue
        name, before, after = mark.value_change
        first = began.setdefault(mark.move, before)
        change = {"name": name, "before": first, "after": after}
        summary = _("**%(name)s**, %(before)s to %(after)s") % change
        lines[mark.move] = summary if first else mark.summary
    return list(lines.values())
