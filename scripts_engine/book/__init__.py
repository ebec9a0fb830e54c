"""A group's own book: scenarios and sections, whose lines are effects that they enter by taps.

A `Book` is given to each move beside the state, as a pack is. It may be only an excerpt.
"""

from scripts_engine.book.conditions import Condition, Test
from scripts_engine.book.contents import (
    MAX_PASSAGES,
    NO_BOOK,
    Book,
    BookOutcome,
    BookPassage,
    BookScenario,
    BookSection,
)
from scripts_engine.book.line import BookLine
from scripts_engine.book.lines import MAX_BOOK_LINES, If, Lines, parts_of, read_lines
from scripts_engine.book.moves import BOOK_MOVES, MovePreview, book_moves_on_offer, preview
from scripts_engine.book.reader import BookReader, Mention
from scripts_engine.book.renaming import with_item_renamed, with_word_renamed
from scripts_engine.book.status import (
    DueSection,
    LaterDate,
    ScenarioStatus,
    due_sections,
    later_dates,
    scenario_statuses,
)

__all__ = [
    "BOOK_MOVES",
    "MAX_BOOK_LINES",
    "MAX_PASSAGES",
    "NO_BOOK",
    "Book",
    "BookLine",
    "BookOutcome",
    "BookPassage",
    "BookReader",
    "BookScenario",
    "BookSection",
    "Condition",
    "DueSection",
    "If",
    "LaterDate",
    "Lines",
    "Mention",
    "MovePreview",
    "ScenarioStatus",
    "Test",
    "book_moves_on_offer",
    "due_sections",
    "later_dates",
    "parts_of",
    "preview",
    "read_lines",
    "scenario_statuses",
    "with_item_renamed",
    "with_word_renamed",
]
