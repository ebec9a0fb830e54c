"""What one of the book's moves will ask and change, as the engine itself works it out."""

from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaigns.saves import books
from campaigns.saves.position import Position
from scripts_engine import Move, Outcome, Reading, Refused
from scripts_engine.arguments import Question
from scripts_engine.book import Book, BookReader, due_sections
from scripts_engine.expressions import Scope
from scripts_engine.play import preview_move


class PreviewLine(NamedTuple):
    icon: str
    title: str
    text: str = ""
    because: str = ""
    entry: int | None = None  # the last step that changed a fact in `because`


class Asked(NamedTuple):
    question: Question
    typed: str
    suggested: str


@dataclass(frozen=True)
class Preview:
    asked: list[list[Asked]] = field(default_factory=list)  # the characters of one line together
    changes: list[PreviewLine] = field(default_factory=list)
    path: str = ""
    problem: str = ""  # why the move cannot be made
    wrong_answer: str = ""  # why one of the answers cannot be used


def preview(position: Position, move: Move, book: Book) -> Preview:
    """Returns what a book's move would ask and do, without making it.

    An answer that is refused is left out, so that its question can be shown again.
    """
    answers, wrong_answer = dict(move.answers), ""
    while True:
        try:
            made = preview_move(position.pack, position.state, replace(move, answers=answers), book)
            break
        except Refused as refusal:
            if "." not in refusal.field or refusal.field not in answers:
                return Preview(problem=str(refusal))
            del answers[refusal.field]
            wrong_answer = str(refusal)
    asked = []
    for question in made.questions:
        typed = "".join(move.answers.get(question.name, question.answer))
        suggested = "" if question.name in move.answers else typed
        asked.append(Asked(question, typed, suggested))
        if not typed and not wrong_answer:
            wrong_answer = _("%(question)s This needs an answer.") % {"question": question.label}
    groups = [list(group) for _line, group in groupby(asked, _line_asking)]
    return Preview(groups, _changes(position, made.outcome), made.path, wrong_answer=wrong_answer)


def _line_asking(asked: Asked) -> list[str]:
    return asked.question.name.split(".")[:2]


def _changes(position: Position, outcome: Outcome) -> list[PreviewLine]:
    changes = []
    for said in outcome.readings:
        if not said.passage:
            step = _step_behind(position, said)
            changes.append(PreviewLine("next", said.title, said.text, said.because, step))
    for task in outcome.todo:
        changes.append(PreviewLine("hand", task, _("This goes on the to-do list.")))
    return changes + _falling_due(position, outcome)


def _falling_due(position: Position, outcome: Outcome) -> list[PreviewLine]:
    """Returns a line for each section that falls due though no line of the move says so."""
    book = books.for_page(position)
    before = BookReader(position.scene.scope, book)
    after = BookReader(Scope(position.pack, outcome.state), book)
    already = {due.section.number for due in due_sections(before)}
    lines = []
    for due in due_sections(after):
        section = due.section
        is_said = not due.by_condition and not any(date.counter for date in due.dates)
        if is_said or section.number in already:
            continue
        title = _("**%(section)s** will be ready to read.")
        title %= {"section": after.heading("section", section.number)}
        because = section.due.because(after) if due.by_condition and section.due else ""
        lines.append(PreviewLine("book", title, because=because))
    return lines


def _step_behind(position: Position, reading: Reading) -> int | None:
    """Returns the last step that changed a fact which a line tested, other than this move."""
    keys = [each.key for each in reading.tested if each.source is None]
    origins = position.origins
    return max((origins[key].entry for key in keys if key in origins), default=None)
