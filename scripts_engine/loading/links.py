"""Finds the names in a pack that lead nowhere, or in a circle. A pack with any does not load."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter
from itertools import islice, pairwise
from typing import Any

from scripts_engine.arguments import Die
from scripts_engine.effects import Call, Read, Table
from scripts_engine.errors import Fault, Where
from scripts_engine.expressions import (
    BUILT_IN,
    CONSTANTS,
    FUNCTIONS,
    NAMED_FIRST,
    Expression,
    NamingOperand,
    Reference,
    as_id,
    split_signature,
)
from scripts_engine.pack import Asking, Pack, walk, walk_pack
from scripts_engine.source import Located, where_of
from scripts_engine.spelling import fold

RESERVED_MOVES = ("start", "undo")
RESERVED_ARGUMENTS = ("csrfmiddlewaretoken", "move", "revision", "title")
MAX_SUGGESTED = 1_000  # names to look through for one that is close


def references(node: Any) -> Iterator[tuple[str, str, Where]]:
    """The kind, id and line of each thing that a node names outright."""
    if isinstance(node, Reference):
        yield node.kind, node, node.where
    elif isinstance(node, NamingOperand) and isinstance(node.constant, str):
        yield node.kind, node.constant, node.where
    elif isinstance(node, Expression):
        for function, words in node.calls:
            if function in NAMED_FIRST and words and words[0]:
                yield NAMED_FIRST[function], words[0], node.where


def unknown(kind: str, name: str, where: Where, known: Collection[str]) -> Fault:
    folded = {fold(each): each for each in islice(known, MAX_SUGGESTED)}
    close = get_close_matches(fold(name[:60]), folded, 1)
    remedy = f"Did you mean `{folded[close[0]]}`?" if close else "Declare it, or correct the name."
    return Fault(where, f"There is no {kind} `{name}`.", remedy)


def broken_links(pack: Pack) -> Iterator[Fault]:
    yield from _clashes(pack)
    yield from _cycles(pack)
    declared = _declared(pack)
    for node, bound in walk_pack(pack):
        for kind, name, where in references(node):
            if kind in declared and name not in declared[kind]:
                yield unknown(kind, name, where, declared[kind])
        if isinstance(node, Expression):
            yield from _expression_faults(pack, node, bound)
        elif isinstance(node, Call):
            yield from _call_faults(pack, node)
        elif isinstance(node, Asking):
            yield from _asking_faults(node)
        elif isinstance(node, Table):
            yield from _table_faults(node)


def _declared(pack: Pack) -> dict[str, Collection[str]]:
    """What a reference of each kind may name. Icons and topics are the host's to check."""
    groups = {alias for aliases in pack.aliases.values() for alias in aliases}
    return {
        "board": pack.boards,
        "fact": pack.stored,
        "move": {move.name for move in pack.moves},
        "part": pack.parts,
        "passage": pack.passages,
        "piece": {*pack.pieces, "any"},
        "ruling": pack.rulings,
        "script": pack.routines,
        "sticker": pack.stickers,
        "stop or group": {*groups, "all", "endings", "setup"},
        "stop or script": pack.destinations,
        "track": pack.tracks,
        "track or value": pack.stored.keys() & {*pack.tracks, *pack.values},
    }


def _expression_faults(pack: Pack, node: Expression, bound: frozenset[str]) -> Iterator[Fault]:
    for name in sorted(node.names - bound):
        if name not in pack.readers:
            yield unknown("name", name, node.where, [*bound, *pack.readers])
    for name, args in node.calls:
        if name in pack.functions and len(args) != len(wanted := pack.functions[name][0]):
            yield Fault(node.where, f"`{name}` takes {len(wanted)}.", f"Give {', '.join(wanted)}.")
        elif name not in pack.functions and name not in FUNCTIONS:
            yield unknown("function", name, node.where, [*pack.functions, *FUNCTIONS])


