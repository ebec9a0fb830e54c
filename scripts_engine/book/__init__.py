"""A group's own book: scenarios and sections, whose lines are effects that they enter by taps.

A `Book` is given to each move beside the state, as a pack is. It may be only an excerpt.
"""

from scripts_engine.book.conditions import (
    MAX_TESTS,
    Condition,
    CounterTest,
    FieldTest,
    ItemTest,
    PassageTest,
    Test,
    ValueTest,
)
from scripts_engine.book.contents import (
    MAX_OUTCOMES,
    MAX_PASSAGES,
    NO_BOOK,
    NO_LABEL,
    PASSAGES,
    Book,
    BookOutcome,
    BookPassage,
    BookScenario,
    BookSection,
)
from scripts_engine.book.dead_ends import never_open, never_unlocked
from scripts_engine.book.faults import faults_in
from scripts_engine.book.field_lines import (
    AddItem,
    AddToCounter,
    ChangeValue,
    CounterLine,
    RemoveItem,
    SetCounter,
    SetItem,
)
from scripts_engine.book.line import BookLine
from scripts_engine.book.lines import MAX_BOOK_LINES, If, Lines, mentions_in, parts_of, read_lines
from scripts_engine.book.moves import (
    BOOK_MOVES,
    INSTEAD,
    ONCE,
    OUTCOME_ID,
    MovePreview,
    book_moves_on_offer,
    preview,
)
from scripts_engine.book.reader import BookReader, Mention, capitalised
from scripts_engine.book.renaming import with_fields_renamed, with_item_renamed, with_word_renamed
from scripts_engine.book.run import ASKED, Cause
from scripts_engine.book.status import (
    DueSection,
    LaterDate,
    ScenarioStatus,
    Status,
    due_sections,
    in_book_order,
    later_dates,
    scenario_statuses,
    status_of,
)
from scripts_engine.book.story_lines import (
    AskForDraw,
    Close,
    End,
    MakeDue,
    Remind,
    Unlock,
    deck_asked_for,
)
from scripts_engine.book.typed import MAX_NUMBER_LENGTH, as_json

__all__ = [
    "ASKED",
    "BOOK_MOVES",
    "INSTEAD",
    "MAX_BOOK_LINES",
    "MAX_NUMBER_LENGTH",
    "MAX_OUTCOMES",
    "MAX_PASSAGES",
    "MAX_TESTS",
    "NO_BOOK",
    "NO_LABEL",
    "ONCE",
    "OUTCOME_ID",
    "PASSAGES",
    "AddItem",
    "AddToCounter",
    "AskForDraw",
    "Book",
    "BookLine",
    "BookOutcome",
    "BookPassage",
    "BookReader",
    "BookScenario",
    "BookSection",
    "Cause",
    "ChangeValue",
    "Close",
    "Condition",
    "CounterLine",
    "CounterTest",
    "DueSection",
    "End",
    "FieldTest",
    "If",
    "ItemTest",
    "LaterDate",
    "Lines",
    "MakeDue",
    "Mention",
    "MovePreview",
    "PassageTest",
    "Remind",
    "RemoveItem",
    "ScenarioStatus",
    "SetCounter",
    "SetItem",
    "Status",
    "Test",
    "Unlock",
    "ValueTest",
    "as_json",
    "book_moves_on_offer",
    "capitalised",
    "deck_asked_for",
    "due_sections",
    "faults_in",
    "in_book_order",
    "later_dates",
    "mentions_in",
    "never_open",
    "never_unlocked",
    "parts_of",
    "preview",
    "read_lines",
    "scenario_statuses",
    "status_of",
    "with_fields_renamed",
    "with_item_renamed",
    "with_word_renamed",
]
