"""Keeps what players mark out of every decision, so that marks and moves cannot spoil each other.

Wording may read a markable fact. So may a prefilled answer, and whatever only feeds another
markable fact.
"""

from collections.abc import Iterator, Sequence

from scripts_engine.arguments import Argument
from scripts_engine.effects import Add, First, Reset, Say, Set, Todo
from scripts_engine.errors import Fault
from scripts_engine.expressions import Declaration, Expression, Operand, Text
from scripts_engine.facts import DeclaredFact
from scripts_engine.pack import Pack, names_used

REMEDY = "Use it only in text or a `default`, and have the move ask for the value that it needs."


def marks_in_decisions(pack: Pack) -> Iterator[Fault]:
    if not pack.marked_names:
        return
    sections = [pack.about.score, pack.setup, pack.stored, pack.stops, pack.moves, pack.passages]
    bodies: list[tuple[list[str], object]] = [([], [*sections, pack.entries, pack.always])]
    bodies += pack.routines.values()
    for parameters, body in bodies:
        for expression, bound in _deciding(pack, body, frozenset(parameters)):
            for name in sorted(names_used(expression, bound) & pack.marked_names):
                problem = f"Players can edit `{name}`, so a rule cannot test it."
                yield Fault(expression.where, problem, REMEDY)


def _deciding(
    pack: Pack, node: object, bound: frozenset[str]
) -> Iterator[tuple[Expression, frozenset[str]]]:
    if isinstance(node, Expression):
        yield node, bound
        return
    if isinstance(node, Declaration):
        bound = bound.union(node.binds())
    for child in _deciding_parts(pack, node):
        yield from _deciding(pack, child, bound)


def _deciding_parts(pack: Pack, node: object) -> Sequence[object]:
    if isinstance(node, Operand):
        return node.parts
    if isinstance(node, dict):
        return list(node.values())
    if isinstance(node, list | tuple):
        return list(node)
    if not isinstance(node, Declaration):
        return []
    parts = [getattr(node, name) for name in node.model_fields_set - _free_keys(pack, node)]
    if isinstance(barred := getattr(node, "barred", None), Text):
        parts += barred.parts  # these words refuse an answer
    if isinstance(node, First):
        parts += [case.condition for case in node.first]  # each passes over the later ones
    return parts


def _free_keys(pack: Pack, node: Declaration) -> set[str]:
    """Returns the keys that may read a mark. So may any text, which is never searched."""
    match node:
        case DeclaredFact():
            return node.model_fields_set if node.mark else {"when", "slots"}
        case Argument():
            return {"default"}
        case Say() | Todo():
            return {"condition"}
        case Set(set=name) | Add(add=name) if name in pack.marked_names:
            return node.model_fields_set
        case Reset(reset=names) if pack.marked_names.issuperset(names):
            return node.model_fields_set
    return set()
