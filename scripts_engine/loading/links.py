"""Finds the names in a pack that lead nowhere. A pack with any does not load."""

from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from itertools import chain, islice
from pathlib import Path

from scripts_engine.effects import Call
from scripts_engine.errors import Fault, Where
from scripts_engine.expressions import (
    FUNCTIONS,
    NAMED_FIRST,
    Expression,
    NamingOperand,
    Reference,
    as_id,
)
from scripts_engine.pack import Pack, walk_pack
from scripts_engine.source import where_of
from scripts_engine.spelling import search_key

MAX_SUGGESTED = 1_000  # names to look through for one that is close


def references(pack: Pack, node: object) -> Iterator[tuple[str, str, Where]]:
    """Yields the kind, id and line of each thing that a node names outright."""
    if isinstance(node, Reference):
        yield node.kind, node, node.where
    elif isinstance(node, NamingOperand) and isinstance(node.constant, str):
        yield node.kind, node.constant, node.where
    elif isinstance(node, Expression):
        for function, words in node.calls:
            is_built_in = function not in pack.functions
            if is_built_in and function in NAMED_FIRST and words and words[0]:
                yield NAMED_FIRST[function], words[0], node.where


def nearby(where: Where) -> str:
    """Returns a line in another of the same pack's files."""
    return f"{Path(where.file).name}:{where.line}"


def unknown(kind: str, name: str, where: Where, known: Iterable[str]) -> Fault:
    """Returns the fault for a name that is not declared, with a suggestion if one is close."""
    remedy = suggestion(name, known) or "Declare it, or correct the name."
    return Fault(where, f"There is no {kind} `{name}`.", remedy)


def suggestion(name: str, known: Iterable[str]) -> str:
    """Returns the closest name, if any is close, and its line: the typo may as well be there."""
    folded = {search_key(each): each for each in islice(known, MAX_SUGGESTED)}
    close = get_close_matches(search_key(name[:60]), folded, 1)
    if not close:
        return ""
    meant = folded[close[0]]
    declared = f" It is declared at {nearby(where_of(meant))}." if where_of(meant).line else ""
    return f"Did you mean `{meant}`?{declared}"


def broken_links(pack: Pack) -> Iterator[Fault]:
    declared = _declared(pack)
    for node, bound in walk_pack(pack):
        for kind, name, where in references(pack, node):
            if kind in declared and name not in declared[kind]:
                yield unknown(kind, name, where, declared[kind])
        if isinstance(node, Expression):
            yield from _expression_faults(pack, node, bound)
        elif isinstance(node, Call):
            yield from _call_faults(pack, node)


def _declared(pack: Pack) -> dict[str, Collection[str]]:
    """Returns what a reference of each kind may name. Icons and topics are the host's to check."""
    groups = {alias for aliases in pack.aliases.values() for alias in aliases}
    return {
        "board": pack.boards,
        "card": pack.cards,
        "fact": pack.stored,
        "move": pack.move_names,
        "part": pack.parts,
        "passage": pack.passages,
        "piece": {*pack.pieces, "any"},
        "ruling": pack.rulings,
        "script": pack.routines,
        "sticker": pack.stickers,
        "stop or group": {*groups, "all", "endings", "setup"},
        "stop or script": pack.destinations,
        "track": {*pack.tracks, *pack.lists},
        "track that moves keep": {name for name, each in pack.tracks.items() if not each.mark},
        "track or value": pack.stored.keys() & pack.readable.keys(),
    }


def _expression_faults(pack: Pack, node: Expression, bound: frozenset[str]) -> Iterator[Fault]:
    missing = sorted(name for name in node.names - bound if name not in pack.readers)
    dashed = dashed_names(pack, node, bound) if missing else []
    if dashed:
        yield node.misdashed(dashed[0])
        return
    for name in missing:
        yield unknown("name", name, node.where, _names_in_sight(pack, bound))
    for name, args in node.calls:
        if name in pack.functions:
            wanted, _ = pack.functions[name]
            if len(args) != len(wanted):
                problem = f"`{name}` is given {len(args)} arguments, but takes {len(wanted)}."
                yield Fault(node.where, problem, f"Give {', '.join(wanted)}.")
        elif name not in FUNCTIONS:
            yield unknown("function", name, node.where, [*pack.functions, *FUNCTIONS])


def dashed_names(pack: Pack, node: Expression, bound: Collection[str]) -> list[str]:
    """Returns the names that an expression writes with `-`, where it needs `_`."""
    namespaces = (bound, pack.readers, pack.functions, FUNCTIONS)
    return [name for name in node.dashed if any(name in names for names in namespaces)]


def _names_in_sight(pack: Pack, bound: frozenset[str]) -> Iterator[str]:
    """Yields the names that an expression could have meant.

    Names that know their line come last, so that a suggestion takes them and can give it.
    """
    arguments = chain(pack.setup.args, *(move.args for move in pack.moves))
    yield from chain(sorted(bound), pack.readers, pack.data, pack.readable)
    yield from (name for name in arguments if name in bound)


def _call_faults(pack: Pack, call: Call) -> Iterator[Fault]:
    if call.call not in pack.routines:
        return
    wanted, _ = pack.routines[call.call]
    if set(wanted) != set(map(as_id, call.arguments)):
        remedy = f"Give `with`: {', '.join(wanted)}." if wanted else "Remove `with`."
        yield Fault(call.where(), f"These are not the parameters of `{call.call}`.", remedy)
