"""A book's conditions: all, or any, of a few tests. Each kind of test is one class."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Discriminator, Field, StrictBool, Tag, model_validator

from scripts_engine.book.reader import BookReader, BrokenLine, Mention
from scripts_engine.book.typed import FieldId, Label, Number, Spellings
from scripts_engine.expressions import Declaration, WholeNumber, escape_bold
from scripts_engine.facts import (
    RECORDS,
    DeclaredFact,
    OwnChoice,
    OwnList,
    PassageKind,
    TextValue,
    TickValue,
    Track,
)
from scripts_engine.language import _
from scripts_engine.spelling import listed, name_key, numeral
from scripts_engine.state import Key

MAX_TESTS = 10


class Test(Declaration):
    """One thing that may be true of a state. A broken one may raise `BrokenLine`."""

    __test__ = False  # for pytest

    negated: bool = Field(False, alias="not")

    def holds(self, reader: BookReader) -> bool:
        """Returns whether it passes. A broken test never does, even if it is negated."""
        return not self.problem(reader) and self.is_true(reader) != self.negated

    def problem(self, reader: BookReader) -> str:
        """Returns why it is broken, if it is."""
        try:
            self.clause(reader, is_true=True)
        except BrokenLine as broken:
            return str(broken)
        return ""

    def wanted(self, reader: BookReader) -> str:
        """Returns a clause for what it asks, such as "Gold is at least 10"."""
        return self.clause(reader, is_true=not self.negated)

    def found(self, reader: BookReader) -> str:
        """Returns a clause for how things stand."""
        if self.problem(reader):
            return _("a condition names something that the campaign does not have")
        return self.clause(reader, is_true=self.is_true(reader))

    def is_true(self, reader: BookReader) -> bool:
        """Returns whether the thing that it tests is so, ignoring `negated`."""
        raise NotImplementedError

    def clause(self, reader: BookReader, *, is_true: bool) -> str:
        raise NotImplementedError

    def mentions(self) -> Iterator[Mention]:
        raise NotImplementedError


class FieldTest(Test):
    field: FieldId
    who: Literal["any", "every", "total"] = "any"  # of the characters, for a field that each has

    def is_true(self, reader: BookReader) -> bool:
        results = [self.is_true_of(reader, key) for key in reader.keys(self.field)]
        return all(results) if self.who == "every" else any(results)

    def is_true_of(self, reader: BookReader, key: Key) -> bool:
        raise NotImplementedError

    def subject(self, reader: BookReader, *, is_true: bool) -> str:
        """Returns the field's name. What is not true of any character is untrue of every one."""
        field = {"field": reader.label(self.field)}
        if not reader.field(self.field, DeclaredFact).per:
            return f"**{field['field']}**"
        if self.who == "total":
            return _("the characters’ total **%(field)s**") % field
        if (self.who == "every") == is_true:
            return _("every character’s **%(field)s**") % field
        return _("at least one character’s **%(field)s**") % field

    def mentions(self) -> Iterator[Mention]:
        yield Mention("field", self.field)


class CounterTest(FieldTest):
    at_least: WholeNumber | None = None
    at_most: WholeNumber | None = None
    exactly: WholeNumber | None = None

    @model_validator(mode="after")
    def _has_one_number(self) -> Self:
        if [self.at_least, self.at_most, self.exactly].count(None) != 2:
            raise ValueError(_("A test of a counter needs one of at_least, at_most and exactly."))
        return self

    def is_true(self, reader: BookReader) -> bool:
        if self.who == "total":
            return self.fits(reader.number(self.field))
        return super().is_true(reader)

    def is_true_of(self, reader: BookReader, key: Key) -> bool:
        return self.fits(reader.number(self.field, key.owner))

    def fits(self, number: int) -> bool:
        if self.at_least is not None:
            return number >= self.at_least
        if self.at_most is not None:
            return number <= self.at_most
        return number == self.exactly

    def clause(self, reader: BookReader, *, is_true: bool) -> str:
        reader.field(self.field, Track)
        if self.at_least is not None:
            number = self.at_least
            true = _("%(counter)s is at least %(number)s")
            untrue = _("%(counter)s is less than %(number)s")
        elif self.at_most is not None:
            number = self.at_most
            true = _("%(counter)s is at most %(number)s")
            untrue = _("%(counter)s is more than %(number)s")
        else:
            number = self.exactly or 0
            true = _("%(counter)s is exactly %(number)s")
            untrue = _("%(counter)s is not %(number)s")
        parts = {"counter": self.subject(reader, is_true=is_true), "number": numeral(number)}
        return (true if is_true else untrue) % parts


