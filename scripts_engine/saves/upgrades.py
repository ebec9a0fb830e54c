"""Lets a save outlive changes to its pack."""

from collections.abc import Container, Iterable, Iterator
from typing import TypeVar

from scripts_engine.errors import Fault, Refused
from scripts_engine.json_types import Json, stored_texts
from scripts_engine.language import _
from scripts_engine.pack import Pack
from scripts_engine.source import where_of
from scripts_engine.state import AT, SEATS, STOP, Key, State

Stored = TypeVar("Stored", bound=Json)


def no_such_point() -> Refused:
    """Returns the refusal for a save whose stop or part the pack lacks."""
    return Refused(_("The campaign stands at a point that this game does not have."))


def upgrade(pack: Pack, stored: State) -> dict[str, Json]:
    """Returns a save as today's pack reads it. Renames apply, and a new fact takes its start."""
    state = pack.opening(stored_texts(stored.get(SEATS)))
    if pack.renamed:
        # Of one fact's values, that which was written under the newest name is the latest.
        old_first = sorted(stored, key=lambda key: _age(pack, key), reverse=True)
        for key in old_first:
            state[current_key(pack, key)] = current_value(pack, key, stored[key])
    else:
        state |= stored
    if state.get(STOP) not in pack.stops or state.get(AT) not in pack.parts:
        raise no_such_point()
    return state


def _names_since(pack: Pack, name: str, declared: Container[str]) -> list[str]:
    """Returns a name, and each that has taken its place. Renames may go in a circle."""
    names = [name]
    while name not in declared and (name := pack.renamed.get(name, name)) not in names:
        names.append(name)
    return names


def _age(pack: Pack, stored_key: str) -> int:
    """Returns a number that grows with each rename since a key was stored."""
    key = Key.parse(stored_key)
    if key.family == "piece":
        board = _names_since(pack, key.owner, pack.boards)
        return len(board) + len(_names_since(pack, key.name, pack.pieces))
    return len(_names_since(pack, key.name, pack.stored))


def current_name(pack: Pack, name: str, declared: Container[str]) -> str:
    return _names_since(pack, name, declared)[-1]


def current_key(pack: Pack, stored_key: str) -> str:
    if not pack.renamed:
        return stored_key
    key = Key.parse(stored_key)
    if not key.name or key.family in ("name", "retired", "blank", "field"):
        return stored_key
    if key.family == "piece":
        board = current_name(pack, key.owner, pack.boards)
        return str(Key("piece", board, current_name(pack, key.name, pack.pieces)))
    return str(key._replace(name=current_name(pack, key.name, pack.stored)))


def current_value(pack: Pack, key: str, value: Stored) -> Stored | str:
    sections: dict[str, Container[str]] = {STOP: pack.stops, AT: pack.parts}
    declared = sections.get(key)
    return current_name(pack, value, declared) if declared and isinstance(value, str) else value


def public_names(pack: Pack) -> dict[str, list[str]]:
    """Returns the names that a save may hold, as `released.yaml` lists them."""
    sections: dict[str, Iterable[str]] = {
        "stops": pack.stops,
        "parts": pack.parts,
        "facts": pack.stored,
        "pieces": pack.pieces,
    }
    return {section: [str(name) for name in names] for section, names in sections.items()}


def lost_names(pack: Pack) -> Iterator[Fault]:
    for section, names in public_names(pack).items():
        declared = set(names)
        for name in getattr(pack.released, section):
            if current_name(pack, name, declared) not in declared:
                problem = f"`{name}` was released, and saves may hold it."
                remedy = f"Keep it, or add `renamed: {{{name}: new-name}}`."
                yield Fault(where_of(name), problem, remedy)
