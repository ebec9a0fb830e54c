"""Caps the work of one move, or of one part of a page, since a pack may be a stranger's.

The evaluator pays for what it works out, and every loop over a pack's data goes by `metered`.
"""

from collections.abc import Collection
from typing import Any, TypeVar

from scripts_engine.errors import PackError, Where
from scripts_engine.expressions.compiler import MAX_NUMBER
from scripts_engine.source import MAX_TEXT

MAX_WORK = 200_000
MAX_ITEMS = 5_000
CHARACTERS_PER_STEP = 16  # characters

T = TypeVar("T")
Items = TypeVar("Items", bound=Collection[Any])


class Budget:
    def __init__(self, where: Where) -> None:
        self.work_left = MAX_WORK
        self.where = where  # the line that was last worked on

    def spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            problem = "The pack takes too many steps here, and may be looping."
            raise PackError.at(self.where, problem, "Come to a stop sooner, or use shorter lists.")

    def metered(self, items: Items, each: int = 1) -> Items:
        """Pays for a loop over these items."""
        self.spend(1 + each * len(items))
        return items

    def weigh(self, value: T) -> T:
        """Pays for a value by its size, so that a pack cannot build or compare a huge one."""
        if isinstance(value, str):
            if len(value) < CHARACTERS_PER_STEP:
                return value
            if len(value) > MAX_TEXT:
                raise self.fault(f"text grew past {MAX_TEXT:,} characters")
            self.spend(len(value) // CHARACTERS_PER_STEP)
        elif isinstance(value, int):
            if abs(value) > MAX_NUMBER:
                raise self.fault("a number grew too big")
        elif isinstance(value, list):
            self._weigh_list(value)
        elif isinstance(value, dict):
            self._weigh_list([*value, *value.values()])
        return value

    def _weigh_list(self, items: list[object]) -> None:
        if len(items) > MAX_ITEMS:
            raise self.fault(f"a list grew past {MAX_ITEMS:,} items")
        self.spend(1 + len(items) // 4)
        for item in items:
            is_small = (
                len(item) < CHARACTERS_PER_STEP if isinstance(item, str) else type(item) is int
            )
            if not is_small:
                self.weigh(item)

    def fault(self, trouble: object) -> PackError:
        """Returns an error about a pack's values, on the line that was last evaluated."""
        problem = f"This cannot be evaluated: {trouble}."
        return PackError.at(self.where, problem, "Check the values that reach it.")
