"""Is a state one that its pack allows? Asked of imports, corrections and the checker's games."""

from typing import Any

from scripts_engine.arguments import MAX_NAME
from scripts_engine.effects import broken_limit, check_far_end, is_place
from scripts_engine.errors import PackError, Refused
from scripts_engine.expressions import Scope
from scripts_engine.facts import Board, DeclaredFact, Recorded, Sticker, Track
from scripts_engine.pack import Pack
from scripts_engine.play import public_facts
from scripts_engine.scene import Scene
from scripts_engine.spelling import slug, tidy
from scripts_engine.squares import far_end, near_end
from scripts_engine.state import AT, MAX_SEATS, SEATS, STOP, TO_ACT, Key, State


def check_playable(pack: Pack, state: State) -> None:
    """Refuses a state that is outside the declarations, cannot be shown, or has no move."""
    try:
        check_declared(pack, state)
        scene = Scene(pack, state)
        scene.work_out()
        public_facts(scene.scope)
    except PackError as error:
        raise Refused("These facts do not fit together in this game.") from error
    if not (scene.moves or scene.stop.ending):
        raise Refused("That would leave the group with no move.")


def check_declared(pack: Pack, state: State) -> None:
    _check_cursor(pack, state)
    scope = Scope(pack, state)
    for text, value in state.items():
        if text.startswith("piece.") and not _is_places(value):
            raise Refused("A board holds lists of places.", text)
    # A track's ends may hang on a value, so values are checked first.
    for text in sorted(state, key=lambda text: not text.startswith("value.")):
        key = Key.parse(text)
        if key.family == "name" and not _is_name(state[text]):
            raise Refused("A seat's name is not a name.", text)
        if (fact := pack.declaration(key)) and not _allowed(scope, fact, key, state[text]):
            label = fact.label or key.name
            raise Refused(f"{label} cannot be that in this game.", text)


def _check_cursor(pack: Pack, state: State) -> None:
    stop, at, seats = state.get(STOP), state.get(AT), state.get(SEATS)
    if not (
        isinstance(stop, str) and stop in pack.stops and isinstance(at, str) and at in pack.parts
    ):
        raise Refused("It stands at a point that this game does not have.")
    if not (
        isinstance(seats, list)
        and all(_is_name(seat) and seat == slug(seat) for seat in seats)
        and len(set(seats)) == len(seats) <= MAX_SEATS
        and state.get(TO_ACT) in (None, *seats)
    ):
        raise Refused("Its seats do not fit this game.")


def _is_name(name: Any) -> bool:
    return isinstance(name, str) and 0 < len(name) <= MAX_NAME and name == tidy(name)


def _is_places(stored: Any) -> bool:
    return isinstance(stored, list) and all(isinstance(each, str | int) for each in stored)


def _allowed(scope: Scope, fact: DeclaredFact, key: Key, value: Any) -> bool:
    if isinstance(fact, Board):
        return _pieces_fit(scope, key, value)
    seat = key.owner or None
    if seat not in (scope.seats if fact.per else [None]):
        return False
    if isinstance(fact, Recorded):
        return fact.allows(value, scope, seat)
    if isinstance(fact, Track):
        low, high = fact.bounds(scope, seat)
    else:
        assert isinstance(fact, Sticker)
        low, high = fact.bounds(key.family)
    return type(value) is int and low <= value <= high


def _pieces_fit(scope: Scope, key: Key, stored: list[Any]) -> bool:
    """Could each piece have been put there, with all the others in place?"""
    board, kind, places = key.owner, key.name, [near_end(each) for each in stored]
    if places and (problem := broken_limit(scope, board, kind, places)):
        raise Refused(problem, str(key))
    if not all(is_place(scope, board, place) for place in places):
        return False
    for each in stored:
        if far := far_end(each):
            check_far_end(scope, board, kind, near_end(each), far)
    return True
