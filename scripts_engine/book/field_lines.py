"""The lines that change a group's own fields."""

from collections.abc import Iterator
from typing import ClassVar, Literal, Self

from pydantic import Field, StrictBool, StrictInt, field_validator, model_validator

from scripts_engine.book.conditions import word_for
from scripts_engine.book.line import BookLine
from scripts_engine.book.reader import BookReader, BrokenLine, Mention
from scripts_engine.book.run import BookRun
from scripts_engine.book.typed import FieldId, Spellings
from scripts_engine.expressions import WholeNumber, escape_bold
from scripts_engine.facts import FIELD_ID, NO_END, DeclaredFact, OwnList, TickValue, Track
from scripts_engine.language import _
from scripts_engine.spelling import numeral
from scripts_engine.state import Key


class FieldLine(BookLine):
    field: FieldId
    who: Literal["each", "one"] = "each"  # of the characters, for a field that each has

    def whose(self, reader: BookReader) -> Literal["shared", "each", "one"]:
        return self.who if reader.field(self.field, DeclaredFact).per else "shared"

    def target(self, reader: BookReader) -> str:
        """Returns the field's name, with whose it is."""
        names = {
            "shared": "**%(field)s**",
            "each": _("each character’s **%(field)s**"),
            "one": _("one character’s **%(field)s**"),
        }
        return names[self.whose(reader)] % {"field": reader.label(self.field)}

    def keys(self, run: BookRun) -> list[Key]:
        keys = run.reader.keys(self.field)
        if self.whose(run.reader) != "one":
            return keys
        question = _("%(line)s Which character?") % {"line": self.sentence(run.reader)}
        seat = run.ask_who(run.answer_name("who", self.field), question)
        return [key for key in keys if key.owner == seat]

    def apply(self, run: BookRun) -> None:
        keys = self.keys(run)
        for key in keys:
            self.change(run, key)
        picked = ""
        if keys and self.whose(run.reader) == "one":
            picked = _("You picked %(name)s.") % {"name": run.words(keys[0].owner)}
        run.say(self.sentence(run.reader), picked)

    def change(self, run: BookRun, key: Key) -> None:
        raise NotImplementedError

    def mentions(self) -> Iterator[Mention]:
        yield Mention("field", self.field)


class CounterLine(FieldLine):
    """Changes a counter by a number, or by another counter's. With `ask`, that is a suggestion."""

    icon: ClassVar[str] = "coins"

    amount: WholeNumber | FieldId | None = Field(None, alias="by")
    ask: bool = False

    @model_validator(mode="after")
    def _has_an_amount(self) -> Self:
        if self.amount is None and not self.ask:
            raise ValueError(_("A line for a counter needs a number, a counter or ask."))
        return self

    @field_validator("amount")
    @classmethod
    def _is_a_number_or_an_id(cls, amount: int | str | None) -> int | str | None:
        if isinstance(amount, str) and not FIELD_ID.fullmatch(amount):
            problem = _("“%(text)s” is neither a whole number nor the id of a counter.")
            raise ValueError(problem % {"text": escape_bold(amount)})
        return amount

    def result(self, before: int, amount: int) -> int:
        raise NotImplementedError

    def question(self, reader: BookReader) -> str:
        raise NotImplementedError

    def parts(self, reader: BookReader) -> dict[str, str]:
        """Returns the placeholders of its sentence."""
        reader.field(self.field, Track)
        if isinstance(self.amount, str):
            reader.field(self.amount, Track)
        if self.ask:
            amount = _("a number that you enter")
        elif isinstance(self.amount, str):
            amount = _("the number in **%(field)s**") % {"field": reader.label(self.amount)}
        else:
            amount = f"**{numeral(self.written_number)}**"
        return {"counter": self.target(reader), "amount": amount}

    @property
    def written_number(self) -> int:
        return self.amount if isinstance(self.amount, int) else 0

    def apply(self, run: BookRun) -> None:
        counter = run.reader.field(self.field, Track)
        keys = self.keys(run)
        name = run.answer_name("amount", self.field) if self.ask else ""
        changes = []
        for key in keys:
            amount = self._amount_for(run, key.owner, name)
            if amount is None:
                continue
            before = counter.value(run, key) or 0
            run.write_all(counter.assigned(run, key, None, self.result(before, amount)))
            subject = run.words(key.owner) if key.owner else escape_bold(counter.label)
            changes.append(_change_in_words(subject, before, counter.value(run, key) or 0))
        run.say(self.sentence(run.reader), " ".join(changes))

    def _amount_for(self, run: BookRun, seat: str, answer_name: str) -> int | None:
        amount = self.amount
        if isinstance(amount, str):
            amount = max(-NO_END, min(NO_END, run.reader.number(amount, seat)))
        if not self.ask:
            return amount
        return run.ask_number(answer_name, self.question(run.reader), seat, amount)

    def mentions(self) -> Iterator[Mention]:
        yield from super().mentions()
        if isinstance(self.amount, str):
            yield Mention("field", self.amount)


def _change_in_words(subject: str, before: int, after: int) -> str:
    parts = {"name": subject, "before": numeral(before), "after": numeral(after)}
    if before == after:
        return _("%(name)s stays at %(after)s.") % parts
    return _("%(name)s goes from %(before)s to %(after)s.") % parts


