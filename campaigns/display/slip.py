"""The slip: what some changes mean for the stickers, markers and pieces on the real table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from campaigns.display.reasons import fact_words
from scripts_engine import UNPLACED, Change, Key, differences, listed
from scripts_engine.expressions import Scope
from scripts_engine.facts import Board, Sticker, Track
from scripts_engine.saves import current_key, fact_title, has_met
from scripts_engine.scene import place_words, printed_code


@dataclass(frozen=True)
class Task:
    text: str
    detail: str = ""
    code: str = ""  # of the sticker to draw beside it
    icon: str = ""


class Comparison(NamedTuple):
    name: str
    before: str
    after: str


def stored_changes(scope: Scope, stored: Mapping[str, Any]) -> dict[str, Change]:
    return {
        current_key(scope.pack, key): Change(c["before"], c["after"]) for key, c in stored.items()
    }


def tasks(scope: Scope, changes: Mapping[str, Change], known: Scope | None = None) -> list[Task]:
    """`scope` is the state after the changes. Stickers that `known` has not met go by code."""
    found: list[Task] = []
    for key in _on_the_table(scope, changes):
        if key.family == "sticker":
            found += _sticker(known or scope, key, changes, met=not known)
        elif key.family == "track":
            found.append(_marker(scope, key, changes[str(key)]))
        else:
            found += _pieces(scope, key, changes[str(key)])
    return found


def from_the_box(scope: Scope) -> list[Task]:
    """Setting the table again. A grid is laid out from its drawing, and not piece by piece."""
    grids = [name for name, board in scope.pack.boards.items() if board.grid]
    changes = differences({}, scope.state)
    found: list[Task] = []
    for key in _on_the_table(scope, changes):
        if key.family == "sticker":
            found += _sticker_to_check(scope, key)
        elif key.family == "track":
            found.append(_marker(scope, key, changes[str(key)]))
        elif key.owner not in grids:
            found += _pieces(scope, key, changes[str(key)])
    return found


def comparisons(scope: Scope, changes: Mapping[str, Change]) -> list[Comparison]:
    """What an entry did to each fact that is live in `scope`."""
    return [
        _compared(fact_title(scope, key, met=True), key, changes[str(key)], scope, scope)
        for key in _live(scope, changes)
    ]


def beside_the_tasks(now: Scope, then: Scope) -> list[Comparison]:
    """How two states differ, but for what `tasks` says of them."""
    changes = differences(now.state, then.state)
    said = _on_the_table(then, changes)
    found = [
        _compared(fact_title(now, key), key, changes[str(key)], now, then)
        for key in _live(now, changes)
        if _as_one(key) not in said and (key.family == "piece" or key.owner in ("", *then.seats))
    ]
    seats = Comparison("Who plays", now.words(now.seats), then.words(then.seats))
    return [seats, *found] if seats.before != seats.after else found


def _compared(name: str, key: Key, change: Change, now: Scope, then: Scope) -> Comparison:
    before, after = fact_words(now, key, change.before), fact_words(then, key, change.after)
    return Comparison(name, before, after)


def _live(scope: Scope, keys: Iterable[str]) -> list[Key]:
    return [key for key in map(Key.parse, sorted(keys)) if _is_live(scope, key)]


def _is_live(scope: Scope, key: Key) -> bool:
    fact = scope.pack.declaration(key)
    if not (fact and fact.label) or (fact.per and key.owner not in scope.seats):
        return False
    return fact.live(scope, key.owner if fact.per else None)


def _as_one(key: Key) -> Key:
    """A sticker's active and cancelled copies are one thing on the table."""
    return key._replace(family="sticker") if key.family == "cancelled" else key


def _on_the_table(scope: Scope, keys: Iterable[str]) -> list[Key]:
    """The facts that have something real to move: stickers, then markers, then pieces."""

    def is_real(key: Key) -> bool:
        fact = scope.pack.declaration(key)
        if isinstance(fact, Track):
            return fact.marker and _is_live(scope, key)
        return isinstance(fact, Sticker | Board) and fact.marker and bool(fact.label)

    order = {str(name): n for n, name in enumerate([*scope.pack.stickers, *scope.pack.tracks])}
    real = {_as_one(key) for key in map(Key.parse, keys) if is_real(key)}
    return sorted(real, key=lambda key: (order.get(key.name, len(order)), key))


def _sticker(scope: Scope, key: Key, changes: Mapping[str, Change], *, met: bool) -> Iterator[Task]:
    def rise(family: str) -> int:
        change = changes.get(str(key._replace(family=family)))
        return (change.after or 0) - (change.before or 0) if change else 0

    def task(wording: str, count: int, more: str = "") -> Task:
        return _sticker_task(scope, key, wording, count, more, met=met)

    covered = rise("cancelled")
    if placed := rise("sticker") + covered:
        yield task("Stick on {}." if placed > 0 else "Take off {}.", abs(placed))
    if covered > 0:
        yield task("Cancel {}.", covered, "Cover it, and leave its number showing.")
    elif covered < min(placed, 0):
        yield task("Uncover {}.", min(placed, 0) - covered, "It counts again.")


def _sticker_to_check(scope: Scope, key: Key) -> Iterator[Task]:
    for family, state in (("sticker", "active"), ("cancelled", "cancelled")):
        if count := scope.fact(str(key._replace(family=family))):
            wording = f"{{}} {'is' if count == 1 else 'are'} {state}."
            yield _sticker_task(scope, key, wording, count, "", met=True)


def _sticker_task(
    scope: Scope, key: Key, wording: str, count: int, more: str, *, met: bool
) -> Task:
    sticker = scope.pack.declaration(key)
    assert isinstance(sticker, Sticker)
    met = met or has_met(scope, key)
    name = fact_title(scope, key._replace(owner=""), met)
    where = ", ".join(filter(None, [key.owner and scope.words(key.owner), sticker.where]))
    detail = f"{where[0].upper()}{where[1:]}. {more}".strip() if where else more
    copies = f"{count} × " if count > 1 else ""
    icon = sticker.icon if met and sticker.icon else "star"
    return Task(wording.format(f"{copies}**{name}**"), detail, printed_code(key.name), icon)


def _marker(scope: Scope, key: Key, change: Change) -> Task:
    name = fact_title(scope, key).replace(": ", ", ", 1)
    before, after = fact_words(scope, key, change.before), fact_words(scope, key, change.after)
    way = f"on **{after}**" if change.before is None else f"**from {before} to {after}**"
    return Task(f"{name}: marker {way}.")


def _pieces(scope: Scope, key: Key, change: Change) -> Iterator[Task]:
    before, after = Counter(change.before or []), Counter(change.after or [])
    gone, come = list((before - after).elements()), list((after - before).elements())
    kind, board = scope.words(key.name), f"{scope.words(key.owner)}."

    def words(places: list[Any]) -> str:
        return listed([place_words(scope, place) for place in places if place != UNPLACED])

    if len(gone) == len(come) == 1 and UNPLACED not in (*gone, *come):
        yield Task(f"Move **{kind}** from {words(gone)} to **{words(come)}**.", board)
        return
    if gone:
        squares = f" from {words(gone)}" if set(gone) != {UNPLACED} else ""
        yield Task(f"Remove **{kind}**{squares}.", board)
    if set(come) - {UNPLACED}:
        yield Task(f"Place **{kind}** on **{words(come)}**.", board)
    if waiting := come.count(UNPLACED):
        copies = f"{waiting} × " if waiting > 1 else ""
        yield Task(f"Place {copies}**{kind}**.", f"{board} Then give the square in the log.")
