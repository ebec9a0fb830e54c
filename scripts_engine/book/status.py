"""What is open, waiting and due. It is worked out from the state and the book, and never stored."""

import re
from dataclasses import dataclass
from typing import Literal

from scripts_engine.book.contents import BookScenario, BookSection
from scripts_engine.book.reader import BookReader, BrokenLine
from scripts_engine.facts import Date, ScenarioRecord, SectionRecord
from scripts_engine.spelling import name_key

Status = Literal["locked", "open", "waiting", "closed", "done"]


@dataclass(frozen=True)
class ScenarioStatus:
    scenario: BookScenario
    record: ScenarioRecord
    status: Status


@dataclass(frozen=True)
class DueSection:
    section: BookSection
    dates: list[Date]  # those that have come
    by_condition: bool  # its own condition makes it due


@dataclass(frozen=True)
class LaterDate:
    section: BookSection
    date: Date
    wait: int  # how much further its counter has to go


def in_book_order(number: str) -> list[str]:
    """Returns a sort key that puts 2 before 10, and 7.2 before 7.10."""
    return [part.zfill(20) for part in re.findall(r"[0-9]+|[^0-9]+", name_key(number))]


def status_of(reader: BookReader, record: ScenarioRecord) -> Status:
    if record.state != "unlocked":
        return record.state
    needs = reader.book.scenario(record.number).needs
    return "open" if not needs or needs.holds(reader) else "waiting"


def scenario_statuses(reader: BookReader, *, only_unlocked: bool = False) -> list[ScenarioStatus]:
    """Returns every scenario that is not locked. A page leaves out those that were not `met`."""
    records = ScenarioRecord.in_states(reader.scope, "unlocked")
    if not only_unlocked:
        records += ScenarioRecord.in_states(reader.scope, "closed", "done")
    records.sort(key=lambda record: in_book_order(record.number))
    return [
        ScenarioStatus(reader.book.scenario(record.number), record, status_of(reader, record))
        for record in records
    ]


def wait_for(reader: BookReader, date: Date) -> int | None:
    """Returns how far off a date is: 0 once it has come, and none if its counter has gone."""
    try:
        return max(0, date.at - reader.number(date.counter)) if date.counter else 0
    except BrokenLine:
        return None


def due_sections(reader: BookReader) -> list[DueSection]:
    dated = [record.number for record in SectionRecord.all_in(reader.scope) if record.dates]
    with_conditions = [section.number for section in reader.book.sections if section.due]
    numbers = {name_key(number): number for number in (*dated, *with_conditions)}
    due = []
    for number in sorted(numbers.values(), key=in_book_order):
        section, record = reader.book.section(number), SectionRecord.of(reader.scope, number)
        dates = [date for date in record.dates if wait_for(reader, date) == 0]
        by_condition = bool(section.due and not record.is_done and section.due.holds(reader))
        if dates or by_condition:
            due.append(DueSection(section, dates, by_condition))
    return due


def later_dates(reader: BookReader) -> list[LaterDate]:
    """Returns the calendar, with the nearest date first."""
    later = []
    for record in SectionRecord.all_in(reader.scope):
        for date in record.dates:
            if wait := wait_for(reader, date):
                later.append(LaterDate(reader.book.section(record.number), date, wait))
    return sorted(later, key=lambda each: (each.wait, in_book_order(each.section.number)))
