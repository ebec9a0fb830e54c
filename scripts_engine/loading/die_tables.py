"""Finds the rolls that a die table has no row for, or two."""

from collections.abc import Iterator
from itertools import pairwise

from scripts_engine.arguments import Die
from scripts_engine.effects import Table
from scripts_engine.errors import Fault
from scripts_engine.expressions import Expression, as_id
from scripts_engine.pack import Asking, Pack, walk, walk_pack


def table_faults(pack: Pack) -> Iterator[Fault]:
    for node, _ in walk_pack(pack):
        if isinstance(node, Table):
            yield from _between_rows(node)
        elif isinstance(node, Asking):
            yield from _at_the_ends(node)


def _between_rows(table: Table) -> Iterator[Fault]:
    for (_, high), (low, _) in pairwise(sorted(table.rows)):
        if low != high + 1:
            trouble = "an overlap at" if low <= high else "a gap before"
            problem = f"This table has {trouble} {low}."
            yield Fault(table.where(), problem, "Give each roll one row.")


def _at_the_ends(asking: Asking) -> Iterator[Fault]:
    """A table for one of a move's own dice covers all its sides."""
    sides = {}
    for name, argument in asking.args.items():
        if isinstance(argument, Die):
            sides[argument.variable(name)] = argument.die
    if not sides:
        return
    for table, _ in walk(asking.do):
        if isinstance(table, Table) and isinstance(roll := table.table.run, Expression):
            die = sides.get(as_id(roll.source))
            lowest, _ = min(table.rows)
            _, highest = max(table.rows)
            if die and (lowest > 1 or highest < die):
                yield Fault(table.where(), "This table has a gap.", f"Cover 1 to {die}.")
