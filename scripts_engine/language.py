"""Translation of the engine's own sentences, without Django.

They stay in English until a program gives `use_translations` its gettext functions.
"""

import gettext
from typing import Protocol


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...


_translations: Translations = gettext.NullTranslations()


def use_translations(translations: Translations) -> None:
    global _translations
    _translations = translations


def _(message: str) -> str:
    return _translations.gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _translations.ngettext(singular, plural, number)


def labelled(label: str, text: str) -> str:
    """Returns a text under its label, such as a whole sentence under the name of a form's field."""
    if label.endswith("?"):
        return f"{label} {text}"
    return _("%(label)s: %(text)s") % {"label": label, "text": text}
