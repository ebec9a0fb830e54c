"""The form for each kind of test that a condition can hold."""

from typing import ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.forms.builder.sentence import LISTS, SINGLE_VALUES, SentenceForm, StoredPart, Values
from campaigns.forms.builder.slots import COMMON_TOTALS, SentenceSlot, SlotChoice
from scripts_engine.book import (
    BookLine,
    CounterTest,
    FieldTest,
    ItemTest,
    PassageTest,
    Test,
    ValueTest,
)
from scripts_engine.facts import NO_END, PassageKind

NOT = "not-"  # begins the value of a verb that is negated


def _who_slot(*, has_total: bool) -> SentenceSlot:
    labels = {"any": _("at least one character’s"), "every": _("every character’s")}
    if has_total:
        labels["total"] = _("the characters’ total")
    return SentenceSlot(_("Which characters does it test?"), SlotChoice.from_labels(labels))


def _verb_slot(verbs: dict[str, str]) -> SentenceSlot:
    return SentenceSlot(_("What must be true?"), SlotChoice.from_labels(verbs))


def _verb(test: Test, verb: str) -> str:
    return NOT + verb if test.negated else verb


class FieldTestForm(SentenceForm):
    """The form for a test of a field.

    The book negates a whole test, where this sentence negates it for each character.
    So "every character's Gold is less than 3" is stored as "not any character's is at least 3".
    """

    @staticmethod
    def _who(who: str, *, is_negated: bool) -> str:
        return {"any": "every", "every": "any"}.get(who, who) if is_negated else who

    def test_json(self) -> StoredPart:
        is_negated = self.values["verb"].startswith(NOT)
        test: StoredPart = self.field_json("field") | {"not": is_negated}
        if "who" in test:
            test["who"] = self._who(test["who"], is_negated=is_negated)
        return test

    @classmethod
    def test_values(cls, test: FieldTest, verb: str) -> Values:
        who = cls._who(test.who, is_negated=test.negated)
        return {"field": test.field, "who": who, "verb": _verb(test, verb)}


class CounterTestForm(FieldTestForm):
    name, title, icon = "counter", gettext_lazy("A counter"), "coins"
    field_kinds = ("counter",)
    suggests_a_field = False  # the picker offers each counter by name, so this is for a new one
    defaults: ClassVar[Values] = {"verb": "at_least", "who": "any"}

    def sentence(self) -> str:
        return self.about_field(_("%(field)s %(verb)s %(amount)s"))

    def slots(self) -> dict[str, SentenceSlot]:
        verbs = {
            "at_least": _("is at least"),
            "not-at_least": _("is less than"),
            "not-at_most": _("is more than"),
            "at_most": _("is at most"),
            "exactly": _("is exactly"),
            "not-exactly": _("is not"),
        }
        numbers = SlotChoice.from_values(COMMON_TOTALS)
        return {
            "field": self.counter_slot(),
            "who": _who_slot(has_total=True),
            "verb": _verb_slot(verbs),
            "amount": SentenceSlot(
                _("Which number?"), numbers=numbers, takes="number", lowest=-NO_END
            ),
        }

    def as_json(self) -> StoredPart:
        comparison = self.values["verb"].removeprefix(NOT)
        return self.test_json() | {comparison: int(self.values["amount"])}

    @classmethod
    def values_of(cls, part: BookLine | Test) -> Values | None:
        if not isinstance(part, CounterTest):
            return None
        limits = part.model_dump(include={"at_least", "at_most", "exactly"}, exclude_none=True)
        [(comparison, amount)] = limits.items()
        return cls.test_values(part, comparison) | {"amount": str(amount)}