class AddToCounter(CounterLine):
    field: FieldId = Field(alias="add")

    @property
    def written_number(self) -> int:
        return abs(super().written_number)

    def result(self, before: int, amount: int) -> int:
        return before + amount

    def sentence(self, reader: BookReader) -> str:
        if super().written_number < 0 and not self.ask:
            return _("Subtract %(amount)s from %(counter)s.") % self.parts(reader)
        return _("Add %(amount)s to %(counter)s.") % self.parts(reader)

    def question(self, reader: BookReader) -> str:
        return _("How much is added to %(counter)s?") % self.parts(reader)


class SubtractFromCounter(CounterLine):
    field: FieldId = Field(alias="subtract")

    def result(self, before: int, amount: int) -> int:
        return before - amount

    def sentence(self, reader: BookReader) -> str:
        return _("Subtract %(amount)s from %(counter)s.") % self.parts(reader)

    def question(self, reader: BookReader) -> str:
        return _("How much is subtracted from %(counter)s?") % self.parts(reader)


class SetCounter(CounterLine):
    field: FieldId = Field(alias="set")
    amount: StrictInt | None = Field(None, alias="to", gt=-NO_END - 1, lt=NO_END + 1)

    def result(self, before: int, amount: int) -> int:
        return amount

    def sentence(self, reader: BookReader) -> str:
        return _("Set %(counter)s to %(amount)s.") % self.parts(reader)

    def question(self, reader: BookReader) -> str:
        return _("What is %(counter)s set to?") % self.parts(reader)


class CopyCounter(SetCounter):
    amount: FieldId = Field(alias="from")  # type: ignore[assignment]


class ChangeValue(FieldLine):
    """Sets a tick, a choice or a text."""

    icon: ClassVar[str] = "tick"

    field: FieldId = Field(alias="set")
    to: StrictBool | Spellings

    def sentence(self, reader: BookReader) -> str:
        parts = {"field": self.target(reader)}
        if isinstance(self.to, bool):
            reader.field(self.field, TickValue)
            return (_("Tick %(field)s.") if self.to else _("Untick %(field)s.")) % parts
        parts["word"] = escape_bold(word_for(reader, self.field, self.to))
        if not parts["word"]:
            return _("Clear %(field)s.") % parts
        return _("Set %(field)s to **“%(word)s”**.") % parts

    def change(self, run: BookRun, key: Key) -> None:
        to = self.to if isinstance(self.to, bool) else word_for(run.reader, self.field, self.to)
        run.write(str(key), to)


class ItemLine(FieldLine):
    icon: ClassVar[str] = "list"

    item: Spellings

    def parts(self, reader: BookReader) -> dict[str, str]:
        """Returns the placeholders of its sentence."""
        reader.field(self.field, OwnList)
        if not self.item[0]:
            raise BrokenLine(_("This line names no item."))
        return {"item": escape_bold(self.item[0]), "list": self.target(reader)}

    def mentions(self) -> Iterator[Mention]:
        yield Mention("field", self.field, self.item[0])


class AddItem(ItemLine):
    field: FieldId = Field(alias="add")
    count: int = Field(1, alias="by", ge=1, le=NO_END)  # for a counted list

    def sentence(self, reader: BookReader) -> str:
        parts = self.parts(reader)
        if self.count > 1 and reader.field(self.field, OwnList).counted:
            return _("Add **%(count)s × “%(item)s”** to %(list)s.") % {**parts, "count": self.count}
        return _("Add **“%(item)s”** to %(list)s.") % parts

    def change(self, run: BookRun, key: Key) -> None:
        fact = run.reader.field(self.field, OwnList)
        same = run.reader.items_called(key, self.item)
        item = fact.to_add_to(same) or fact.new_item(run, key, self.item[0], run.new_id)
        run.write_all(fact.with_more(item, self.count))


class RemoveItem(ItemLine):
    field: FieldId = Field(alias="remove")
    count: int = Field(1, alias="by", ge=1, le=NO_END)  # for a counted list

    def sentence(self, reader: BookReader) -> str:
        parts = self.parts(reader)
        if self.count > 1 and reader.field(self.field, OwnList).counted:
            sentence = _("Remove **%(count)s × “%(item)s”** from %(list)s.")
            return sentence % {**parts, "count": self.count}
        return _("Remove **“%(item)s”** from %(list)s.") % parts

    def change(self, run: BookRun, key: Key) -> None:
        fact = run.reader.field(self.field, OwnList)
        there = [item for item in run.reader.items_called(key, self.item) if fact.copies(item)]
        if there:
            run.write_all(fact.with_fewer(there[0], self.count))


class SetItem(ItemLine):
    """Sets an item's state, and first adds it if the list lacks it."""

    field: FieldId = Field(alias="set")
    to: Spellings

    def sentence(self, reader: BookReader) -> str:
        parts = self.parts(reader)
        state = reader.state(self.field, self.to)
        parts["state"] = reader.field(self.field, OwnList).state_words(reader.scope, state)
        return _("Mark **“%(item)s”** as “%(state)s” in %(list)s.") % parts

    def change(self, run: BookRun, key: Key) -> None:
        fact = run.reader.field(self.field, OwnList)
        same = run.reader.items_called(key, self.item)
        item = same[0] if same else fact.new_item(run, key, self.item[0], run.new_id)
        run.write(str(item.key), item.holding(run.reader.state(self.field, self.to)))
