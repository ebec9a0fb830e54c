"""A field of the group's own, as its GM describes it."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from pydantic import ValidationError as NotADefinition

from campaigns.forms.text import Line, Paragraphs, TextForm
from scripts_engine import Refused, as_number, fold
from scripts_engine.facts import MAX_LABEL, MAX_OPTIONS, FieldDefinition, is_range, spelled_out

LONG_TEXT = 20_000
KINDS = ("counter", "tick", "choice", "text", "list", "checklist")
DEFAULT_STATES = ["To do", "Done"]
PARTS = {  # those that each kind has, besides the ones that all have
    "counter": ("start", "low", "high", "style", "events"),
    "choice": ("options",),
    "list": ("items", "counted"),
    "checklist": ("items", "options"),
}
COMMON = ("label", "kind", "per_seat", "lasts", "view")

# A dash before a digit belongs to the words, as in "3: -1 Morale".
_EVENT = re.compile(r"([-+−–]?\d+)(?:\s*[:.=,]|\s*-+(?!\d)|-|\s)\s*(.+)")
# One of a choice's words, in quotes or bare. A phone's keyboard curls the quotes.
_OPTION = re.compile(r' ?(?:"((?:[^"\n]|"")+)"|“([^“”\n]+)”) ?(?=[,\n]|\Z)|([^,\n]+)')


class Word(forms.ChoiceField):
    """One of some words, in any letter case."""

    def __init__(self, what: str, words: tuple[str, ...], *, required: bool = False) -> None:
        message = f"{what} is one of: {', '.join(words)}."
        super().__init__(
            choices=[(word, word) for word in words],
            required=required,
            error_messages={"invalid_choice": message, "required": message},
        )

    def to_python(self, value: str | None) -> str:
        return fold((value or "")[:MAX_LABEL]).strip()


class NumberBox(Line):
    def __init__(self, label: str) -> None:
        super().__init__(label, 20, required=False)

    def clean(self, value: str | None) -> int | None:
        typed = super().clean(value)
        number = as_number(typed)
        if typed and number is None:
            raise ValidationError(f"{self.label} is a whole number, of up to nine digits.")
        return number


class FieldForm(TextForm):
    label = Line("A name", MAX_LABEL)
    kind = Word("The kind", KINDS, required=True)
    per_seat = forms.BooleanField(required=False)
    lasts = Word("What it lasts for", ("campaign", "battle"))
    view = Word("Where it shows", ("now", "campaign"))
    start = NumberBox("The start")
    low = NumberBox("The lowest")
    high = NumberBox("The highest")
    style = Word("How it is drawn", ("counter", "slots", "boxes", "bar"))
    events = Paragraphs("The marked numbers", LONG_TEXT, required=False)
    options = Paragraphs("The words", LONG_TEXT, required=False)
    items = Paragraphs("The items", LONG_TEXT, required=False)
    counted = forms.BooleanField(required=False)

    def definition(self) -> FieldDefinition:
        given = self.accepted()
        parts = {name: given[name] for name in (*COMMON, *PARTS.get(given["kind"], ()))}
        parts = {name: part for name, part in parts.items() if part not in (None, "")}
        try:
            return FieldDefinition(**_completed(parts))
        except NotADefinition as error:
            raise Refused(_in_words(error)) from None


def _completed(parts: dict[str, Any]) -> dict[str, Any]:
    """The lists that were typed as text, and what follows from the rest."""
    if "items" in parts:
        parts["items"] = _names(parts["items"].splitlines())
    if "options" in parts:
        parts["options"] = _options(parts["options"])
    if parts["kind"] == "checklist":
        parts.setdefault("options", DEFAULT_STATES)
    if "events" in parts:
        parts["events"] = [_event(line) for line in parts["events"].splitlines() if line]
        if parts.get("style") != "boxes":
            parts["style"] = "slots"
    if parts["kind"] == "counter":
        start = max(0, parts.get("low", 0))
        parts.setdefault("start", min(start, parts.get("high", start)))
    return parts


def _names(typed: list[str]) -> list[str]:
    try:
        return spelled_out([name.strip() for name in typed if name.strip()])
    except Refused as refusal:
        raise Refused(f"That is too much: {refusal}") from None


def _options(typed: str) -> list[str]:
    """A word in quotes is taken as it stands, though it holds a comma or looks like a range."""
    options: list[str] = []
    for straight, curled, bare in _OPTION.findall(typed):
        options += _names([bare]) if bare else [curled or straight.replace('""', '"')]
        if len(options) > MAX_OPTIONS:
            break  # the definition refuses this many
    return options


def _option_as_typed(option: str) -> str:
    if "," in option or option.startswith(('"', "“")) or is_range(option):
        return '"' + option.replace('"', '""') + '"'
    return option


def _event(line: str) -> tuple[int | None, str]:
    if not (found := _EVENT.fullmatch(line)):
        raise Refused("Give each marked number a line of its own, such as “3: Patrol”.")
    return as_number(found[1]), found[2]


def _in_words(error: NotADefinition) -> str:
    first = error.errors(include_url=False, include_input=False)[0]
    if first["type"] == "value_error":
        return str(first["ctx"]["error"])
    return f"{FieldForm.base_fields[str(first['loc'][0])].label}: {first['msg']}."


def as_typed(field: FieldDefinition) -> dict[str, Any]:
    """What the form shows of a field that is there already."""
    return field.model_dump() | {
        "view": field.drawn_in,
        "options": ", ".join(map(_option_as_typed, field.options)),
        "events": "\n".join(f"{number}: {words}" for number, words in field.events),
    }
