"""One of the book's moves while it runs, with what its lines ask of the group on the way."""

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from scripts_engine.arguments import Option, Question, option_meant, single_answer, whole_number
from scripts_engine.book.reader import BookReader
from scripts_engine.effects import Run
from scripts_engine.errors import Refused
from scripts_engine.facts import NO_END
from scripts_engine.language import _
from scripts_engine.spelling import as_number
from scripts_engine.state import State

if TYPE_CHECKING:
    from scripts_engine.book.contents import Book
    from scripts_engine.pack import Pack

ASKED = ("amount", "who")  # how the name of each answer that a line asks for begins


class Cause(NamedTuple):
    """What a record's or a date's `move` holds: `ID`, or `ID.READING` for a line inside an If."""

    move_id: str
    reading: int | None = None  # which of the move's readings has the If's reason

    def __str__(self) -> str:
        return self.move_id if self.reading is None else f"{self.move_id}.{self.reading}"

    @classmethod
    def parse(cls, stored: str) -> Self:
        move_id, _dot, reading = stored.partition(".")
        return cls(move_id, as_number(reading))


class BookRun(Run):
    def __init__(
        self,
        pack: "Pack",
        before: State,
        book: "Book",
        move_id: str,
        submitted: dict[str, list[str]],
    ) -> None:
        super().__init__(pack, before, move_id)
        self.reader = BookReader(self, book)
        self.move_id = move_id
        self.submitted = submitted
        self.answers: dict[str, list[str]] = {}  # all that a replay needs, to go the same way
        self.questions: list[Question] = []
        self.branches: list[bool] = []  # whether each If held
        self.source: tuple[Literal["scenario", "section", "deck"], str] | None = None
        self.ending = ""
        self._times_asked: Counter[str] = Counter()

    def spend(self, work: int) -> None:
        """Charges nothing: lines cannot loop, and their number is limited."""

    def say(self, title: str, text: str = "") -> None:
        self.tell("", "", title, text)

    @property
    def cause(self) -> str:
        """Returns the `move` that a line stores in a record, before it says what it did."""
        is_under_an_if = bool(self.reasons)
        return str(Cause(self.move_id, len(self.readings) if is_under_an_if else None))

    def answer_name(self, what: str, field_id: str) -> str:
        """Returns an answer's name. It is by field, so it outlasts an edit that moves its line."""
        name = f"{what}.{field_id}"
        self._times_asked[name] += 1
        times = self._times_asked[name]
        return name if times == 1 else f"{what}-{times}.{field_id}"

    def ask_number(self, name: str, label: str, seat: str, default: int | None) -> int | None:
        """Returns the number that the group gave, or else the default."""
        question = Question(
            name=f"{name}.{seat}" if seat else name,
            kind="number",
            label=label,
            help=self.words(seat) if seat else "",
            low=-NO_END,
            high=NO_END,
        )
        number = default
        if typed := self.submitted.get(question.name):
            try:
                number = whole_number(single_answer(typed), question.low, question.high)
            except Refused:
                problem = _("%(question)s Enter a whole number.") % {"question": label}
                raise Refused(problem, question.name) from None
        self._note(question, None if number is None else str(number))
        return number

    def ask_who(self, name: str, label: str) -> str | None:
        """Returns the character whom the group picked. With one character, there is no need."""
        options = [Option(seat, self.words(seat)) for seat in self.playing]
        seat = self.playing[0] if len(self.playing) == 1 else None
        if typed := self.submitted.get(name):
            seat = option_meant(single_answer(typed), self.playing)
        if options:
            self._note(Question(name, "one-of", label, options=options), seat)
        return seat

    def _note(self, question: Question, answer: str | None) -> None:
        if answer is not None:
            self.answers[question.name] = [answer]
        self.questions.append(replace(question, answer=self.answers.get(question.name, [])))
