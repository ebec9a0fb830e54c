"""Lets a save outlive changes to its pack."""

from collections.abc import Container, Iterator
from typing import Any

from scripts_engine.errors import Fault, Refused
from scripts_engine.pack import Pack
from scripts_engine.source import where_of
from scripts_engine.state import AT, SEATS, STOP, Key, State


def upgrade(pack: Pack, stored: State) -> dict[str, Any]:
    """A save as today's pack reads it: renames apply, a new fact takes its start, others stay."""
    state = pack.opening(stored.get(SEATS) or [])
    if pack.renamed:
        # Once a fact has been written under its new name, that is the later value.
        old_first = sorted(stored, key=lambda key: current_key(pack, key) == key)
        state |= {
            current_key(pack, key): current_value(pack, key, stored[key]) for key in old_first
        }
    else:
        state |= stored
    if state.get(STOP) not in pack.stops or state.get(AT) not in pack.parts:
        raise Refused("It stands at a point that this game does not have.")
    return state


def current_name(pack: Pack, name: str, declared: Container[str]) -> str:
    for _ in pack.renamed:  # not `while`: renames may go in a circle
        if name in declared or name not in pack.renamed:
            break
        name = pack.renamed[name]
    return name


def current_key(pack: Pack, text: str) -> str:
    key = Key.parse(text)
    if not pack.renamed or not key.name or key.family == "name":
        return text
    if key.family == "piece":
        board = current_name(pack, key.owner, pack.boards)
        return str(Key("piece", board, current_name(pack, key.name, pack.pieces)))
    return str(key._replace(name=current_name(pack, key.name, pack.stored)))


def current_value(pack: Pack, key: str, value: Any) -> Any:
    sections: dict[str, Container[str]] = {STOP: pack.stops, AT: pack.parts}
    declared = sections.get(key)
    return current_name(pack, value, declared) if declared and isinstance(value, str) else value


def public_names(pack: Pack) -> dict[str, list[str]]:
    """The names that a save may hold, as `released.yaml` lists them."""
    sections: dict[str, Any] = {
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
                yield Fault(
                    where_of(name), problem, f"Keep it, or add `renamed: {{{name}: new-name}}`."
                )
