"""What the book offers now: the scenario in play, the open ones, what is due, and the dates."""

from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.display.book.rows import BookRow, BookRows
from campaigns.saves import books
from campaigns.saves.position import Position
from scripts_engine import listed, stored_text
from scripts_engine.book import BookReader, LaterDate, due_sections, later_dates, scenario_statuses
from scripts_engine.expressions import escape_bold
from scripts_engine.facts import IN_PLAY, PassageKind

MAX_ROWS = 20  # of each list; the Book has the rest
MAX_DATES = 5


class Link(NamedTuple):
    label: str
    url: str


class Offered(NamedTuple):
    row: BookRow
    link: Link  # what to do about it


@dataclass(frozen=True)
class BookNow:
    playing: Offered | None
    open: list[Offered]
    waiting: int
    due: list[Offered]
    dates: list[BookRow]
    is_cut_short: bool
    has_scenarios: bool  # a gamebook has only sections
    by_number: Link

    @property
    def main(self) -> Link | None:
        """Returns the one thing to do next, if there is no doubt about it."""
        if not (self.has_scenarios or self.due):
            return self.by_number
        first = [self.playing] if self.playing else self.due[:1] or self.open
        return first[0].link if len(first) == 1 else None


def book_now(position: Position) -> BookNow | None:
    """Returns what the book offers, or `None` before it is begun and once the game is over."""
    if not has_begun(position) or position.scene.stop.ending:
        return None
    book = books.for_page(position)
    reader = BookReader(position.scene.scope, book)
    statuses = scenario_statuses(reader, only_unlocked=True)
    playing = stored_text(position.state.get(IN_PLAY))
    open_ones = [] if playing else [each for each in statuses if each.status == "open"]
    due, later = due_sections(reader), later_dates(reader)
    is_cut_short = max(len(open_ones), len(due)) > MAX_ROWS or len(later) > MAX_DATES
    open_ones, due, later = open_ones[:MAX_ROWS], due[:MAX_ROWS], later[:MAX_DATES]
    rows = BookRows(position, book, [*open_ones, *due, *later])

    def offered(row: BookRow) -> Offered:
        return Offered(row, next_step(position.campaign.pk, row))

    return BookNow(
        playing=offered(rows.plain(book.scenario(playing), "playing")) if playing else None,
        open=[offered(rows.of(each)) for each in open_ones],
        waiting=sum(each.status == "waiting" for each in statuses),
        due=[offered(rows.of(each)) for each in due],
        dates=[rows.of(each) for each in later],
        is_cut_short=is_cut_short,
        has_scenarios=_has_reached(position, "scenario") or not _has_reached(position, "section"),
        by_number=Link(
            _("Enter a section number"), reverse("section-number", args=[position.campaign.pk])
        ),
    )


def has_begun(position: Position) -> bool:
    """Returns whether the group has written in its book, or reached a scenario or a section.

    A campaign that was resumed from a save code has come some way, but has no passages.
    """
    if not position.pack.book:
        return False
    in_progress = _has_reached(position, "scenario") or _has_reached(position, "section")
    return bool(position.campaign.book_revision) or in_progress


def _has_reached(position: Position, kind: PassageKind) -> bool:
    return any(key.startswith(f"{kind}:") for key in position.state)


def next_step(campaign_id: int, row: BookRow) -> Link:
    """Returns the link that reads a section, or starts or ends a scenario."""
    if row.status == "playing":
        label = _("End %(scenario)s") % {"scenario": row.name}
        return Link(label, reverse("finish", args=[campaign_id]))
    label, page = _("Start %(passage)s"), "start-scenario"
    if row.kind == "section":
        label, page = _("Read %(passage)s"), "read-section"
    url = reverse(page, args=[campaign_id], query={row.kind: row.number})
    return Link(label % {"passage": row.name}, url)


def in_brief(position: Position) -> list[tuple[str, str]]:
    """Returns all that is in play, open, waiting, due and to come, for the sheet and the recap."""
    if not has_begun(position):
        return []
    reader = BookReader(position.scene.scope, books.for_page(position))
    met = [each for each in scenario_statuses(reader) if each.record.met]

    def numbers(status: str) -> list[str]:
        return [escape_bold(each.scenario.number) for each in met if each.status == status]

    playing = stored_text(position.state.get(IN_PLAY))
    due = [reader.name("section", each.section.number) for each in due_sections(reader)]
    lists = {
        _("In play"): [reader.heading("scenario", playing)] if playing else [],
        _("Open scenarios"): numbers("open"),
        _("Waiting scenarios"): numbers("waiting"),
        _("Closed scenarios"): numbers("closed"),
        _("Finished scenarios"): numbers("done"),
        _("Ready to read"): due,
        _("To read later"): [_date_in_brief(reader, each) for each in later_dates(reader)],
    }
    return [(label, listed(items)) for label, items in lists.items() if items]


def _date_in_brief(reader: BookReader, later: LaterDate) -> str:
    parts = {
        "section": reader.name("section", later.section.number),
        "counter": reader.label(later.date.counter),
        "number": later.date.at,
    }
    return _("%(section)s when %(counter)s reaches %(number)s") % parts
