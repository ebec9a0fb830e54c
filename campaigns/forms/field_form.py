"""A field of the group's own, as its GM describes it."""

import re
from collections import Counter
from typing import TYPE_CHECKING, Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext
from pydantic import ValidationError as NotADefinition

from campaigns.forms.problems import first_problem
from campaigns.forms.text import Line, Paragraphs, TextForm
from scripts_engine import Refused, as_number, name_key, search_key
from scripts_engine.arguments import quoted
from scripts_engine.facts import (
    MAX_LABEL,
    MAX_OPTIONS,
    FieldDefinition,
    NewItem,
    check_item_count,
    read_items,
    read_range,
    tidy_lines,
)

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LONG_TEXT = 20_000


class FieldKind(NamedTuple):
    name: "StrOrPromise"
    example: "StrOrPromise"


KINDS = {
    "counter": FieldKind(gettext_lazy("Counter"), "− 7 +"),
    "tick": FieldKind(gettext_lazy("Tick"), gettext_lazy("Yes or no")),
    "choice": FieldKind(gettext_lazy("Choice"), gettext_lazy("One of a few options")),
    "text": FieldKind(gettext_lazy("Text"), gettext_lazy("One line")),
    "list": FieldKind(gettext_lazy("List"), gettext_lazy("Gear or a log")),
    "checklist": FieldKind(gettext_lazy("Checklist"), gettext_lazy("Items with states")),
    "deck": FieldKind(gettext_lazy("Deck"), gettext_lazy("Cards or tokens")),
}
PARTS = {  # those that each kind has, besides the ones that all have
    "counter": ("start", "low", "high", "start_from", "high_from", "style", "events"),
    "choice": ("options", "first", "last"),
    "list": ("items", "first", "last", "counted"),
    "checklist": ("items", "first", "last", "options"),
    "deck": ("items", "first", "last", "number_prefix", "bag", "sections"),
}
COMMON = ("label", "kind", "per_seat", "lasts", "view")

# A dash before a digit belongs to the words, as in "3: -1 Morale".
_EVENT = re.compile(r"([-+−–]?\d+)(?:\s*[:.=,]|\s*-+(?!\d)|-|\s)\s*(.+)")
_NUMBER = r"[-+−–]?\d+"
_AND = r"(?:[,;&/ ]|and\b)+"
_EVENTS = re.compile(rf"({_NUMBER}(?:{_AND}{_NUMBER})*) ?[:=] ?(.+)")
_MORE_NUMBERS = re.compile(rf"(?:{_AND}|to |[-–—.]+ )?\d")
# One of a choice's words, in quotes or bare. A phone's keyboard gives its language's quotes.
_OPTION = re.compile(r' ?(?:"((?:[^"\n]|"")+)"|[“„«]([^“”»\n]+)[”“»]) ?(?=[,\n]|\Z)|([^,\n]+)')


class WordField(forms.ChoiceField):
    """One of some words, in any letter case."""

    def __init__(
        self, label: "StrOrPromise", words: tuple[str, ...], *, required: bool = False
    ) -> None:
        super().__init__(label=label, choices=[(word, word) for word in words], required=required)
        self.words = words

    def validate(self, value: str) -> None:
        if value not in self.words and (value or self.required):
            message = _("“%(label)s” must be one of these: %(words)s.")
            params = {"label": self.label, "words": ", ".join(self.words)}
            raise ValidationError(message, "invalid_choice", params)

    def to_python(self, value: str | None) -> str:
        return search_key((value or "")[:MAX_LABEL]).strip()


class NumberBox(Line):
    def __init__(self, label: "StrOrPromise") -> None:
        super().__init__(label, 20, required=False)

    def clean(self, value: str | None) -> int | None:
        typed = super().clean(value)
        number = as_number(typed)
        if typed and number is None:
            message = _("“%(label)s” must be a whole number of up to nine digits.")
            raise ValidationError(message, "invalid", {"label": self.label})
        return number


class Rows(Paragraphs):
    """Lines that keep a tab between the cells of a pasted spreadsheet."""

    def to_python(self, value: str | None) -> str:
        text = super().to_python(value)
        return text if len(text) > self.limit else "\n".join(tidy_lines([value or ""]))


class FieldForm(TextForm):
    label = Line(gettext_lazy("Name"), MAX_LABEL)
    kind = WordField(gettext_lazy("Type"), tuple(KINDS), required=True)
    per_seat = forms.BooleanField(required=False)
    lasts = WordField(gettext_lazy("How long does its value last?"), ("campaign", "battle"))
    view = WordField(gettext_lazy("Which tab shows it?"), ("now", "campaign"))
    start = NumberBox(gettext_lazy("Start"))
    low = NumberBox(gettext_lazy("Lowest"))
    high = NumberBox(gettext_lazy("Highest"))
    start_from = Line(gettext_lazy("Where does its start come from?"), MAX_LABEL, required=False)
    high_from = Line(
        gettext_lazy("Where does its highest value come from?"), MAX_LABEL, required=False
    )
    style = WordField(gettext_lazy("How is it shown?"), ("counter", "slots", "boxes", "bar"))
    events = Paragraphs(gettext_lazy("Reminders at certain numbers"), LONG_TEXT, required=False)
    options = Paragraphs(gettext_lazy("Options"), LONG_TEXT, required=False)
    items = Rows(gettext_lazy("Starting items"), LONG_TEXT, required=False)
    first = Line(gettext_lazy("First number"), 20, required=False)
    last = Line(gettext_lazy("Last number"), 20, required=False)
    number_prefix = Line(gettext_lazy("Letters before each number"), 10, required=False)
    counted = forms.BooleanField(required=False)
    bag = forms.BooleanField(required=False)
    sections = forms.BooleanField(required=False)

    def definition(self) -> FieldDefinition:
        given = self.accepted()
        parts = {name: given[name] for name in (*COMMON, *PARTS.get(given["kind"], ()))}
        parts = {name: part for name, part in parts.items() if part not in (None, "")}
        try:
            return FieldDefinition(**_completed(parts))
        except NotADefinition as error:
            raise Refused(_in_words(error)) from None


