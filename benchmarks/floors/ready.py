"""A template's context with all the working out done, so that only rendering is left."""

from dataclasses import fields, is_dataclass
from functools import cached_property
from inspect import getmembers
from typing import Any

from scripts_engine.expressions import Scope


class Ready(dict[str, Any]):
    """An object's fields and properties as a dict, which is what a template reads fastest."""

    words = ""

    def __getattr__(self, name: str) -> Any:  # for the filters, which take objects
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    def __str__(self) -> str:
        return self.words


def ready(value: Any) -> Any:
    """Loaded rows and a pack's declarations stay as they are. The way into the engine is cut."""
    if isinstance(value, Scope):
        return None
    if isinstance(value, dict):
        return {key: ready(each) for key, each in value.items()}
    if type(value) in (list, tuple):
        return [ready(each) for each in value]
    if not is_dataclass(value):
        return value
    lazy = getmembers(type(value), lambda each: isinstance(each, property | cached_property))
    names = [*(field.name for field in fields(value)), *(name for name, _ in lazy)]
    plain = Ready({name: ready(getattr(value, name)) for name in names})
    if type(value).__str__ is not object.__str__:
        plain.words = str(value)
    return plain
