"""Finds names that are worked out from themselves, and scripts that call themselves."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from scripts_engine.effects import Call, Read
from scripts_engine.errors import Fault
from scripts_engine.pack import Pack, walk
from scripts_engine.source import SourceText, where_of


def cycles(pack: Pack) -> Iterator[Fault]:
    """Yields faults for values, routines and passages that depend on themselves."""
    yield from _cycle(
        pack.worked_out_from, "Change one of them so that it does not use the others."
    )
    runs = {name: _entered(do) for name, (_, do) in pack.routines.items()}
    runs |= {_reading(name): _entered(passage.do) for name, passage in pack.passages.items()}
    yield from _cycle(runs, "Use `goto`, and a stop.")


def _reading(passage: str) -> str:
    """Returns a passage's name in a cycle, where it must differ from that of any script."""
    return SourceText.at(f"read {passage}", where_of(passage))


def _entered(effects: object) -> set[str]:
    nodes = [node for node, _ in walk(effects)]
    called = {node.call for node in nodes if isinstance(node, Call)}
    return called | {_reading(node.read.constant) for node in nodes if isinstance(node, Read)}


def _cycle(uses: dict[str, set[str]], remedy: str) -> Iterator[Fault]:
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        where = next(where_of(name) for name in uses if name == cycle[0])
        yield Fault(where, f"These depend on each other in a cycle: {' → '.join(cycle)}.", remedy)
