"""Validates a state against its pack: for imports, corrections and the checker's games."""

from collections.abc import Container, Iterable, Iterator

from scripts_engine.arguments import MAX_NAME
from scripts_engine.errors import PackError, Refused
from scripts_engine.expressions import Scope
from scripts_engine.facts import (
    FIELD,
    check_field_count,
    is_definition,
    is_item,
    is_line,
    is_places,
    is_record,
    is_seat_order,
)
from scripts_engine.json_types import Json, stored_list
from scripts_engine.language import _
from scripts_engine.pack import Pack
from scripts_engine.play import public_facts
from scripts_engine.saves.upgrades import no_such_point
from scripts_engine.scene import Scene
from scripts_engine.spelling import slug
from scripts_engine.state import AT, MAX_SEATS, SEATS, STOP, TO_ACT, Key, State


def check_playable(pack: Pack, state: State, ignoring: Container[str] = ()) -> None:
    """Refuses a state that is outside the declarations, cannot be shown, or has no move."""
    try:
        check_declared(pack, state, ignoring)
        scene = Scene(pack, state)
        scene.work_out()
        public_facts(scene.scope)
    except PackError as error:
        raise Refused(_("These values do not fit together in this game.")) from error
    if not (scene.moves or scene.stop.ending):
        raise Refused(_("That would leave the group with no move."))


def check_declared(pack: Pack, state: State, ignoring: Container[str] = ()) -> None:
    _check_cursor(pack, state)
    check_field_count(_fields_in(state))
    for key, value in state.items():
        if not has_shape(key, value):
            raise Refused(_("One of the campaign’s values is damaged."), key)
    for key, problem in validation_errors(pack, state):
        if key not in ignoring:
            raise Refused(problem, key)


def has_shape(key: str, value: Json) -> bool:
    """Returns whether the engine can read a value at all, whatever its pack declares."""
    parsed = Key.parse(key)
    match parsed.family:
        case "piece":
            return is_places(value)
        case "list":
            return value in (None, []) or is_item(value)
        case "blank":
            return value is None or is_line(value)
        case "field":
            return is_definition(parsed, value)
        case "scenario" | "section":
            return is_record(parsed, value)
        case "seat-order":
            return is_seat_order(value)
        case "in-play":
            return value is None or is_line(value)
    return True


def validation_errors(pack: Pack, state: State) -> Iterator[tuple[str, str]]:
    """Yields the keys that hold what the pack does not allow, each with the reason."""
    scope = Scope(pack, state)
    for key in values_first(state):
        parsed = Key.parse(key)
        fact = scope.declaration(parsed)
        if fact and (problem := fact.validation_error(scope, parsed, state[key])):
            yield key, problem


def values_first(keys: Iterable[str]) -> list[str]:
    """Returns the keys with the values first, since a track's limits may depend on a value."""
    return sorted(keys, key=lambda key: not key.startswith("value."))


def _check_cursor(pack: Pack, state: State) -> None:
    if not (_is_among(state.get(STOP), pack.stops) and _is_among(state.get(AT), pack.parts)):
        raise no_such_point()
    seats = state.get(SEATS)
    if not (_are_seats(seats) and state.get(TO_ACT) in (None, *stored_list(seats))):
        raise Refused(_("The campaign’s seats do not fit this game."))


def _fields_in(state: State) -> int:
    return sum(1 for key, held in state.items() if held and key.startswith(f"{FIELD}."))


def _is_among(name: Json, declared: Container[str]) -> bool:
    return isinstance(name, str) and name in declared


def _are_seats(seats: Json) -> bool:
    if not isinstance(seats, list):
        return False
    are_ids = all(seat and is_line(seat, MAX_NAME) and seat == slug(seat) for seat in seats)
    return are_ids and len(set(seats)) == len(seats) <= MAX_SEATS