def _call_faults(pack: Pack, call: Call) -> Iterator[Fault]:
    if call.call in pack.routines:
        wanted = pack.routines[call.call][0]
        if set(wanted) != set(map(as_id, call.arguments)):
            remedy = f"Give `with`: {', '.join(wanted)}." if wanted else "Remove `with`."
            yield Fault(call.where(), f"These are not the parameters of `{call.call}`.", remedy)


def _asking_faults(asking: Asking) -> Iterator[Fault]:
    for name in asking.args:
        if name in RESERVED_ARGUMENTS:
            yield Fault(where_of(name), f"The pages need the name `{name}`.", "Choose another.")
    sides = {
        each.variable(name): each.die for name, each in asking.args.items() if isinstance(each, Die)
    }
    for table, _ in walk(asking.do):
        if isinstance(table, Table) and isinstance(roll := table.table.run, Expression):
            die = sides.get(as_id(roll.source))
            if die and (min(table.rows)[0] > 1 or max(table.rows)[1] < die):
                yield Fault(table.where(), "This table has a gap.", f"Cover 1 to {die}.")


def _table_faults(table: Table) -> Iterator[Fault]:
    for (_, high), (low, _) in pairwise(sorted(table.rows)):
        if low != high + 1:
            kind = "an overlap at" if low <= high else "a gap before"
            yield Fault(table.where(), f"This table has {kind} {low}.", "Give each roll one row.")


def _clashes(pack: Pack) -> Iterator[Fault]:
    """One name for two things, where an expression or an effect could mean either."""
    derived, scripts = (
        [split_signature(s)[0] for s in each] for each in (pack.derived, pack.scripts)
    )
    namespaces = [
        [*BUILT_IN, *CONSTANTS, *pack.data, *pack.tracks, *pack.values, *derived],
        [*pack.tracks, *pack.values, *pack.stickers, *pack.boards],
        [*pack.stops, *scripts],
        [*FUNCTIONS, *pack.functions],
        [*RESERVED_MOVES, *{move.name for move in pack.moves}],
    ]
    for names in namespaces:
        seen = set()
        for name in names:
            if name in seen:
                yield Fault(where_of(name), f"The name `{name}` is taken.", "Choose another.")
            seen.add(name)
    for name in (*pack.data, *pack.tracks, *pack.values):
        if "_" in name:
            yield Fault(where_of(name), f"`{name}` has an underscore.", f"Write `{as_id(name)}`.")


def _cycles(pack: Pack) -> Iterator[Fault]:
    definitions = dict(pack.definitions)
    for name, value in pack.values.items():
        if value.definition:
            definitions[name] = (["seat"], value.definition)
    uses = {name: _names_used(body, args) for name, (args, body) in definitions.items()}
    yield from _cycle(uses, "Work one of them out without the other.")
    runs = {name: _entered(do) for name, (_, do) in pack.routines.items()}
    runs |= {_reading(name): _entered(passage.do) for name, passage in pack.passages.items()}
    yield from _cycle(runs, "Use `goto`, and a stop.")


def _reading(passage: str) -> str:
    """A passage's name in a circle, where it must differ from that of any script."""
    return Located.at(f"read {passage}", where_of(passage))


def _names_used(body: Any, parameters: list[str]) -> set[str]:
    found = [(n, b) for n, b in walk(body, frozenset(parameters)) if isinstance(n, Expression)]
    return {name for n, b in found for name in (*(n.names - b), *(call for call, _ in n.calls))}


def _entered(effects: Any) -> set[str]:
    nodes = [node for node, _ in walk(effects)]
    called = {node.call for node in nodes if isinstance(node, Call)}
    return called | {_reading(node.read.constant) for node in nodes if isinstance(node, Read)}


def _cycle(uses: dict[str, set[str]], remedy: str) -> Iterator[Fault]:
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        circle = error.args[1][::-1]
        where = next(where_of(name) for name in uses if name == circle[0])
        yield Fault(where, f"This goes in a circle: {' → '.join(circle)}.", remedy)
