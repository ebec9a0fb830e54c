"""Which of a book's scenarios and sections the group has reached. No page may show the rest."""

from dataclasses import dataclass

from campaigns.display.book.rows import BookRow, BookRows, RowStatus, Standing
from campaigns.saves.position import Position
from scripts_engine import name_key
from scripts_engine.book import (
    Book,
    BookPassage,
    BookReader,
    due_sections,
    in_book_order,
    later_dates,
    scenario_statuses,
)
from scripts_engine.facts import PassageKind, ScenarioRecord, SectionRecord

ORDER = ["open", "due", "waiting", "later", "closed", "done", "read", "locked", "unread"]


@dataclass(frozen=True)
class Listed:
    passage: BookPassage
    status: RowStatus
    standing: Standing | None = None  # what its reason is worked out from
    is_reached: bool = True

    @property
    def known_title(self) -> str:
        """Returns the title, or "" for a section that is only on the calendar."""
        return "" if self.status == "later" else self.passage.title


def listing(
    position: Position, book: Book, kind: PassageKind, *, with_unread: bool
) -> list[Listed]:
    """Returns the passages of one kind, with those that ask for something first."""
    reader = BookReader(position.scene.scope, book)
    found = _scenarios(reader) if kind == "scenario" else _sections(reader)
    by_number: dict[str, Listed] = {}
    for each in found:
        if each.is_reached or with_unread:
            by_number.setdefault(name_key(each.passage.number), each)
    return sorted(
        by_number.values(),
        key=lambda each: (ORDER.index(each.status), in_book_order(each.passage.number)),
    )


def listing_of_both_kinds(position: Position, book: Book, *, with_unread: bool) -> list[Listed]:
    """Returns the scenarios, and then the sections."""
    scenarios = listing(position, book, "scenario", with_unread=with_unread)
    return scenarios + listing(position, book, "section", with_unread=with_unread)


def rows_for(position: Position, book: Book, shown: list[Listed]) -> list[BookRow]:
    rows = BookRows(position, book, [each.standing for each in shown if each.standing])
    return [
        rows.of(each.standing) if each.standing else rows.plain(each.passage, each.status)
        for each in shown
    ]


def _scenarios(reader: BookReader) -> list[Listed]:
    found = [
        Listed(each.scenario, each.status, each, is_reached=each.record.met)
        for each in scenario_statuses(reader)
    ]
    for record in ScenarioRecord.all_in(reader.scope):
        if record.outcomes:  # it was played, and the GM has locked it since
            found.append(Listed(reader.book.scenario(record.number), "locked"))
    return found + [Listed(each, "locked", is_reached=False) for each in reader.book.scenarios]


def _sections(reader: BookReader) -> list[Listed]:
    found = [Listed(each.section, "due", each) for each in due_sections(reader)]
    found += [Listed(each.section, "later", each) for each in later_dates(reader)]
    for record in SectionRecord.all_in(reader.scope):
        if record.is_done:
            found.append(Listed(reader.book.section(record.number), "read"))
    return found + [Listed(each, "unread", is_reached=False) for each in reader.book.sections]
