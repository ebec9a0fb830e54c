"""Translation of the engine's own sentences, without Django.

They stay in English until a program gives `use_translations` its gettext functions.
"""

import gettext
from contextlib import AbstractContextManager, nullcontext
from typing import Protocol


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...

    def override(self, language: str, /) -> AbstractContextManager[object]: ...


class English(gettext.NullTranslations):
    def override(self, language: str, /) -> AbstractContextManager[object]:
        return nullcontext()


_translations: Translations = English()


def use_translations(translations: Translations) -> None:
    global _translations
    _translations = translations


def _(message: str) -> str:
    return _translations.gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _translations.ngettext(singular, plural, number)


def in_language(language: str) -> AbstractContextManager[object]:
    """Returns a context in which the engine's sentences are in this language."""
    return _translations.override(language)


def labelled(label: str, text: str) -> str:
    """Returns a text under its label, such as a whole sentence under the name of a form's field."""
    if label.endswith("?"):
        return f"{label} {text}"
    return _("%(label)s: %(text)s") % {"label": label, "text": text}


def in_quotes(text: str) -> str:
    return _("“%(text)s”") % {"text": text}


def grouped(count: int) -> str:
    """Returns a count with this language's mark between its thousands."""
    thousands, units = divmod(count, 1000)
    if not thousands:
        return str(units)
    return _("%(thousands)s,%(units)s") % {"thousands": grouped(thousands), "units": f"{units:03}"}
