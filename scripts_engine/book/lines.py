"""Every kind of line, and the If that holds others."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, ClassVar, Union

from pydantic import AfterValidator, Discriminator, Field, Tag, TypeAdapter, ValidationError

from scripts_engine.book.conditions import Condition, Test
from scripts_engine.book.field_lines import (
    AddItem,
    AddToCounter,
    ChangeValue,
    CopyCounter,
    RemoveItem,
    SetCounter,
    SetItem,
    SubtractFromCounter,
)
from scripts_engine.book.line import BookLine
from scripts_engine.book.reader import BookReader, Mention
from scripts_engine.book.run import BookRun
from scripts_engine.book.story_lines import AskForDraw, Close, End, MakeDue, Remind, Unlock
from scripts_engine.effects import Reason
from scripts_engine.errors import Refused
from scripts_engine.language import _, ngettext

MAX_BOOK_LINES = 30  # in one list, with those inside an If. A move runs three lists at most.

_BY_KEY: dict[str, type[BookLine]] = {
    "subtract": SubtractFromCounter,
    "remove": RemoveItem,
    "unlock": Unlock,
    "close": Close,
    "read": MakeDue,
    "remind": Remind,
    "draw": AskForDraw,
    "end": End,
}
_SIMPLE = (AddToCounter, AddItem, SetCounter, CopyCounter, ChangeValue, SetItem, *_BY_KEY.values())


def _kind_of_line(raw: object) -> str | None:
    """Returns the name of the class that a line's keys call for."""
    kind: type[BookLine] | None
    match raw:
        case BookLine():
            kind = type(raw)
        case {"if": _}:
            kind = If
        case {"add": _, "item": _}:
            kind = AddItem
        case {"add": _}:
            kind = AddToCounter
        case {"set": _, "item": _}:
            kind = SetItem
        case {"set": _, "from": _}:
            kind = CopyCounter
        case {"set": _, "to": bool() | str() | list()}:
            kind = ChangeValue
        case {"set": _}:
            kind = SetCounter
        case dict():
            kind = next((_BY_KEY[key] for key in raw if key in _BY_KEY), None)
        case _:
            kind = None
    return kind.__name__ if kind else None


def _one_of(*kinds: type[BookLine]) -> object:
    tagged = tuple(Annotated[kind, Tag(kind.__name__)] for kind in kinds)
    return Annotated[Union[tagged], Discriminator(_kind_of_line)]  # noqa: UP007


if TYPE_CHECKING:
    SimpleLine = BookLine
else:
    SimpleLine = _one_of(*_SIMPLE)


class If(BookLine):
    icon: ClassVar[str] = "fork"

    condition: Condition = Field(alias="if")
    then: list[SimpleLine] = Field([], max_length=MAX_BOOK_LINES)
    otherwise: list[SimpleLine] = Field([], alias="else", max_length=MAX_BOOK_LINES)

    def sentence(self, reader: BookReader) -> str:
        return _("If %(condition)s:") % {"condition": self.condition.wanted(reader)}

    def apply(self, run: BookRun) -> None:
        holds = self.condition.holds(run.reader)
        run.branches.append(holds)
        deciding = self.condition.deciding(run.reader)
        _results, tested = run.test(
            lambda *given: [test.is_true(run.reader) for test in deciding], {}
        )
        reason = Reason(self.condition.because(run.reader), tested, untaken=1)
        for line in self.then if holds else self.otherwise:
            run.reasons = [reason]
            run.block([line], {})
        run.reasons = []


def parts_of(lines: Iterable[BookLine]) -> Iterator[BookLine | Test]:
    """Yields these lines, and the tests and lines inside each If."""
    for line in lines:
        yield line
        if isinstance(line, If):
            yield from line.condition.tests
            yield from line.then + line.otherwise


def mentions_in(parts: Iterable[BookLine | Test]) -> Iterator[Mention]:
    for part in parts:
        yield from part.mentions()


def _few_enough(lines: list[BookLine]) -> list[BookLine]:
    if sum(isinstance(part, BookLine) for part in parts_of(lines)) > MAX_BOOK_LINES:
        problem = ngettext(
            "One list can have %(limit)s line at most. Put the rest in a section.",
            "One list can have %(limit)s lines at most. Put the rest in a section.",
            MAX_BOOK_LINES,
        )
        raise ValueError(problem % {"limit": MAX_BOOK_LINES})
    return lines


if TYPE_CHECKING:
    AnyLine = BookLine
else:
    AnyLine = _one_of(*_SIMPLE, If)

Lines = Annotated[list[AnyLine], Field(fail_fast=True), AfterValidator(_few_enough)]

_LINES = TypeAdapter(Lines, config={"defer_build": True})


def read_lines(text: str) -> list[BookLine]:
    """Returns the lines in a JSON list, such as a move's lines for this time only."""
    try:
        return _LINES.validate_json(text)
    except ValidationError:
        raise Refused(_("Those lines cannot be read.")) from None
