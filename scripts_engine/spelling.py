"""How ids are spelled, and how what people type is matched to them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from scripts_engine.errors import Refused


def spell(value: Any) -> str:
    """A value as it stands in a form or a walkthrough."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ",".join(map(spell, value)) or "none"
    return "none" if value is None else str(value)


def tidy(typed: str) -> str:
    """One line of text: composed accents, single spaces, no control codes or byte-order mark."""
    spaced = " ".join(typed.replace("\ufeff", "").split())
    kept = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs"))
    return " ".join(unicodedata.normalize("NFC", kept).split())


def slug(name: str) -> str:
    """`Zoë the Bold` is `zoë-the-bold`."""
    lowered = unicodedata.normalize("NFKC", name).lower()
    kept = (c for c in lowered if unicodedata.category(c)[0] in "LMNZ" or c in "-_")
    return re.sub(r"[-\s]+", "-", unicodedata.normalize("NFKC", "".join(kept))).strip("-_")


def fold(text: str) -> str:
    """Text without case or accents, for comparing and searching."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in parts if not unicodedata.combining(c))


def as_number(typed: str) -> int | None:
    """A whole number, with any keyboard's digits and minus sign."""
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", typed))
    return int(text) if re.fullmatch(r"[-+]?\d{1,9}", text) else None


def _squeeze(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


def match(typed: str, options: Iterable[Any]) -> list[Any]:
    """The option that was meant, as a list of one, or an empty list."""
    spelled = {spell(option): option for option in options}
    if typed in spelled:
        return [spelled[typed]]
    if (number := as_number(typed)) is not None and str(number) in spelled:
        return [spelled[str(number)]]
    # Only words are matched loosely: `1.5` is not 15.
    words = {text: option for text, option in spelled.items() if type(option) is not int}
    as_slug, squeezed = slug(typed), _squeeze(typed)
    found = [option for text, option in words.items() if text.lower() == as_slug != ""]
    if len(found) != 1:
        found = [option for text, option in words.items() if _squeeze(text) == squeezed != ""]
    if len(found) > 1:
        choices = " or ".join(map(spell, found))
        raise Refused(f"“{typed}” could mean {choices}. Spell it exactly.")
    return found


def listed(words: list[str], last: str = "and") -> str:
    """`a, b and c`."""
    *rest, final = words or ["none"]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def numeral(number: int) -> str:
    """As it is printed: a hyphen is too easily missed for a minus."""
    return str(number).replace("-", "−")


def roman(number: int) -> str:
    if not 0 < number < 40:
        return numeral(number)
    units = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
    return "X" * (number // 10) + units[number % 10]
