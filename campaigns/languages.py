"""The languages that Loremark speaks."""

from contextlib import AbstractContextManager
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import get_language, override

ENGLISH = "en"


class Language(NamedTuple):
    name: str  # in the language itself
    plural_forms: str  # as a PO file's header has it


_ONE_OR_MORE = "nplurals=2; plural=(n != 1);"

LANGUAGES: dict[str, Language] = {
    ENGLISH: Language("English", _ONE_OR_MORE),
    "de": Language("Deutsch", _ONE_OR_MORE),
    "es": Language("Español", _ONE_OR_MORE),
    "fr": Language("Français", "nplurals=2; plural=(n > 1);"),
    "pl": Language(
        "Polski",
        "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);",
    ),
}
TRANSLATED: list[str] = [code for code in LANGUAGES if code != ENGLISH]


def active() -> str:
    """Returns the language that Django is speaking, without its country."""
    return (get_language() or ENGLISH).partition("-")[0]


def locale_of(language: str) -> str:
    """Returns the code under which Django has a language's words and its formats for dates."""
    return settings.LANGUAGE_CODE if language == ENGLISH else language


def speaking(language: str) -> AbstractContextManager[None]:
    """Returns a context manager within which gettext uses this language."""
    return override(locale_of(language))