class ValueTest(FieldTest):
    """A tick is ticked or not, or a choice or a text is some word."""

    value: StrictBool | Spellings = Field(alias="is")
    who: Literal["any", "every"] = "any"

    def is_true_of(self, reader: BookReader, key: Key) -> bool:
        held = reader.field(self.field, DeclaredFact).value(reader.scope, key)
        if isinstance(self.value, bool):
            return bool(held == self.value)
        return name_key(held or "") == name_key(word_for(reader, self.field, self.value))

    def clause(self, reader: BookReader, *, is_true: bool) -> str:
        parts = {"field": self.subject(reader, is_true=is_true)}
        if isinstance(self.value, bool):
            reader.field(self.field, TickValue)
            if is_true == self.value:
                return _("%(field)s is ticked") % parts
            return _("%(field)s is not ticked") % parts
        parts["word"] = escape_bold(word_for(reader, self.field, self.value))
        if is_true:
            return _("%(field)s is “%(word)s”") % parts
        return _("%(field)s is not “%(word)s”") % parts


def word_for(reader: BookReader, field_id: str, spellings: tuple[str, ...]) -> str:
    """Returns a text as it was typed, or the one of a choice's words that is meant."""
    if isinstance(reader.field(field_id, DeclaredFact), TextValue):
        return spellings[0]
    words = reader.field(field_id, OwnChoice).one_of.constant
    return reader.word(spellings, words)


class ItemTest(FieldTest):
    """An item is on a list, perhaps so many times, or in some state."""

    has: Spellings
    at_least: int = Field(1, ge=1)
    state: Spellings | None = None

    def is_true(self, reader: BookReader) -> bool:
        if self.who == "total":
            return sum(self._count(reader, key) for key in reader.keys(self.field)) >= self.at_least
        return super().is_true(reader)

    def is_true_of(self, reader: BookReader, key: Key) -> bool:
        return self._count(reader, key) >= self.at_least

    def _count(self, reader: BookReader, key: Key) -> int:
        items = reader.items_called(key, self.has)
        if self.state:
            return sum(item.value == reader.state(self.field, self.state) for item in items)
        return sum(map(reader.field(self.field, OwnList).copies, items))

    def clause(self, reader: BookReader, *, is_true: bool) -> str:
        fact = reader.field(self.field, OwnList)
        parts = {"item": escape_bold(self.has[0]), "list": self.subject(reader, is_true=is_true)}
        if self.state:
            parts["state"] = fact.state_words(reader.scope, reader.state(self.field, self.state))
            true = _("**“%(item)s”** is marked “%(state)s” in %(list)s")
            untrue = _("**“%(item)s”** is not marked “%(state)s” in %(list)s")
        elif self.at_least > 1:
            parts["number"] = numeral(self.at_least)
            true = _("the number of **“%(item)s”** in %(list)s is at least %(number)s")
            untrue = _("the number of **“%(item)s”** in %(list)s is less than %(number)s")
        else:
            true = _("**“%(item)s”** is in %(list)s")
            untrue = _("**“%(item)s”** is not in %(list)s")
        return (true if is_true else untrue) % parts

    def mentions(self) -> Iterator[Mention]:
        yield Mention("field", self.field, self.has[0])