class ItemTestForm(FieldTestForm):
    name, title, icon = "item", gettext_lazy("An item on a list"), "list"
    field_kinds = LISTS
    defaults: ClassVar[Values] = {"verb": "in", "who": "any"}

    def sentence(self) -> str:
        sentences = {
            "in": _("%(item)s %(verb)s %(field)s"),
            "count": _("%(item)s in %(field)s %(verb)s %(count)s"),
            "state": _("%(item)s in %(field)s %(verb)s %(word)s"),
        }
        return self.about_field(sentences[self.values["verb"].removeprefix(NOT)])

    def slots(self) -> dict[str, SentenceSlot]:
        verbs = {"in": _("is in"), "not-in": _("is not in")}
        verbs |= {"count": _("numbers at least"), "not-count": _("numbers fewer than")}
        state_slot = self.state_slot()
        if state_slot.choices:
            verbs |= {"state": _("is marked"), "not-state": _("is not marked")}
        return {
            "field": self.list_slot(),
            "who": _who_slot(has_total=True),
            "verb": _verb_slot(verbs),
            "item": self.item_slot(),
            "count": self.count_slot(),
            "word": state_slot,
        }

    def as_json(self) -> StoredPart:
        test = self.test_json() | {"has": self.values["item"]}
        if "count" in self.needed_slots():
            test["at_least"] = int(self.values["count"])
        if "word" in self.needed_slots():
            test["state"] = self.values["word"]
        return test

    @classmethod
    def values_of(cls, part: BookLine | Test) -> Values | None:
        if not isinstance(part, ItemTest):
            return None
        item = {"item": part.has[0]}
        if part.state:
            return cls.test_values(part, "state") | item | {"word": part.state[0]}
        if part.at_least > 1:
            return cls.test_values(part, "count") | item | {"count": str(part.at_least)}
        return cls.test_values(part, "in") | item


class ValueTestForm(FieldTestForm):
    name, title, icon = "value", gettext_lazy("A tick, choice or text"), "tick"
    field_kinds = SINGLE_VALUES
    defaults: ClassVar[Values] = {"verb": "is", "who": "any"}

    def sentence(self) -> str:
        return self.about_field(_("%(field)s %(verb)s %(word)s"))

    def slots(self) -> dict[str, SentenceSlot]:
        return {
            "field": self.field_slot(_("Which field?")),
            "who": _who_slot(has_total=False),
            "verb": _verb_slot({"is": _("is"), "not-is": _("is not")}),
            "word": self.word_slot(),
        }

    def as_json(self) -> StoredPart:
        return self.test_json() | {"is": self.word_json()}

    @classmethod
    def values_of(cls, part: BookLine | Test) -> Values | None:
        if not isinstance(part, ValueTest):
            return None
        return cls.test_values(part, "is") | {"word": cls.word_value(part.value)}


class ScenarioTestForm(SentenceForm):
    name, title, icon = "scenario", gettext_lazy("A scenario"), "flag"
    kind: ClassVar[PassageKind] = "scenario"

    def sentence(self) -> str:
        sentence = _("%(passage)s %(verb)s")
        if self.values.get("verb", "").endswith("had"):
            sentence = _("%(passage)s %(verb)s %(outcome)s")
        return sentence.replace("%(passage)s", self.passage_word(self.kind))

    def verbs(self) -> dict[str, str]:
        return {"done": _("is done"), "not-done": _("is not done")}

    def slots(self) -> dict[str, SentenceSlot]:
        passage = self.reader.book.passage(self.kind, self.values.get("number", ""))
        outcomes = [SlotChoice(each.id, each.label) for each in passage.outcomes if each.label]
        had = {"had": _("has had the outcome"), "not-had": _("has not had the outcome")}
        return {
            "number": self.number_slot(),
            "verb": _verb_slot(self.verbs() | had),
            "outcome": SentenceSlot(_("Which outcome?"), outcomes, takes="text"),
        }

    def as_json(self) -> StoredPart:
        number = self.values["number"]
        test = {self.kind: number, "not": self.values["verb"].startswith(NOT)}
        if "outcome" not in self.needed_slots():
            return {**test, "is": "done"}
        passage, named = self.reader.book.passage(self.kind, number), self.values["outcome"]
        outcome = passage.outcome_with_id(named) or passage.outcome_called(named)
        return {**test, "had": outcome.id if outcome else named}

    @classmethod
    def values_of(cls, part: BookLine | Test) -> Values | None:
        if not isinstance(part, PassageTest) or part.kind != cls.kind:
            return None
        if part.had:
            return {"number": part.number, "verb": _verb(part, "had"), "outcome": part.had}
        return {"number": part.number, "verb": _verb(part, "done")}


class SectionTestForm(ScenarioTestForm):
    name, title, icon = "section", gettext_lazy("A section"), "book"
    kind = "section"

    def verbs(self) -> dict[str, str]:
        return {"done": _("has been read"), "not-done": _("has not been read")}


TESTS: tuple[type[SentenceForm], ...] = (
    CounterTestForm,
    ItemTestForm,
    ValueTestForm,
    ScenarioTestForm,
    SectionTestForm,
)
