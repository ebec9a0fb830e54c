"""Finds one name for two things, where an expression, an effect or a page could mean either."""

from collections.abc import Iterator

from scripts_engine.errors import Fault
from scripts_engine.expressions import BUILT_IN, CONSTANTS, as_id, split_signature
from scripts_engine.pack import Pack
from scripts_engine.source import where_of

RESERVED_MOVES = ("start", "undo")
RESERVED_ARGUMENTS = ("csrfmiddlewaretoken", "move", "revision", "title")


def clashes(pack: Pack) -> Iterator[Fault]:
    """Yields a fault for each name that is taken, is reserved or has an underscore."""
    for names in _namespaces(pack):
        seen = set()
        for name in names:
            if name in seen:
                yield Fault(where_of(name), f"The name `{name}` is taken.", "Choose another.")
            seen.add(name)
    for name in (*pack.data, *pack.tracks, *pack.values, *pack.lists):
        if "_" in name:
            yield Fault(where_of(name), f"`{name}` has an underscore.", f"Write `{as_id(name)}`.")
    for has_arguments in (pack.setup, *pack.moves):
        for name in has_arguments.args:
            if name in RESERVED_ARGUMENTS:
                yield Fault(
                    where_of(name),
                    f"Loremark's own pages use the name `{name}`.",
                    "Choose another.",
                )


def _namespaces(pack: Pack) -> list[list[str]]:
    derived = [split_signature(signature)[0] for signature in pack.derived]
    scripts = [split_signature(signature)[0] for signature in pack.scripts]
    return [
        [*BUILT_IN, *CONSTANTS, *pack.data, *pack.tracks, *pack.values, *pack.lists, *derived],
        [*pack.tracks, *pack.values, *pack.lists, *pack.stickers, *pack.boards],
        [*pack.stops, *scripts],
        [*RESERVED_MOVES, *pack.move_names],
    ]
