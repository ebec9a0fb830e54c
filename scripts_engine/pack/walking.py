"""Goes through everything that a pack declares."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from scripts_engine.expressions import Declaration, Expression, Operand, Text

if TYPE_CHECKING:
    from scripts_engine.pack.pack import Pack

Found = tuple[Any, frozenset[str]]


def walk(node: object, bound: frozenset[str] = frozenset()) -> Iterator[Found]:
    """Yields everything inside a declaration, with the local names that it can see."""
    children: Iterable[object] = ()
    if isinstance(node, Declaration):
        bound = bound.union(node.binds())
        children = [getattr(node, name) for name in node.model_fields_set]
    elif isinstance(node, Operand | Text):
        children = node.parts
    elif isinstance(node, dict):
        children = [*node, *node.values()]
    elif isinstance(node, list | tuple):
        children = node
    yield node, bound
    for child in children:
        yield from walk(child, bound)


def walk_pack(pack: "Pack") -> Iterator[Found]:
    for section in sorted(pack.model_fields_set - {"data", "derived", "scripts", "always"}):
        yield from walk(getattr(pack, section))
    yield from walk(pack.always, frozenset(["given"]))
    for parameters, body in (*pack.definitions.values(), *pack.routines.values()):
        yield from walk(body, frozenset(parameters))


def names_used(body: object, parameters: Iterable[str] = ()) -> set[str]:
    """Returns the names and functions that the expressions inside a declaration use."""
    used: set[str] = set()
    for node, bound in walk(body, frozenset(parameters)):
        if isinstance(node, Expression):
            used |= node.names - bound
            used.update(name for name, _ in node.calls)
    return used
