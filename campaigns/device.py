"""What one device has chosen for itself, such as its text size.

The choices are kept in its session, which the pocket edition has too, though it has no cookies.
A new setting needs only an entry in `SETTINGS`: Settings then offers it, and templates get it.
"""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.translation import get_language_from_request, gettext_noop

from campaigns import languages

SESSION_KEY = "device"


@dataclass(frozen=True)
class Setting:
    question: str
    choices: dict[str, str]  # each value's label; the first is the default

    def value_or_default(self, value: str) -> str:
        return value if value in self.choices else next(iter(self.choices))


LANGUAGE = "language"

SETTINGS = {
    LANGUAGE: Setting(
        gettext_noop("Which language are the menus in?"),
        {
            "automatic": gettext_noop("Automatic"),
            **{code: each.name for code, each in languages.LANGUAGES.items()},
        },
    ),
    "text_size": Setting(
        gettext_noop("How large is the text?"),
        {
            "normal": gettext_noop("Normal"),
            "large": gettext_noop("Large"),
            "largest": gettext_noop("Largest"),
        },
    ),
    "theme": Setting(
        gettext_noop("Is the page light or dark?"),
        {
            "automatic": gettext_noop("Automatic"),
            "light": gettext_noop("Light"),
            "dark": gettext_noop("Dark"),
        },
    ),
}


def chosen(request: HttpRequest) -> dict[str, str]:
    """Returns each setting's value. A request that is refused early has no session."""
    kept = getattr(request, "session", {}).get(SESSION_KEY, {})
    return {name: each.value_or_default(kept.get(name, "")) for name, each in SETTINGS.items()}


def language(request: HttpRequest) -> str:
    """Returns Django's code for the language that this device reads."""
    choice = chosen(request)[LANGUAGE]
    if choice in languages.LANGUAGES:
        return languages.locale_of(choice)
    return get_language_from_request(request)


def choose(request: HttpRequest, name: str, value: str) -> None:
    """Stores one of this device's settings in its session."""
    request.session[SESSION_KEY] = request.session.get(SESSION_KEY, {}) | {name: value}
