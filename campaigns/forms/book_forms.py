"""What is typed on the Book's pages, and on the first page of a game of one's own."""

import csv
import re
from itertools import chain

from django import forms
from django.contrib.humanize.templatetags.humanize import intcomma
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from campaigns import limits
from campaigns.forms.text import Line, TextForm
from scripts_engine import Refused, as_number, name_key, tidy
from scripts_engine.arguments import MAX_LINE, quoted
from scripts_engine.book import MAX_BOOK_LINES, MAX_NUMBER_LENGTH, MAX_PASSAGES
from scripts_engine.facts import MAX_LABEL, PassageKind

# A number, any punctuation, and a title: "4 The Ford", "7.1: The Ford" or "R-2,The Ford".
_NUMBER_AND_TITLE = re.compile(r"#?([^ ,;:]+?)[.)]?(?:(?: ?[,;:] ?| [-–—] | )(.*))?")
_LOOKS_LIKE_A_NUMBER = re.compile(r".*\d.*|[A-Z]|[IVXLC]+")
_CARD_RANGE = re.compile(
    r"(\D{0,20}?)([0-9]{1,4}) ?(?:\.{2,3}|…) ?(?:\1)?([0-9]{1,4})", re.IGNORECASE
)
# A dash is part of many cards' names, so it makes a range only if both ends have the same prefix.
_DASHED_CARD_RANGE = re.compile(
    r"([^\W\d]\D{0,19}?)([0-9]{1,4}) ?[-–—] ?\1([0-9]{1,4})", re.IGNORECASE
)
_ONE_NUMBER = re.compile(r"[^\s\d]*\d\S*")
_LONGEST_ROW = 10 * MAX_LINE


class ScenarioForm(TextForm):
    scenario = Line(pgettext_lazy("of a passage", "Number"), MAX_NUMBER_LENGTH)
    scenario_title = Line(gettext_lazy("Title"), MAX_LINE, required=False)


class FirstRunForm(ScenarioForm):
    scenario = Line(pgettext_lazy("of a passage", "Number"), MAX_NUMBER_LENGTH, required=False)
    title = Line(gettext_lazy("What is your campaign called?"), limits.TITLE, required=False)
    starter = forms.CharField(required=False)

    def __init__(self, sent: QueryDict) -> None:
        super().__init__(sent)
        self.sent = sent

    def characters(self) -> list[str]:
        """Returns the characters' names as they were typed.

        The page has one box for all the names. A program sends each alone, and no starter.
        """
        typed = self.sent.getlist("characters")
        return re.split("[,;،、，]", ",".join(typed)) if "starter" in self.sent else typed


class WordsForm(TextForm):
    scenario_word = Line(
        gettext_lazy("What does your game call a scenario?"), MAX_LABEL, required=False
    )
    section_word = Line(
        gettext_lazy("What does your game call a section to read?"), MAX_LABEL, required=False
    )


class DateForm(TextForm):
    section = Line(gettext_lazy("Which section will you read?"), MAX_NUMBER_LENGTH)
    counter = Line(gettext_lazy("Which counter keeps the date?"), MAX_LABEL)
    how = forms.ChoiceField(choices=[("in", "in"), ("at", "at")])
    amount = Line(gettext_lazy("Number"), MAX_NUMBER_LENGTH)

    def clean_amount(self) -> int:
        amount = as_number(self.cleaned_data["amount"])
        if amount is None:
            raise forms.ValidationError(_("Enter a whole number, such as 2."))
        return amount


def passage_kind_in(data: QueryDict) -> PassageKind:
    return "section" if data.get("kind") == "section" else "scenario"


def read_titles(pasted: str, words: list[str]) -> dict[str, str]:
    """Returns each pasted number with its title. `words` may stand before a number."""
    lines = [line for line in pasted.splitlines() if tidy(line[:_LONGEST_ROW])]
    if len(lines) > MAX_PASSAGES + 1:
        raise Refused(_("Paste %(limit)s rows at most.") % {"limit": intcomma(MAX_PASSAGES)})
    rows = [(line, *_cells(line[:_LONGEST_ROW], words)) for line in lines]
    if len(rows) > 1 and not _is_number(rows[0][1]) and _is_number(rows[1][1]):
        del rows[0]  # the columns' headings
    titles: dict[str, tuple[str, str]] = {}
    for line, number, title in rows:
        parts = {"row": quoted(tidy(line[:MAX_LINE])), "number": quoted(number), "limit": MAX_LINE}
        if not 0 < len(number) <= MAX_NUMBER_LENGTH or not ("\t" in line or _is_number(number)):
            raise Refused(_("The row %(row)s does not start with a number.") % parts)
        if len(title) > MAX_LINE:
            raise Refused(_("The title of %(number)s has over %(limit)s characters.") % parts)
        if titles.setdefault(name_key(number), (number, title))[1] != title:
            raise Refused(_("The number %(number)s has two different titles.") % parts)
    if not titles:
        raise Refused(_("Paste a number and a title on each row."))
    return dict(titles.values())


def _cells(line: str, words: list[str]) -> tuple[str, str]:
    if "\t" in line.strip() or line.startswith(('"', "\t")):
        delimiter = "\t" if "\t" in line else ","
        number, title, *_rest = [*next(csv.reader([line], delimiter=delimiter)), ""]
        return _without_its_word(tidy(number), words), tidy(title)
    found = _NUMBER_AND_TITLE.fullmatch(_without_its_word(tidy(line), words))
    if not found:
        return "", ""
    title = found[2] or ""
    is_quoted = len(title) > 1 and title[0] == title[-1] == '"'
    return found[1], title[1:-1].replace('""', '"') if is_quoted else title


def _without_its_word(text: str, words: list[str]) -> str:
    for word in filter(None, words):
        if text.casefold().startswith(f"{word.casefold()} "):
            return text[len(word) + 1 :]
    return text


def _is_number(text: str) -> bool:
    return bool(_LOOKS_LIKE_A_NUMBER.fullmatch(text))


def split_numbers(typed: str) -> list[str]:
    """Returns each number of a list such as "2, 3 and 4". Any other text is returned whole."""
    last_joiner = re.escape(pgettext("between two numbers", "and"))
    pieces = re.split(f",? {last_joiner} |[,;&]", typed, flags=re.IGNORECASE)
    numbers = [number for number in map(tidy, pieces) if number]
    return numbers if numbers and all(map(_ONE_NUMBER.fullmatch, numbers)) else [typed]


def read_cards(typed: str) -> list[str]:
    """Returns the names on each line. A range such as R-01..R-30 stands for all of its numbers."""
    names = []
    lines = filter(None, map(tidy, typed.splitlines()))
    for entry in chain.from_iterable(map(split_numbers, lines)):
        if found := _CARD_RANGE.fullmatch(entry) or _DASHED_CARD_RANGE.fullmatch(entry):
            prefix, *ends = found.groups()
            low, high = sorted(ends, key=int)
            names += [f"{prefix}{number:0{len(low)}}" for number in range(int(low), int(high) + 1)]
        else:
            names.append(entry)
        if len(names) > MAX_BOOK_LINES:
            break  # which is already too many to add
    return names
