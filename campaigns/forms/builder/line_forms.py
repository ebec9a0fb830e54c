"""The form for each kind of line."""

from dataclasses import replace
from typing import ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from campaigns.forms.book_forms import split_numbers
from campaigns.forms.builder.sentence import LISTS, SINGLE_VALUES, SentenceForm, StoredPart, Values
from campaigns.forms.builder.slots import COMMON_CHANGES, COMMON_TOTALS, SentenceSlot, SlotChoice
from scripts_engine.arguments import MAX_LINE
from scripts_engine.book import (
    AddItem,
    AddToCounter,
    AskForDraw,
    BookLine,
    ChangeValue,
    Close,
    CounterLine,
    End,
    MakeDue,
    Remind,
    RemoveItem,
    SetCounter,
    SetItem,
    Test,
    Unlock,
)
from scripts_engine.facts import NO_END, FieldDefinition

WAITS = range(1, 6)


def _who_slot() -> SentenceSlot:
    one = SlotChoice("one", _("one character’s"), _("Loremark will ask you which one."))
    return SentenceSlot(_("Who is the line for?"), [SlotChoice("each", _("each character’s")), one])


class CounterForm(SentenceForm):
    """Its `amount` is a number, `ask`, `from:COUNTER`, or `ask:COUNTER` to suggest that one's."""

    name, title, icon = "counter", gettext_lazy("Change a counter"), "coins"
    field_kinds = ("counter",)
    suggests_a_field = False  # the picker offers each counter by name, so this is for a new one
    defaults: ClassVar[Values] = {"verb": "add", "who": "each"}

    def sentence(self) -> str:
        sentences = {
            "add": _("%(verb)s %(amount)s to %(field)s"),
            "subtract": _("%(verb)s %(amount)s from %(field)s"),
            "set": _("%(verb)s %(field)s to %(amount)s"),
        }
        return self.about_field(sentences[self.values["verb"]])

    def slots(self) -> dict[str, SentenceSlot]:
        verbs = {"add": pgettext("to a number", "Add"), "subtract": _("Subtract"), "set": _("Set")}
        by_counter = {}
        for key, field in self.fields.items():
            by_counter[f"from:{key}"] = _("The number in %(name)s") % {"name": field.label}
            by_counter[f"ask:{key}"] = _("Ask, and suggest %(name)s") % {"name": field.label}
        is_set = self.values["verb"] == "set"
        amount = SentenceSlot(
            _("How much?"),
            [SlotChoice("ask", _("Ask each time"))],
            numbers=SlotChoice.from_values(COMMON_TOTALS if is_set else COMMON_CHANGES),
            rare_choices=SlotChoice.from_labels(by_counter),
            takes="number",
            lowest=-NO_END,
        )
        return {
            "field": self.counter_slot(),
            "verb": SentenceSlot(_("What happens to the counter?"), SlotChoice.from_labels(verbs)),
            "who": _who_slot(),
            "amount": amount,
        }

    def as_json(self) -> StoredPart:
        is_set = self.values["verb"] == "set"
        line = self.field_json(self.values["verb"])
        amount, _colon, counter = self.values["amount"].partition(":")
        if counter:
            line["from" if is_set else "by"] = counter
        elif amount != "ask":
            line["to" if is_set else "by"] = int(amount)
        return line | {"ask": amount == "ask"}

    @classmethod
    def values_of(cls, part: BookLine | Test) -> Values | None:
        if not isinstance(part, CounterLine):
            return None
        verb = "add" if isinstance(part, AddToCounter) else "subtract"
        if isinstance(part, SetCounter):
            verb = "set"
        amount = "ask" if part.ask else str(part.amount)
        if isinstance(part.amount, str):
            amount = f"{'ask' if part.ask else 'from'}:{part.amount}"
        return {"field": part.field, "who": part.who, "verb": verb, "amount": amount}


class PassageLineForm(SentenceForm):
    """A line about a scenario or a section. Several numbers make a line each."""

    def line_for(self, number: str) -> StoredPart:
        """Returns the line for one of the numbers, as a game file has it."""
        raise NotImplementedError

    def numbers_slot(self) -> SentenceSlot:
        hint = _("Put commas between several numbers.")
        return replace(self.number_slot(), longest=MAX_LINE, hint=hint)

    def fill(self, slot: str, value: str) -> None:
        if slot == "number":
            for number in split_numbers(value):
                self.number_slot().clean_text(number)
        super().fill(slot, value)

    def stored_parts(self) -> list[StoredPart]:
        return [self.line_for(number) for number in split_numbers(self.values["number"])]


