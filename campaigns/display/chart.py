"""A counter's history as a small line, in the units of its SVG."""

from dataclasses import dataclass

WIDTH = 300
HEIGHT = 80


@dataclass(frozen=True)
class Sparkline:
    points: str
    low: int
    high: int
    first: int
    last: int


def chart(numbers: list[int]) -> Sparkline | None:
    """`numbers` are oldest first. One alone makes no line."""
    if len(numbers) < 2:
        return None
    low, high = min(numbers), max(numbers)
    points = []
    for place, number in enumerate(numbers):
        across = WIDTH * place / (len(numbers) - 1)
        down = HEIGHT * (high - number) / (high - low) if high > low else HEIGHT / 2
        points.append(f"{across:.1f},{down:.1f}")
    return Sparkline(" ".join(points), low, high, numbers[0], numbers[-1])
