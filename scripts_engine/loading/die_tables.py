"""Finds the rolls that a die table has no row for, or two."""

from collections.abc import Iterator
from itertools import pairwise

from scripts_engine.arguments import Die
from scripts_engine.effects import Table
from scripts_engine.errors import Fault
from scripts_engine.expressions import Expression, as_id
from scripts_engine.pack import HasArguments, Pack, walk, walk_pack


def table_faults(pack: Pack) -> Iterator[Fault]:
    """Yields a fault for each gap or overlap in a pack's die tables."""
    for node, _ in walk_pack(pack):
        if isinstance(node, Table):
            yield from _between_rows(node)
        elif isinstance(node, HasArguments):
            yield from _at_the_ends(node)


def _between_rows(table: Table) -> Iterator[Fault]:
    for (_, high), (low, _) in pairwise(sorted(table.rows)):
        if low != high + 1:
            trouble = "an overlap at" if low <= high else "a gap before"
            problem = f"This table has {trouble} {low}."
            yield Fault(table.where(), problem, "Give each roll one row.")


def _at_the_ends(declaration: HasArguments) -> Iterator[Fault]:
    """Yields a fault for each table that misses a side of its move's die."""
    sides = {}
    for name, argument in declaration.args.items():
        if isinstance(argument, Die):
            sides[argument.variable(name)] = argument.die
    if not sides:
        return
    for table, _ in walk(declaration.do):
        if isinstance(table, Table) and isinstance(roll := table.table.run, Expression):
            die = sides.get(as_id(roll.source))
            lowest, _ = min(table.rows)
            _, highest = max(table.rows)
            if die and (lowest > 1 or highest < die):
                yield Fault(table.where(), "This table has a gap.", f"Cover 1 to {die}.")