class UnlockForm(PassageLineForm):
    name, title, icon = "unlock", gettext_lazy("Unlock a scenario"), "unlock"

    def sentence(self) -> str:
        return _("Unlock %(scenario)s") % {"scenario": self.passage_word("scenario")}

    def slots(self) -> dict[str, SentenceSlot]:
        return {"number": self.numbers_slot()}

    def line_for(self, number: str) -> StoredPart:
        return {self.name: number}

    @classmethod
    def values_of(cls, part: BookLine | Test) -> Values | None:
        return {"number": part.unlock} if isinstance(part, Unlock) else None


class CloseForm(UnlockForm):
    name, title, icon = "close", gettext_lazy("Close a scenario"), "barred"

    def sentence(self) -> str:
        return _("Close %(scenario)s") % {"scenario": self.passage_word("scenario")}

    @classmethod
    def values_of(cls, part: BookLine | Test) -> Values | None:
        return {"number": part.close} if isinstance(part, Close) else None


class ReadForm(PassageLineForm):
    name, title, icon = "read", gettext_lazy("Read a section"), "book"
    field_kinds = ("counter",)

    def takes(self, field: FieldDefinition) -> bool:
        return super().takes(field) and not field.per_seat

    def likely_field(self) -> str:
        """Returns the calendar: a counter that goes up after every scenario."""
        lines = self.reader.book.after_scenario
        rising = (line.field for line in lines if isinstance(line, AddToCounter))
        return next((key for key in rising if key in self.fields), "")

    def sentence(self) -> str:
        sentence = _("Read %(section)s when %(field)s has gone up by %(wait)s")
        default_wait = "" if self.field else "now"  # without a counter there is no calendar
        if self.values.get("wait", default_wait) == "now":
            sentence = _("Read %(section)s %(wait)s")
        return sentence.replace("%(section)s", self.passage_word("section"))

    def words(self, slot: str) -> str:
        wait = self.values.get("wait", "")
        return wait if slot == "wait" and wait.isdigit() else super().words(slot)

    def slots(self) -> dict[str, SentenceSlot]:
        waits = [SlotChoice("now", _("Now")), *map(self._wait_choice, WAITS)]
        return {
            "number": self.numbers_slot(),
            "wait": SentenceSlot(_("When do you read it?"), waits, takes="number"),
            "field": self.field_slot(_("Which counter keeps the date?")),
        }

    def _wait_choice(self, wait: int) -> SlotChoice:
        label = _("%(number)s later") % {"number": wait}
        if not self.field:
            return SlotChoice(str(wait), label)
        date = {"name": self.field.label, "date": self.reader.number(self.values["field"]) + wait}
        return SlotChoice(str(wait), label, _("%(name)s %(date)s") % date)

    def line_for(self, number: str) -> StoredPart:
        line = {"read": number}
        if self.values["wait"] == "now":
            return line
        return {**line, "in": int(self.values["wait"]), "of": self.values["field"]}

    @classmethod
    def values_of(cls, part: BookLine | Test) -> Values | None:
        if not isinstance(part, MakeDue):
            return None
        later = {"wait": str(part.wait), "field": part.counter} if part.counter else {}
        return {"number": part.read, "wait": "now", **later}


class ItemForm(SentenceForm):
    name, title, icon = "item", gettext_lazy("Add to a list"), "list"
    field_kinds = LISTS
    defaults: ClassVar[Values] = {"verb": "add", "who": "each", "count": "1"}

    def sentence(self) -> str:
        sentence = _("%(verb)s %(item)s from %(field)s")
        if self.values["verb"] == "add":
            sentence = _("%(verb)s %(item)s to %(field)s")
        if self.field and self.field.is_counted:
            sentence = sentence.replace("%(item)s", _("%(count)s × %(item)s"))
        return self.about_field(sentence)

    def slots(self) -> dict[str, SentenceSlot]:
        verbs = {"add": _("Add"), "remove": _("Remove")}
        return {
            "field": self.list_slot(),
            "verb": SentenceSlot(_("What happens to the item?"), SlotChoice.from_labels(verbs)),
            "who": _who_slot(),
            "count": self.count_slot(),
            "item": self.item_slot(),
        }

    def as_json(self) -> StoredPart:
        count = int(self.values["count"]) if self.field and self.field.is_counted else 1
        return self.field_json(self.values["verb"]) | {"item": self.values["item"], "by": count}

    @classmethod
    def values_of(cls, part: BookLine | Test) -> Values | None:
        if not isinstance(part, AddItem | RemoveItem):
            return None
        verb = "add" if isinstance(part, AddItem) else "remove"
        values = {"field": part.field, "who": part.who, "item": part.item[0]}
        return values | {"verb": verb, "count": str(part.count)}