class PassageTest(Test):
    """A scenario is done or a section has been read, or either has ever `had` some outcome."""

    scenario: Number | None = None
    section: Number | None = None
    state: Literal["done"] | None = Field(None, alias="is")
    had: Label | None = None  # the outcome's id

    @model_validator(mode="after")
    def _asks_one_thing(self) -> Self:
        if bool(self.scenario) == bool(self.section) or bool(self.state) == bool(self.had):
            raise ValueError(_("This test needs one scenario or section, and one of is and had."))
        return self

    @property
    def kind(self) -> PassageKind:
        return "scenario" if self.scenario else "section"

    @property
    def number(self) -> str:
        return self.scenario or self.section or ""

    def is_true(self, reader: BookReader) -> bool:
        record = RECORDS[self.kind].of(reader.scope, self.number)
        return name_key(self.had) in map(name_key, record.outcomes) if self.had else record.is_done

    def clause(self, reader: BookReader, *, is_true: bool) -> str:
        parts = {"passage": reader.name_if_met(self.kind, self.number)}
        if self.had:
            outcome = reader.book.passage(self.kind, self.number).outcome_with_id(self.had)
            parts["outcome"] = escape_bold(outcome.label if outcome else self.had)
            true = _("**%(passage)s** has had the outcome “%(outcome)s”")
            untrue = _("**%(passage)s** has not had the outcome “%(outcome)s”")
        elif self.scenario:
            true, untrue = _("**%(passage)s** is done"), _("**%(passage)s** is not done")
        else:
            true = _("**%(passage)s** has been read")
            untrue = _("**%(passage)s** has not been read")
        return (true if is_true else untrue) % parts

    def mentions(self) -> Iterator[Mention]:
        yield Mention(self.kind, self.number)


def _kind_of_test(raw: object) -> str | None:
    if isinstance(raw, Test):
        return type(raw).__name__
    if not isinstance(raw, dict):
        return None
    if "field" not in raw:
        return "PassageTest"
    if "has" in raw:
        return "ItemTest"
    return "ValueTest" if "is" in raw else "CounterTest"


if TYPE_CHECKING:
    AnyTest = Test
else:
    AnyTest = Annotated[
        Annotated[CounterTest, Tag("CounterTest")]
        | Annotated[ValueTest, Tag("ValueTest")]
        | Annotated[ItemTest, Tag("ItemTest")]
        | Annotated[PassageTest, Tag("PassageTest")],
        Discriminator(_kind_of_test),
    ]


class Condition(Declaration):
    all_of: list[AnyTest] = Field([], alias="all", max_length=MAX_TESTS)
    any_of: list[AnyTest] = Field([], alias="any", max_length=MAX_TESTS)

    @model_validator(mode="after")
    def _has_tests(self) -> Self:
        if bool(self.all_of) == bool(self.any_of):
            raise ValueError(_("A condition needs tests under one of all and any."))
        return self

    @property
    def tests(self) -> list[Test]:
        return self.all_of or self.any_of

    def holds(self, reader: BookReader) -> bool:
        """Returns whether all of its tests pass, or any of them, as it asks."""
        results = [test.holds(reader) for test in self.tests]
        return all(results) if self.all_of else any(results)

    def deciding(self, reader: BookReader) -> list[Test]:
        """Returns the tests that made it hold, or that kept it from holding."""
        result = self.holds(reader)
        return [test for test in self.tests if test.holds(reader) == result]

    def because(self, reader: BookReader) -> str:
        """Returns why it holds or does not, as words to follow "because"."""
        return listed([test.found(reader) for test in self.deciding(reader)])

    def wanted(self, reader: BookReader) -> str:
        """Returns a clause for what it asks. Raises `BrokenLine`."""
        return listed([test.wanted(reader) for test in self.tests], "and" if self.all_of else "or")
