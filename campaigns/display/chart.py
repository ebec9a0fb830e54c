"""Draws a number's changes over time as a stepped line, in the units of parts/chart.html."""

from dataclasses import dataclass

WIDTH = 300
HEIGHT = 56
DIGIT_WIDTH = 7  # in the labels to the left


@dataclass(frozen=True)
class Chart:
    """A number's changes over time, as the geometry of an SVG."""

    label: str
    steps: list[tuple[int, int]]  # how far along it changed, and to what
    length: int

    @property
    def values(self) -> list[int]:
        return [value for _, value in self.steps]

    @property
    def low(self) -> int:
        """Returns the bottom of the vertical axis, which is never above zero."""
        return min(0, *self.values)

    @property
    def high(self) -> int:
        """Returns the top of the vertical axis, which is always above `low`."""
        return max(*self.values, self.low + 1)

    @property
    def view_box(self) -> str:
        digits = max(3, len(str(self.low)), len(str(self.high)))
        left = DIGIT_WIDTH * (digits + 1)
        return f"{-left} -8 {left + WIDTH + 4} {HEIGHT + 16}"

    @property
    def path(self) -> str:
        """Returns the stepped line, as the `d` attribute of an SVG path."""
        high = self.high
        spread = high - self.low
        strokes: list[str] = []
        for along, value in self.steps:
            x = WIDTH * along // self.length
            y = HEIGHT * (high - value) // spread
            strokes.append(f"H{x}V{y}" if strokes else f"M0 {y}")
        return "".join(strokes) + f"H{WIDTH}"