def _completed(parts: dict[str, Any]) -> dict[str, Any]:
    """Returns the parts with their typed lists parsed and their defaults filled in."""
    first, last = parts.pop("first", ""), parts.pop("last", "")
    numbers = read_range(first, last) if first or last else []
    if "options" in parts:
        parts["options"] = _options(parts["options"])
    if parts["kind"] == "choice":
        parts["options"] = [*parts.get("options", []), *(number.name for number in numbers)]
    if parts["kind"] in ("list", "checklist", "deck"):
        parts |= _items(parts.get("items", ""), numbers, counted=parts.get("counted", False))
    if parts["kind"] == "deck":
        prefix = parts.pop("number_prefix", "")
        parts["items"] = [prefix + card if card[0].isdigit() else card for card in parts["items"]]
        parts["per_seat"] = False
    if parts["kind"] == "checklist":
        parts.setdefault("options", [_("To do"), pgettext("state", "Done")])
    if "events" in parts:
        parts["events"] = _events(parts["events"])
        if parts.get("style") != "boxes":
            parts["style"] = "slots"
    if parts["kind"] == "counter":
        start = max(0, parts.get("low", 0))
        parts.setdefault("start", min(start, parts.get("high", start)))
    return parts


def _items(typed: str, numbers: list[NewItem], *, counted: bool) -> dict[str, object]:
    items = read_items([typed], counted=counted) + numbers
    check_item_count(len(items))
    if not counted:
        return {"items": [item.name for item in items]}
    names: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for item in items:
        key = name_key(item.name)
        names.setdefault(key, item.name)
        counts[key] += 1 if item.amount is None else item.amount
    if all(count == 1 for count in counts.values()):
        return {"items": list(names.values())}
    return {"items": list(names.values()), "counts": list(counts.values())}


def _options(typed: str) -> list[str]:
    """Returns the words between commas or on lines. One in quotes keeps its own commas."""
    options: list[str] = []
    for straight, curled, bare in _OPTION.findall(typed):
        if bare:
            options += [item.name for item in read_items([bare], counted=False)]
        else:
            options.append(curled.strip() or straight.replace('""', '"'))
        if len(options) > MAX_OPTIONS:
            break  # the definition refuses this many
    return options


def _option_as_typed(option: str) -> str:
    if _options(option) != [option] or option.startswith(('"', "“", "„", "«")):
        return '"' + option.replace('"', '""') + '"'
    return option


def _events(typed: str) -> list[tuple[int | None, str]]:
    events = []
    for line in filter(None, typed.splitlines()):
        events += _events_on(line)
    for number, times in Counter(number for number, words in events).items():
        if times > 1:
            problem = _("The number %(number)s is marked twice. Put all its words on one line.")
            raise Refused(problem % {"number": number}, "events")
    return events


def _events_on(line: str) -> list[tuple[int | None, str]]:
    """Reads `3: Patrol` or `3, 6, 9: Patrol`. Without a colon, a second number is ambiguous."""
    if several := _EVENTS.fullmatch(line):
        return [(as_number(number), several[2]) for number in re.findall(_NUMBER, several[1])]
    one = _EVENT.fullmatch(line)
    if one and not _MORE_NUMBERS.match(one[2]):
        return [(as_number(one[1]), one[2])]
    problem = _(
        "The line %(line)s is not clear. Give the numbers, a colon and the words, "
        "such as “3: Patrol” or “3, 6, 9: Patrol”."
    )
    raise Refused(problem % {"line": quoted(line)}, "events")


def _in_words(error: NotADefinition) -> str:
    """Returns why a definition was refused, naming the form's field if the error has one."""
    place, problem = first_problem(error)
    if error.errors()[0]["type"] == "value_error":
        return problem
    label = FieldForm.base_fields["items" if place[0] == "counts" else place[0]].label
    return _("Check “%(label)s”. %(problem)s") % {"label": label, "problem": problem}


def as_typed(field: FieldDefinition) -> dict[str, Any]:
    """Returns the form's initial values for an existing field."""
    return field.model_dump() | {
        "view": field.drawn_in,
        "options": ", ".join(map(_option_as_typed, field.options)),
        "events": "\n".join(f"{number}: {words}" for number, words in field.events),
    }
