"""Reads, checks and updates one language's PO file. Nothing in it is ever worked out."""

import gettext
import re
from collections.abc import Callable, Iterable, Mapping

import polib

from scripts_engine.errors import Fault, PackError, Where
from scripts_engine.source import MAX_TEXT
from scripts_engine.translation.messages import Message

TWO_FORMS = "nplurals=2; plural=(n != 1);"
_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
_PLURAL_FORMS = re.compile(r"nplurals\s*=\s*([1-6])\s*;\s*plural\s*=([^;]+);?")


class Catalogue:
    """A PO file's translations. One that is fuzzy, empty or faulty is left out."""

    def __init__(self, file: str, text: str) -> None:
        """Raises `PackError` if the file cannot be read at all."""
        po = _parsed(file, text)
        self.form_count, self._form_of = _plural_rule(file, po)
        self.faults: list[Fault] = []
        self.translations: dict[Message, list[str]] = {}
        for entry in po.translated_entries():
            message = Message(entry.msgid, entry.msgid_plural)
            plurals = [form for _index, form in sorted(entry.msgstr_plural.items())]
            forms = plurals or [entry.msgstr]
            if problem := self._problem(message, forms):
                remedy = "Keep the original's `{…}`, numbers and pairs of `**` as they are."
                self.faults.append(Fault(Where(file, entry.linenum or 1), problem, remedy))
            else:
                self.translations[message] = [form.strip() for form in forms]
        po.clear()  # polib's parser refers to itself, and so would keep every entry for a while

    def words(self, original: str) -> str:
        """Returns the translation of a label, or else the label."""
        return self.translations.get(Message(original), [original])[0]

    def form_for(self, count: int) -> int:
        """Returns the place of the plural form that this language has for a count."""
        try:
            return max(0, min(self.form_count - 1, self._form_of(abs(count))))
        except ZeroDivisionError:
            return 0

    def _problem(self, message: Message, forms: list[str]) -> str:
        originals = [words for words in message if words]
        if len(forms) != (self.form_count if message.plural else 1):
            return f"This language has {self.form_count} plural forms, and this has {len(forms)}."
        for form in forms:
            if not form.strip() or len(form) > MAX_TEXT or re.search(r"[\0-\x09\x0b-\x1f]", form):
                return "This translation is blank or too long, or it holds a control code."
            if not _keeps(_placeholders, form, originals):
                return "This translation's placeholders differ from the original's."
            if not _keeps(_numbers, form, originals):
                return "This translation's numbers differ from the original's."
            if _has_unpaired_markup(form):
                return "This translation has a `{`, a `}` or a `**` without its other half."
        return ""


def _placeholders(words: str) -> set[str]:
    return set(_PLACEHOLDER.findall(words))


def _numbers(words: str) -> set[str]:
    return set(re.findall(r"[0-9]+", _PLACEHOLDER.sub("", words)))


def _keeps(parts_of: Callable[[str], set[str]], form: str, originals: list[str]) -> bool:
    """Returns whether a form has the parts that all the originals have, and none that all lack."""
    parts = [parts_of(original) for original in originals]
    return set.intersection(*parts) <= parts_of(form) <= set.union(*parts)


def _has_unpaired_markup(form: str) -> bool:
    words = _PLACEHOLDER.sub("", form)
    return "{" in words or "}" in words or words.count("**") % 2 == 1


def _parsed(file: str, text: str) -> polib.POFile:
    try:
        # polib would open a text that is only a file's name, so this one ends with a line break.
        return polib.pofile(f"{text}\n", encoding="utf-8", wrapwidth=100)
    except (OSError, ValueError) as error:
        line = re.search(r"line (\d+)", str(error))
        where = Where(file, int(line[1]) if line else 1)
        raise PackError.at(where, "This is not a PO file.", "Open it in a PO editor.") from None


def _plural_rule(file: str, po: polib.POFile) -> tuple[int, Callable[[int], int]]:
    """Returns how many plural forms the file's language has, and which one a count takes."""
    rule = _PLURAL_FORMS.fullmatch(po.metadata.get("Plural-Forms", TWO_FORMS).strip())
    try:
        if rule:
            return int(rule[1]), gettext.c2py(rule[2].strip())
    except ValueError:
        pass
    raise PackError.at(Where(file, 1), "Its Plural-Forms cannot be read.", f"Write `{TWO_FORMS}`.")


def updated_po(
    file: str, text: str, messages: Mapping[Message, str], header: Iterable[tuple[str, str]]
) -> str:
    """Returns a PO file with just these messages, each under a note of where it is.

    A translation whose original has gone stays as an obsolete entry, for its translator to reuse.
    """
    old = _parsed(file, text)
    new = polib.POFile(wrapwidth=100)
    new.header = old.header
    new.metadata = {"Content-Type": "text/plain; charset=UTF-8", **dict(header), **old.metadata}
    form_count, _rule = _plural_rule(file, new)
    entries = {Message(entry.msgid, entry.msgid_plural): entry for entry in old}
    for message, place in messages.items():
        blank = polib.POEntry(msgid=message.words, msgid_plural=message.plural)
        if message.plural:
            blank.msgstr_plural = dict.fromkeys(range(form_count), "")
        entry = entries.pop(message, blank)
        entry.comment, entry.obsolete = place, False
        new.append(entry)
    for entry in entries.values():
        if entry.msgstr or any(entry.msgstr_plural.values()):
            entry.obsolete = True
            new.append(entry)
    return str(new)
