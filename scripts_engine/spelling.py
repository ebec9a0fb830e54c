"""How ids are spelled, and how what people type is matched to them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Literal

from scripts_engine.errors import Refused
from scripts_engine.json_types import Json, JsonT
from scripts_engine.language import _

_PLAIN_SLUG = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")


def form_value(value: Json) -> str:
    """Returns a value as it stands in a form or a walkthrough."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ",".join(map(form_value, value)) or "none"
    return "none" if value is None else str(value)


def tidy(typed: str) -> str:
    """Returns text as one line, with single spaces and composed accents.

    Control codes and byte-order marks are dropped.
    """
    spaced = " ".join(typed.replace("\ufeff", "").split())
    if spaced.isascii() and spaced.isprintable():
        return spaced
    kept = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs"))
    return " ".join(unicodedata.normalize("NFC", kept).split())


def slug(name: str) -> str:
    """Returns a name as an id: `zoë-the-bold` for `Zoë the Bold`."""
    if _PLAIN_SLUG.fullmatch(name):
        return str(name)
    lowered = unicodedata.normalize("NFKC", name).lower()
    kept = (c for c in lowered if unicodedata.category(c)[0] in "LMNZ" or c in "-_")
    return re.sub(r"[-\s]+", "-", unicodedata.normalize("NFKC", "".join(kept))).strip("-_")


def name_key(name: str) -> str:
    """Returns what two names share if they are the same name. Only case and spacing are ignored."""
    return unicodedata.normalize("NFC", tidy(name).casefold())


def search_key(text: str) -> str:
    """Returns text without case or accents, for searching and for guessing what was meant."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in parts if not unicodedata.combining(c))


def as_number(typed: str) -> int | None:
    """Returns a whole number, with any keyboard's digits and minus sign."""
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", typed))
    return int(text) if re.fullmatch(r"[-+]?\d{1,9}", text) else None


def _squeeze(text: str) -> str:
    return re.sub(r"[\W_]", "", search_key(text))


def match(typed: str, options: Iterable[JsonT]) -> list[JsonT]:
    """Returns the option that was meant, as a list of one, or an empty list."""
    spelled = {form_value(option): option for option in options}
    if typed in spelled:
        return [spelled[typed]]
    number = as_number(typed)
    if number is not None and str(number) in spelled:
        return [spelled[str(number)]]
    words = [spelling for spelling, option in spelled.items() if type(option) is not int]
    found = _alike(words, str.lower, slug(typed), number)
    if len(found) != 1:
        found = _alike(words, _squeeze, _squeeze(typed), number)
    if len(found) > 1:
        problem = _("That could mean %(choices)s. Spell it exactly.")
        raise Refused(problem % {"choices": listed(found, "or")})
    return [spelled[spelling] for spelling in found]


def _alike(
    words: list[str], loosen: Callable[[str], str], wanted: str, number: int | None
) -> list[str]:
    """Returns the words that loosen to `wanted`.

    A number keeps its value: `1.5` is not 15, nor `-1` 1.
    """
    if not wanted:
        return []
    return [word for word in words if loosen(word) == wanted and as_number(word) in (None, number)]


def listed(words: list[str], last: Literal["and", "or"] = "and") -> str:
    """Returns words as a list in a sentence: `a, b and c`, or `a, b or c`."""
    *rest, final = words or [_("none")]
    if not rest:
        return final
    wording = _("%(others)s or %(last)s") if last == "or" else _("%(others)s and %(last)s")
    return wording % {"others": ", ".join(rest), "last": final}


def numeral(number: int) -> str:
    """Returns a number as text, with a real minus sign, since a hyphen is easily missed."""
    return str(number).replace("-", "−")


def roman(number: int) -> str:
    if not 0 < number < 40:
        return numeral(number)
    units = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
    return "X" * (number // 10) + units[number % 10]
