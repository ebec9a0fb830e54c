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
    for earlier, later in pairwise(sorted(table.rows)):
        if later[0] != earlier[1] + 1:
            kind = "an overlap at" if later[0] <= earlier[1] else "a gap before"
            yield Fault(
                table.where(), f"This table has {kind} {later[0]}.", "Give each roll one row."
            )


def _at_the_ends(asking: Asking) -> Iterator[Fault]:
    """A table for one of a move's own dice covers all its sides."""
    sides = {
        each.variable(name): each.die for name, each in asking.args.items() if isinstance(each, Die)
    }
    for table, _ in walk(asking.do if sides else []):
        if isinstance(table, Table) and isinstance(roll := table.table.run, Expression):
            die = sides.get(as_id(roll.source))
            if die and (min(table.rows)[0] > 1 or max(table.rows)[1] < die):
                yield Fault(table.where(), "This table has a gap.", f"Cover 1 to {die}.")
