"""How a list with states is drawn."""

from collections import Counter
from dataclasses import dataclass

from scripts_engine.expressions import plain
from scripts_engine.facts import ShownItem, ShownList

LOOKS = 5  # that a state can have, besides the first state's
ROLL_FROM = 7  # items
ROLL_NAME = 4  # characters, which fit a square


@dataclass(kw_only=True)
class DrawnList(ShownList):
    """A list, with what its editor needs to know of its states."""

    @property
    def is_a_roll(self) -> bool:
        """Returns whether it has many short names, such as 1 to 95, which are drawn as squares."""
        if self.counted or self.striking or len(self.items) < ROLL_FROM:
            return False
        short = sum(len(plain(item.name)) <= ROLL_NAME for item in self.items)
        return short * 2 > len(self.items)

    @property
    def looks(self) -> list[tuple[ShownItem, int]]:
        """Returns each item, with a number for its state's look. The first state has none.

        A state that the list no longer has is not the first, and must not look like it.
        """
        later = [state.value for state in self.states[1:]]
        looks = {state: 1 + place % LOOKS for place, state in enumerate(later)}
        looks |= {state.value: 0 for state in self.states[:1]}
        return [(item, looks.get(item.value, LOOKS)) for item in self.items]

    @property
    def tally(self) -> str:
        counts = Counter(item.value for item in self.items)
        met = [state for state in self.states[1:] if counts[state.value]]
        if any(state.value.isdigit() for state in met):
            return ""
        return " · ".join(f"{counts[state.value]} {state.label.lower()}" for state in met)
