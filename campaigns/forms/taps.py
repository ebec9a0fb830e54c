"""What a tap sends, beside a move's answers."""

from collections.abc import Mapping
from typing import Self

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.forms.text import TextForm
from scripts_engine import Move, Refused, tidy

MAX_KEY = 300
MAX_COUNT = 999_999_999
TAP_ID = r"^[A-Za-z0-9-]{1,64}\Z"
MARK_ANSWERS = (
    "by",
    "to",
    "add",
    "first",
    "last",
    "remove",
    "name",
    "fighter",
    "note",
    "give",
    "count",
    "up",
    "down",
    "sort",
)
PAD_VERBS = {"take": ("by", "-"), "add": ("by", "+"), "set": ("to", "")}


class TapForm(TextForm):
    tap = forms.RegexField(
        TAP_ID,
        required=False,
        strip=True,
        error_messages={
            "invalid": gettext_lazy("A tap’s id is up to 64 letters, digits and dashes.")
        },
    )


class TapHeaders(forms.Form):
    """The `Loremark-*` headers of a tap from the outbox. One that is left out is not checked."""

    tap = forms.RegexField(TAP_ID)
    history = forms.CharField(required=False)
    author = forms.CharField(required=False)
    pack_ups = forms.IntegerField(required=False)
    waited = forms.IntegerField(required=False)  # in seconds

    @classmethod
    def of(cls, headers: Mapping[str, str]) -> Self:
        return cls({name: headers.get(f"Loremark_{name}") for name in cls.base_fields})


class UndoForm(TextForm):
    head = forms.IntegerField(required=False)  # the entry to take back


class TickForm(TextForm):
    line = forms.CharField(
        max_length=MAX_KEY,
        error_messages={"required": gettext_lazy("Choose an item on the to-do list.")},
    )
    done = forms.ChoiceField(choices=[("yes", "yes"), ("no", "no")], required=False)


class HeardForm(TextForm):
    """How far the table has read aloud."""

    entry = forms.IntegerField(min_value=1, max_value=MAX_COUNT)
    passages = forms.IntegerField(min_value=1, max_value=MAX_COUNT)


class MarkForm(TextForm):
    """A direct edit of one fact. The engine validates the answers, as it does a move's."""

    key = forms.CharField(
        max_length=MAX_KEY, error_messages={"required": gettext_lazy("Choose the value to change.")}
    )

    def __init__(self, sent: QueryDict) -> None:
        super().__init__(sent)
        self.sent = sent

    @property
    def seen(self) -> str | None:
        return self.sent.get("seen")

    def mark(self) -> Move:
        answers = {name: typed for name, typed in self.sent.lists() if name in MARK_ANSWERS}
        if "number" in self.data:
            answers |= self._from_the_pad()
        return Move(self.accepted()["key"], answers)

    def _from_the_pad(self) -> dict[str, list[str]]:
        """Returns the number pad's `number` as a mark's answer.

        A plain form cannot rename its field by the button pressed, so the pad also sends `how`.
        """
        if self.data.get("how") not in PAD_VERBS:
            raise Refused(_("Choose what to do with the number: Subtract, Set to or Add."))
        answer, sign = PAD_VERBS[self.data["how"]]
        number = tidy(self.data["number"][:MAX_KEY])
        # The verb gives the direction, so "Take -3" takes 3.
        return {answer: [sign + number.lstrip("+-−") if sign else number]}
