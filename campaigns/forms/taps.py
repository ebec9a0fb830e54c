"""What a tap sends, beside a move's answers."""

from django import forms
from django.http import QueryDict

from campaigns.forms.text import TextForm
from scripts_engine import Move

MAX_KEY = 300
MARK_ANSWERS = ("by", "to", "add", "remove", "name")


class TapForm(TextForm):
    tap = forms.RegexField(
        r"^[A-Za-z0-9-]{1,64}\Z",
        required=False,
        strip=True,
        error_messages={"invalid": "A tap's id is up to 64 letters, digits and dashes."},
    )


class TickForm(TextForm):
    line = forms.CharField(max_length=MAX_KEY, error_messages={"required": "Say what was done."})
    done = forms.ChoiceField(choices=[("yes", "yes"), ("no", "no")], required=False)


class MarkForm(TextForm):
    """The engine judges the answers, as it does a move's."""

    key = forms.CharField(max_length=MAX_KEY, error_messages={"required": "Say what to mark."})

    def __init__(self, sent: QueryDict) -> None:
        super().__init__(sent)
        self.sent = sent

    @property
    def seen(self) -> str | None:
        return self.sent.get("seen")

    def mark(self) -> Move:
        answers = {name: typed for name, typed in self.sent.lists() if name in MARK_ANSWERS}
        return Move(self.accepted()["key"], answers)
