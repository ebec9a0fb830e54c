"""The slip: what some changes mean for the stickers, markers and pieces on the real table."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from campaigns.display.reasons import fact_words
from scripts_engine import by_hand
from scripts_engine.facts import Board, Sticker, Track
from scripts_engine.grids import place_words
from scripts_engine.panels import printed_code
from scripts_engine.scope import Scope
from scripts_engine.spelling import listed
from scripts_engine.squares import UNPLACED
from scripts_engine.state import Change, Key, State, blank, differences
from scripts_engine.upgrades import current_key


@dataclass(frozen=True)
class Task:
    text: str
    detail: str = ""
    code: str = ""  # of the sticker to draw beside it
    icon: str = ""


def stored_changes(scope: Scope, stored: Mapping[str, Any]) -> dict[str, Change]:
    return {
        current_key(scope.pack, key): Change(c["before"], c["after"]) for key, c in stored.items()
    }


def tasks(scope: Scope, changes: Mapping[str, Change], known: Scope | None = None) -> list[Task]:
    """`scope` is the state after the changes. Stickers that `known` has not met keep to their codes."""
    found: list[Task] = []
    for key in _in_pack_order(scope, changes):
        fact, change = scope.pack.declaration(key), changes.get(str(key))
        if isinstance(fact, Sticker) and fact.marker:
            found += _sticker(known or scope, key, fact, changes, met=not known)
        elif isinstance(fact, Track) and fact.marker and change and _is_live(scope, key):
            found.append(_marker(scope, key, change))
        elif isinstance(fact, Board) and fact.marker and fact.label and change:
            found += _pieces(scope, key, change)
    return found


def from_the_box(scope: Scope) -> list[Task]:
    """Setting the table again. A grid is laid out from its drawing, and not piece by piece."""
    grids = tuple(f"piece.{name}." for name, board in scope.pack.boards.items() if board.grid)
    state: State = {key: value for key, value in scope.state.items() if not key.startswith(grids)}
    return tasks(scope, differences({}, state))


def comparisons(
    scope: Scope, changes: Mapping[str, Change], *, reached: bool = False
) -> list[tuple[str, ...]]:
    """Each live fact that differs: its name, and its value before and after."""
    keys = (Key.parse(text) for text in sorted(changes))
    return [
        (
            by_hand.title(scope, key, reached),
            *(fact_words(scope, key, v) for v in _ends(changes[str(key)])),
        )
        for key in keys
        if (fact := scope.pack.declaration(key)) and fact.label and _is_live(scope, key)
    ]


def _ends(change: Change) -> tuple[Any, Any]:
    return change.before, change.after


def _is_live(scope: Scope, key: Key) -> bool:
    fact = scope.pack.declaration(key)
    if fact is None or (fact.per and key.owner not in scope.seats):
        return False
    return fact.live(scope, key.owner if fact.per else None)


def _in_pack_order(scope: Scope, changes: Mapping[str, Change]) -> list[Key]:
    """Stickers, then markers, then pieces. A sticker's two keys count as one."""
    keys = {Key.parse(text.replace("cancelled.", "sticker.", 1)) for text in changes if "." in text}
    names = [*scope.pack.stickers, *scope.pack.tracks]
    return sorted(keys, key=lambda k: (names.index(k.name) if k.name in names else len(names), k))  # type: ignore[arg-type]


def _sticker(
    scope: Scope, key: Key, sticker: Sticker, changes: Mapping[str, Change], *, met: bool
) -> Iterator[Task]:
    def rise(family: str) -> int:
        change = changes.get(str(key._replace(family=family)))
        return (change.after or 0) - (change.before or 0) if change else 0

    def task(verb: str, count: int, detail: str) -> Task:
        copies = f"{count} × " if count > 1 else ""
        return Task(f"{verb} {copies}**{name}**.", detail, printed_code(key.name), icon)

    name = by_hand.title(scope, key._replace(owner=""), met)
    icon = (sticker.icon if name != key.name else "") or "star"
    where = ", ".join(filter(None, [key.owner and scope.words(key.owner), sticker.where]))
    where = where and f"{where[0].upper()}{where[1:]}."
    covered = rise("cancelled")
    if placed := rise("sticker") + covered:
        yield task("Stick on" if placed > 0 else "Take off", abs(placed), where)
    if covered > 0:
        yield task("Cancel", covered, f"{where} Cover it, and leave its number showing.".strip())
    elif covered < min(placed, 0):
        yield task("Uncover", min(placed, 0) - covered, f"{where} It counts again.".strip())


def _marker(scope: Scope, key: Key, change: Change) -> Task:
    name = by_hand.title(scope, key).replace(": ", ", ", 1)
    before, after = (fact_words(scope, key, value) for value in _ends(change))
    way = f"to {after}" if change.before is None else f"from {before} to {after}"
    return Task(f"{name}: marker **{way}**.")


def _pieces(scope: Scope, key: Key, change: Change) -> Iterator[Task]:
    before, after = (Counter(places or blank(str(key))) for places in _ends(change))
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
        yield Task(f"Place **{kind}**: **{words(come)}**.", board)
    if waiting := come.count(UNPLACED):
        copies = f"{waiting} × " if waiting > 1 else ""
        yield Task(f"Place {copies}**{kind}**.", f"{board} Then give the square in the log.")
