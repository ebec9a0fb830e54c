"""The type of the values that a save holds, and the functions that narrow it.

A save is checked as it comes in, so a value of the wrong shape here is a bug: a `TypeError`.
"""

from collections.abc import Mapping, Sequence
from typing import TypeAlias, TypeVar, cast

# Sequence and Mapping are covariant, so a `list[str]` is a `Json` without a copy or a cast.
Json: TypeAlias = "bool | int | float | str | Sequence[Json] | Mapping[str, Json] | None"
JsonT = TypeVar("JsonT", bound=Json)


def stored_text(value: Json) -> str:
    """Returns a value that is text. An absent one is empty."""
    if isinstance(value, str | None):
        return value or ""
    raise TypeError(f"{value!r} is not text")


def stored_number(value: Json) -> int:
    """Returns a value that is a whole number. An absent one is 0."""
    if isinstance(value, int | None):
        return value or 0
    raise TypeError(f"{value!r} is not a whole number")


def stored_list(value: Json) -> list[Json]:
    """Returns a value that is a list. An absent one is empty."""
    if isinstance(value, list | None):
        return value or []
    raise TypeError(f"{value!r} is not a list")


def stored_texts(value: Json) -> list[str]:
    """Returns a value that is a list of texts, such as the seats. Its items are not checked."""
    return cast("list[str]", stored_list(value))


def stored_mapping(value: Json) -> Mapping[str, Json]:
    """Returns a value that is a mapping. An absent one is empty."""
    if isinstance(value, dict | None):
        return value or {}
    raise TypeError(f"{value!r} is not a mapping")
