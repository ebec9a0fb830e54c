"""Measures things side by side, so that whatever else the machine does falls on all alike."""

from collections.abc import Callable
from math import inf
from statistics import median, quantiles


def medians(*trials: Callable[[], float], rounds: int) -> list[float]:
    """Runs the trials by turns, each leading in its turn. A tenth more rounds warm up first."""
    samples: list[list[float]] = [[] for _ in trials]
    for turn in range(-(rounds // 10), rounds):
        for offset in range(len(trials)):
            index = (turn + offset) % len(trials)
            samples[index].append(trials[index]())
    return [median(each[-rounds:]) for each in samples]


def p95(seconds: list[float]) -> float:
    return quantiles(seconds, n=20, method="inclusive")[-1] if len(seconds) > 1 else inf
