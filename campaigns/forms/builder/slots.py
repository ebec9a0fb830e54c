"""The parts of a line's sentence that a player fills in, and the choices for each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from scripts_engine import Refused, tidy
from scripts_engine.arguments import MAX_LINE, whole_number
from scripts_engine.facts import NO_END

COMMON_CHANGES = (*range(1, 11), 15, 20, 25, 30, 50)
COMMON_TOTALS = (*range(11), 15, 20, 25, 30)


class SlotChoice(NamedTuple):
    value: str
    label: str
    hint: str = ""

    @classmethod
    def from_labels(cls, labels: dict[str, str]) -> list["SlotChoice"]:
        """Returns a choice for each value and its label."""
        return [cls(value, label) for value, label in labels.items()]

    @classmethod
    def from_values(cls, values: Iterable[str | int]) -> list["SlotChoice"]:
        """Returns a choice for each value, which is also its label."""
        return [cls(str(value), str(value)) for value in values]


@dataclass(frozen=True)
class SentenceSlot:
    """One part of a sentence, which is filled by a tap or by typing."""

    question: str
    choices: Sequence[SlotChoice] = ()
    numbers: Sequence[SlotChoice] = ()
    rare_choices: Sequence[SlotChoice] = ()
    takes: Literal["", "number", "text"] = ""
    lowest: int = 0
    longest: int = MAX_LINE
    makes: Sequence[str] = ()  # the kinds of field that can be made for it
    hint: str = ""

    @property
    def labels(self) -> dict[str, str]:
        offered = (*self.choices, *self.numbers, *self.rare_choices)
        return {choice.value: choice.label for choice in offered}

    def clean_choice(self, value: str) -> str:
        """Returns a tapped value, or raises `Refused` if the slot does not offer it."""
        if value not in self.labels:
            raise Refused(_("That choice is no longer on offer. Choose again."))
        return value

    def clean_text(self, text: str) -> str:
        """Returns a typed value, tidied, or raises `Refused` if the slot cannot hold it."""
        text = tidy(text)
        if self.takes == "number":
            return self._clean_number(text)
        if not (self.takes and 0 < len(text) <= self.longest):
            raise Refused(_("Enter 1 to %(limit)s characters.") % {"limit": self.longest})
        return text

    def _clean_number(self, text: str) -> str:
        try:
            return str(whole_number(text, self.lowest, NO_END))
        except Refused:
            limits = {"low": intcomma(self.lowest), "high": intcomma(NO_END)}
            raise Refused(_("Enter a whole number from %(low)s to %(high)s.") % limits) from None