class ItemStateForm(SentenceForm):
    name, title, icon = "state", gettext_lazy("Mark an item"), "list"
    field_kinds = LISTS
    defaults: ClassVar[Values] = {"who": "each"}

    def takes(self, field: FieldDefinition) -> bool:
        return super().takes(field) and not field.is_counted

    def sentence(self) -> str:
        return self.about_field(_("Mark %(item)s as %(word)s in %(field)s"))

    def slots(self) -> dict[str, SentenceSlot]:
        return {
            "field": self.list_slot(),
            "who": _who_slot(),
            "item": self.item_slot(),
            "word": self.state_slot(),
        }

    def as_json(self) -> StoredPart:
        return self.field_json("set") | {"item": self.values["item"], "to": self.values["word"]}

    @classmethod
    def values_of(cls, part: BookLine | Test) -> Values | None:
        if not isinstance(part, SetItem):
            return None
        return {"field": part.field, "who": part.who, "item": part.item[0], "word": part.to[0]}


class ValueForm(SentenceForm):
    name, title, icon = "value", gettext_lazy("Set a tick, choice or text"), "tick"
    field_kinds = SINGLE_VALUES
    defaults: ClassVar[Values] = {"who": "each"}

    def sentence(self) -> str:
        return self.about_field(_("Set %(field)s to %(word)s"))

    def slots(self) -> dict[str, SentenceSlot]:
        field = self.field_slot(_("Which field?"))
        return {"field": field, "who": _who_slot(), "word": self.word_slot()}

    def as_json(self) -> StoredPart:
        return self.field_json("set") | {"to": self.word_json()}

    @classmethod
    def values_of(cls, part: BookLine | Test) -> Values | None:
        if not isinstance(part, ChangeValue):
            return None
        return {"field": part.field, "who": part.who, "word": cls.word_value(part.to)}


class DrawForm(SentenceForm):
    name, title, icon = "draw", gettext_lazy("Draw a card"), "cards"
    field_kinds = ("deck",)
    suggests_a_field = False  # it is the only slot, so its tap adds the line

    def sentence(self) -> str:
        return _("Draw from %(field)s")

    def slots(self) -> dict[str, SentenceSlot]:
        return {"field": self.field_slot(_("Which deck?"))}

    def as_json(self) -> StoredPart:
        return {"draw": self.values["field"]}

    @classmethod
    def values_of(cls, part: BookLine | Test) -> Values | None:
        return {"field": part.draw} if isinstance(part, AskForDraw) else None


class RemindForm(SentenceForm):
    name, title, icon = "remind", gettext_lazy("Add a reminder"), "hand"

    def sentence(self) -> str:
        return _("Remind us: %(text)s")

    def slots(self) -> dict[str, SentenceSlot]:
        return {"text": SentenceSlot(_("What goes on the to-do list?"), takes="text")}

    def as_json(self) -> StoredPart:
        return {"remind": self.values["text"]}

    @classmethod
    def values_of(cls, part: BookLine | Test) -> Values | None:
        return {"text": part.remind} if isinstance(part, Remind) else None


class EndForm(SentenceForm):
    name, title, icon = "end", gettext_lazy("End the campaign"), "flag"

    def sentence(self) -> str:
        return _("The campaign ends: %(text)s")

    def slots(self) -> dict[str, SentenceSlot]:
        return {"text": SentenceSlot(_("What is this ending called?"), takes="text")}

    def as_json(self) -> StoredPart:
        return {"end": self.values["text"]}

    @classmethod
    def values_of(cls, part: BookLine | Test) -> Values | None:
        return {"text": part.end} if isinstance(part, End) else None


LINES: tuple[type[SentenceForm], ...] = (
    CounterForm,
    UnlockForm,
    CloseForm,
    ReadForm,
    ItemForm,
    DrawForm,
    RemindForm,
    ValueForm,
    ItemStateForm,
    EndForm,
)
