"""What the GM may want to mend in the whole book. It names what the group has not reached."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from campaigns.display.book import passage
from campaigns.display.book.rows import BookRow, BookRows
from campaigns.models import Campaign
from campaigns.saves import books
from campaigns.saves.position import Position
from scripts_engine import in_quotes, listed
from scripts_engine.book import (
    BookPassage,
    BookReader,
    in_book_order,
    never_open,
    never_unlocked,
    scenario_statuses,
)
from scripts_engine.expressions import escape_bold
from scripts_engine.facts import definitions


class Gap(NamedTuple):
    row: BookRow
    remarks: list[str]


class Gaps(NamedTuple):
    never_open: list[Gap]
    never_unlocked: list[Gap]
    unknown: list[Gap]


def gaps(position: Position) -> Gaps:
    book = books.whole(position.campaign)
    reader = BookReader(position.scene.scope, book, shows_unmet=True)
    rows = BookRows(position, book, [])

    def in_order(found: list[tuple[BookPassage, list[str]]]) -> list[Gap]:
        found.sort(key=lambda each: (each[0].kind, in_book_order(each[0].number)))
        return [Gap(rows.plain(each, "locked"), remarks) for each, remarks in found]

    stuck: list[tuple[BookPassage, list[str]]] = []
    for scenario in never_open(reader):
        assert scenario.needs
        part = passage.condition(reader, "", scenario.needs)
        lead = _("What it needs can never be true:")
        stuck.append((scenario, [lead, *(test.text for test in part.sentences)]))
    for each in scenario_statuses(reader):
        if each.status == "closed":
            stuck.append((each.scenario, [_("It has been closed.")]))
    return Gaps(
        never_open=in_order(stuck),
        never_unlocked=in_order([(each, []) for each in never_unlocked(reader)]),
        unknown=in_order([(each, said) for each in book.passages if (said := _unknown_in(each))]),
    )


def missing_fields_notice(campaign: Campaign) -> str:
    """Returns a warning if the book names fields that the campaign lacks, or else ""."""
    named = {each.name for each in books.whole(campaign).mentions() if each.kind == "field"}
    if not named:
        return ""
    fields = definitions(Position.load(campaign).state)
    missing = sorted(name for name in named if f"_{name}" not in fields)
    if not missing:
        return ""
    notice = _(
        "Some lines name a field that this campaign does not have, such as %(field)s. "
        "Those lines do nothing, and the Book shows them as broken."
    )
    return notice % {"field": in_quotes(missing[0])}


def _unknown_in(each: BookPassage) -> list[str]:
    labels = [escape_bold(outcome.label) for outcome in each.outcomes if outcome.lines is None]
    if not any(labels):
        return [_("Loremark does not know yet what this does.")] if labels else []
    return [_("Nobody has entered the lines for **%(outcomes)s**.") % {"outcomes": listed(labels)}]
