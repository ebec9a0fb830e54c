"""A line or a test as a form: a sentence in which each part that can change is a slot."""

import re
from typing import Any, ClassVar

from django.utils.functional import Promise
from django.utils.translation import gettext as _

from campaigns.forms.builder.slots import SentenceSlot, SlotChoice
from scripts_engine.book import MAX_NUMBER_LENGTH, BookLine, BookReader, Test
from scripts_engine.facts import FieldDefinition, OwnList, PassageKind, definitions

StoredPart = dict[str, Any]
Values = dict[str, str]  # by their slots' names

PLACEHOLDER = re.compile(r"%\((\w+)\)s")
LISTS = ("list", "checklist", "deck")
SINGLE_VALUES = ("tick", "choice", "text")
MAX_SUGGESTED_ITEMS = 12


class SentenceForm:
    """One kind of line or test. A new kind is one subclass, named in `LINES` or `TESTS`."""

    name: ClassVar[str]
    title: ClassVar[str | Promise]
    icon: ClassVar[str]
    field_kinds: ClassVar[tuple[str, ...]] = ()  # what its `field` slot takes
    defaults: ClassVar[Values] = {}
    suggests_a_field: ClassVar[bool] = True  # its `field` slot may start filled in

    def __init__(self, reader: BookReader, values: Values) -> None:
        self.reader = reader
        self.all_fields = {
            name.removeprefix("_"): field for name, field in definitions(reader.scope.state).items()
        }
        self.fields = {key: each for key, each in self.all_fields.items() if self.takes(each)}
        self.values = self.defaults | values
        if self.values.get("field") not in self.fields:
            self.values.pop("field", None)
        if self.suggests_a_field and "field" not in values and (likely := self.likely_field()):
            self.values["field"] = likely

    def sentence(self) -> str:
        """Returns the sentence, with a placeholder for each slot that it now needs."""
        raise NotImplementedError

    def slots(self) -> dict[str, SentenceSlot]:
        """Returns every slot, in the order in which they are asked for."""
        raise NotImplementedError

    def as_json(self) -> StoredPart:
        """Returns what was built, as a game file has it."""
        raise NotImplementedError

    def stored_parts(self) -> list[StoredPart]:
        """Returns all that was built, which for most kinds is one line or test."""
        return [self.as_json()]

    @classmethod
    def values_of(cls, part: BookLine | Test) -> Values | None:
        """Returns the values that would build a line or a test, if it is of this kind."""
        raise NotImplementedError

    def takes(self, field: FieldDefinition) -> bool:
        return field.kind in self.field_kinds

    def likely_field(self) -> str:
        """Returns the id of the field to suggest, or "" if there is no obvious one."""
        return next(iter(self.fields)) if len(self.fields) == 1 else ""

    def words(self, slot: str) -> str:
        """Returns what a slot shows in the sentence."""
        value = self.values.get(slot, "…")
        return self.slots()[slot].labels.get(value, value)

    def needed_slots(self) -> list[str]:
        named = PLACEHOLDER.findall(self.sentence())
        return [name for name in self.slots() if name in named]

    def next_slot(self) -> str:
        """Returns the first slot that is empty, or "" once the sentence is whole."""
        return next((name for name in self.needed_slots() if name not in self.values), "")

    def fill(self, slot: str, value: str) -> None:
        if slot == "field" and value != self.values.get("field"):
            self.values.pop("word", None)  # it was one of the other field's
        if slot == "number" and value != self.values.get("number"):
            self.values.pop("outcome", None)
        self.values[slot] = value

    # What several kinds share.

    @property
    def field(self) -> FieldDefinition | None:
        return self.fields.get(self.values.get("field", ""))

    @property
    def is_per_seat(self) -> bool:
        return bool(self.field and self.field.per_seat)

    def about_field(self, sentence: str) -> str:
        """Returns a sentence in which a character's field also says whose it is."""
        if not self.is_per_seat:
            return sentence
        return sentence.replace("%(field)s", _("%(who)s %(field)s"))

    def field_json(self, key: str) -> StoredPart:
        who = {"who": self.values["who"]} if self.is_per_seat else {}
        return {key: self.values["field"], **who}

    def field_slot(self, question: str) -> SentenceSlot:
        offered = [
            SlotChoice(key, field.label, _("Each character") if field.per_seat else "")
            for key, field in self.fields.items()
        ]
        return SentenceSlot(question, offered, makes=self.field_kinds)

    def counter_slot(self) -> SentenceSlot:
        return self.field_slot(_("Which counter?"))

    def list_slot(self) -> SentenceSlot:
        return self.field_slot(_("Which list or deck?"))

    def number_slot(self) -> SentenceSlot:
        return SentenceSlot(_("What is its number?"), takes="text", longest=MAX_NUMBER_LENGTH)

    def count_slot(self) -> SentenceSlot:
        counts = SlotChoice.from_values(range(1, 11))
        return SentenceSlot(_("How many?"), numbers=counts, takes="number", lowest=1)

    def item_slot(self) -> SentenceSlot:
        """Returns the slot for an item's name, which suggests the list's latest items."""
        names: dict[str, None] = {}
        if self.field:
            fact = self.reader.field(self.values["field"], OwnList)
            for key in self.reader.keys(self.values["field"]):
                items = fact.present_items(self.reader.scope, key)
                names |= dict.fromkeys(str(item.name) for item in items)
        latest = list(names)[-MAX_SUGGESTED_ITEMS:]
        return SentenceSlot(_("Which item?"), SlotChoice.from_values(latest), takes="text")

    def state_slot(self) -> SentenceSlot:
        """Returns the slot for an item's state. A counted list has none to choose from."""
        labels = {}
        if self.field and not self.field.is_counted:
            fact = self.reader.field(self.values["field"], OwnList)
            labels = {state: fact.state_words(self.reader.scope, state) for state in fact.states}
        return SentenceSlot(_("How is the item marked?"), SlotChoice.from_labels(labels))

    def word_slot(self) -> SentenceSlot:
        """Returns the slot for what a tick, a choice or a text holds."""
        question = _("Which value?")
        if self.field and self.field.kind == "tick":
            return SentenceSlot(
                question, SlotChoice.from_labels({"yes": _("ticked"), "no": _("not ticked")})
            )
        if self.field and self.field.kind == "choice":
            return SentenceSlot(question, SlotChoice.from_values(self.field.options))
        return SentenceSlot(question, [SlotChoice("", _("empty"))], takes="text")

    def word_json(self) -> bool | str:
        word = self.values["word"]
        return word == "yes" if self.field and self.field.kind == "tick" else word

    @staticmethod
    def word_value(held: bool | tuple[str, ...]) -> str:
        """Returns the `word` slot's value for what a line or a test holds."""
        if isinstance(held, bool):
            return "yes" if held else "no"
        return held[0]

    def passage_word(self, kind: PassageKind) -> str:
        """Returns the words for a passage whose number is a slot, in the game's own terms."""
        book = self.reader.book
        if word := book.scenario_word if kind == "scenario" else book.section_word:
            return word.replace("%(", "% (") + " %(number)s"
        return _("scenario %(number)s") if kind == "scenario" else _("section %(number)s")
