"""What a book holds. These models are also the game file's format."""

from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar, Self

from pydantic import Field, model_validator

from scripts_engine.book.conditions import Condition, Test
from scripts_engine.book.line import BookLine
from scripts_engine.book.lines import Lines, mentions_in, parts_of
from scripts_engine.book.reader import Mention
from scripts_engine.book.typed import Label, Number, Title
from scripts_engine.expressions import Declaration
from scripts_engine.facts import PassageKind
from scripts_engine.language import _, ngettext
from scripts_engine.spelling import name_key

MAX_PASSAGES = 3_000  # scenarios and sections together
MAX_OUTCOMES = 12
MAX_NOTE = 2_000
NO_LABEL = "-"  # the id of the one outcome of a section that asks nothing


class BookOutcome(Declaration):
    """One way that a scenario ends, or one answer to a section's question."""

    label: Label = ""
    first_label: Label = Field("", alias="id")  # kept through a rename, since saves hold it
    lines: Lines | None = Field(None, alias="do")  # none while it is not known
    needs: Condition | None = None  # for an answer
    stays_open: bool = False
    skips_after: bool = False  # the lines for after every scenario

    @property
    def id(self) -> str:
        return self.first_label or self.label or NO_LABEL


class BookPassage(Declaration):
    kind: ClassVar[PassageKind]

    number: Number
    title: Title = ""
    note: str = Field("", max_length=MAX_NOTE)
    entered_outcomes: list[BookOutcome] = Field([], alias="outcomes", max_length=MAX_OUTCOMES)

    @model_validator(mode="after")
    def _has_different_outcomes(self) -> Self:
        labels = {name_key(outcome.label) for outcome in self.entered_outcomes}
        ids = {name_key(outcome.id) for outcome in self.entered_outcomes}
        count = len(self.entered_outcomes)
        if min(len(labels), len(ids)) < count:
            raise ValueError(_("Two of its outcomes have the same name."))
        if "" in labels and (count > 1 or self.kind == "scenario"):
            raise ValueError(_("One of its outcomes has no name."))
        return self

    @property
    def outcomes(self) -> list[BookOutcome]:
        raise NotImplementedError

    def outcome_with_id(self, outcome_id: str) -> BookOutcome | None:
        found = (one for one in self.outcomes if name_key(one.id) == name_key(outcome_id))
        return next(found, None)

    def outcome_called(self, label: str) -> BookOutcome | None:
        called = (one for one in self.outcomes if name_key(one.label) == name_key(label))
        return next(called, None) or self.outcome_with_id(label)

    def mentions(self) -> Iterator[Mention]:
        return mentions_in(self.parts())

    def parts(self) -> Iterator[BookLine | Test]:
        """Yields every line and test that it holds."""
        for outcome in self.entered_outcomes:
            yield from outcome.needs.tests if outcome.needs else []
            yield from parts_of(outcome.lines or [])


class BookScenario(BookPassage):
    kind: ClassVar[PassageKind] = "scenario"

    unlocked: bool = False  # from the start of a campaign that takes this book in
    needs: Condition | None = None
    start: Lines = []

    @property
    def outcomes(self) -> list[BookOutcome]:
        return self.entered_outcomes or [
            BookOutcome(label=_("Won"), id="Won"),
            BookOutcome(label=_("Lost"), id="Lost", stays_open=True),
        ]

    def parts(self) -> Iterator[BookLine | Test]:
        yield from self.needs.tests if self.needs else []
        yield from parts_of(self.start)
        yield from super().parts()


class BookSection(BookPassage):
    kind: ClassVar[PassageKind] = "section"

    due: Condition | None = None
    question: Title = ""

    @property
    def outcomes(self) -> list[BookOutcome]:
        return self.entered_outcomes or [BookOutcome()]

    def parts(self) -> Iterator[BookLine | Test]:
        yield from self.due.tests if self.due else []
        yield from super().parts()


class Book(Declaration):
    """A whole book, or the part that one move or page needs. What it lacks is not yet known."""

    scenario_word: Label = ""  # such as Quest
    section_word: Label = ""
    after_scenario: Lines = []
    scenarios: list[BookScenario] = Field([], max_length=MAX_PASSAGES, fail_fast=True)
    sections: list[BookSection] = Field([], max_length=MAX_PASSAGES, fail_fast=True)

    @model_validator(mode="after")
    def _has_each_number_once(self) -> Self:
        if len(self.scenarios) + len(self.sections) > MAX_PASSAGES:
            problem = ngettext(
                "A book holds %(limit)s scenario or section at most.",
                "A book holds %(limit)s scenarios and sections at most.",
                MAX_PASSAGES,
            )
            raise ValueError(problem % {"limit": MAX_PASSAGES})
        for passage in self.passages:
            if self.passage(passage.kind, passage.number) is not passage:
                problem = _("Two scenarios have the number %(number)s.")
                if passage.kind == "section":
                    problem = _("Two sections have the number %(number)s.")
                raise ValueError(problem % {"number": passage.number})
        return self

    @cached_property
    def _scenarios(self) -> dict[str, BookScenario]:
        return {name_key(scenario.number): scenario for scenario in self.scenarios}

    @cached_property
    def _sections(self) -> dict[str, BookSection]:
        return {name_key(section.number): section for section in self.sections}

    @property
    def passages(self) -> list[BookPassage]:
        return [*self.scenarios, *self.sections]

    @property
    def is_blank(self) -> bool:
        return not (self.passages or self.after_scenario or self.scenario_word or self.section_word)

    def mentions(self) -> Iterator[Mention]:
        yield from mentions_in(parts_of(self.after_scenario))
        for passage in self.passages:
            yield from passage.mentions()

    def scenario(self, number: str) -> BookScenario:
        return self._scenarios.get(name_key(number)) or BookScenario.model_construct(number=number)

    def section(self, number: str) -> BookSection:
        return self._sections.get(name_key(number)) or BookSection.model_construct(number=number)

    def passage(self, kind: PassageKind, number: str) -> BookPassage:
        return self.scenario(number) if kind == "scenario" else self.section(number)

    def spelled(self, kind: PassageKind, number: str) -> str:
        """Returns a number with the capitals that the book gives it."""
        return self.passage(kind, number).number


PASSAGES: dict[str, type[BookScenario | BookSection]] = {
    "scenario": BookScenario,
    "section": BookSection,
}
NO_BOOK = Book.model_construct()
