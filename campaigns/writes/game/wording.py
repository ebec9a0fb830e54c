"""A journal is in its campaign's language, and a refusal is in the device's."""

from collections.abc import Callable
from typing import TypeVar

from campaigns import languages
from scripts_engine import Refused

T = TypeVar("T")


def in_language(language: str, work_out: Callable[[], T]) -> T:
    """Returns what the engine works out, with its sentences in a campaign's language.

    `work_out` must change nothing, since it runs again to word a refusal for the device.
    """
    try:
        with languages.speaking(language):
            return work_out()
    except Refused:
        if language != languages.active():
            work_out()
        raise
