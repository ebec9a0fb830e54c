"""The fight's rows, worked out for drawing."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from scripts_engine.expressions import Scope
from scripts_engine.facts import NO_END, OUT, TICKED, Track
from scripts_engine.pack import DeclaredMove
from scripts_engine.pack.fight import (
    COLOURS,
    Fight,
    Fighter,
    Side,
    held_about,
    item_about,
)
from scripts_engine.scene.offers import Offer, pressable
from scripts_engine.spelling import form_value
from scripts_engine.state import Key

Counting = Literal["down", "up", "unknown"]


@dataclass(frozen=True, slots=True)
class Start:
    """The mark that gives a fighter its starting number."""

    key: str
    names_the_fighter: bool = False
    kind: str = ""  # for which it is remembered, if it is


@dataclass(frozen=True, slots=True, kw_only=True)
class FighterRow:
    id: str  # its counter's key
    fighter: str  # as a mark names it
    name: str
    seat: str
    card: str
    hint: str
    help: str
    reminder: str
    colour: str
    counting: Counting
    key: str  # that a hit marks
    number: int | None
    full: int | None
    low: int
    high: int
    start: Start
    is_drawn: bool  # its counter has a drawer of its own
    is_enemy: bool
    is_shielded: bool
    is_ticked: bool
    is_defeated: bool
    is_put_away: bool


@dataclass(frozen=True, slots=True)
class Addable:
    key: str
    label: str


@dataclass(frozen=True, slots=True)
class ShownSide:
    label: str
    is_enemy: bool
    rows: list[FighterRow]
    addable: list[Addable]


@dataclass(frozen=True, slots=True, kw_only=True)
class ShownFight:
    unit: str
    is_minor: bool
    round: int | None
    round_key: str
    ticks_key: str
    ticks_label: str
    damage_key: str
    sides: list[ShownSide]
    prompts: list[Offer]
    facts: frozenset[str]  # the names of those that it draws

    @property
    def rows(self) -> list[FighterRow]:
        return [row for side in self.sides for row in side.rows]


def shown_fight(scope: Scope, moves: dict[str, DeclaredMove]) -> ShownFight | None:
    fight = scope.pack.fight
    if not fight or not fight.is_on(scope):
        return None
    names = [fight.round, fight.ticks, fight.damage, *(group.counter for group in fight.groups)]
    return ShownFight(
        unit=fight.unit,
        is_minor=fight.minor,
        round=scope.look_up(fight.round) if fight.round else None,
        round_key=f"track.{fight.round}" if fight.round else "",
        ticks_key=f"list.{fight.ticks}" if fight.ticks else "",
        ticks_label=scope.pack.lists[fight.ticks].label if fight.ticks else "",
        damage_key=f"list.{fight.damage}" if fight.damage else "",
        sides=[_side(scope, fight, side) for side in fight.sides],
        prompts=_prompts(scope, fight, moves),
        facts=frozenset(filter(None, names)),
    )


def _prompts(scope: Scope, fight: Fight, moves: dict[str, DeclaredMove]) -> list[Offer]:
    offers = [
        pressable(button, scope, moves, local)
        for button in fight.prompts
        for local in button.rounds(button.condition, scope, {})
    ]
    return [offer for offer in offers if offer and not offer.barred]


def _side(scope: Scope, fight: Fight, side: Side) -> ShownSide:
    rows, addable = [], []
    for group in side.fighters:
        rows += [_row(scope, fight, side, fighter) for fighter in group.present(scope)]
        key = Key("list", "", group.counter)
        if group.add and scope.pack.lists[group.counter].live(scope, key):
            addable.append(Addable(str(key), group.add))
    return ShownSide(side.label, side.enemy, rows, addable)


def _row(scope: Scope, fight: Fight, side: Side, fighter: Fighter) -> FighterRow:
    group, local = fighter.group, fighter.local
    fact = scope.pack.readable[group.counter]
    card = fact.card if isinstance(fact, Track) and not fact.per else None
    count = _count(scope, fight, fighter)
    full = _full(scope, fighter)
    tick = held_about(scope, fight.ticks, fighter.id)
    colour = group.colour(scope, local) if group.colour else ""
    is_defeated = side.enemy and fighter.number == 0
    return FighterRow(
        id=str(fighter.key),
        fighter=form_value(fighter.id),
        name=scope.pack.cards[card].label(scope) if card else scope.words(fighter.id),
        seat=fighter.key.owner,
        card=card or "",
        hint=group.hint(scope, local),
        help=group.help(scope, local),
        reminder=group.reminder(scope, local),
        colour=colour if colour in COLOURS else "",
        counting=count.counting,
        key=str(count.key),
        number=count.number,
        full=full if count.high == NO_END else count.high,
        low=count.low,
        high=count.high,
        start=_start(scope, fighter, is_full_known=full is not None),
        is_drawn=fact.is_drawn(scope, fighter.key.whole),
        is_enemy=side.enemy,
        is_shielded=bool(group.shielded and group.shielded(scope, local)),
        is_ticked=tick == TICKED,
        is_defeated=is_defeated,
        is_put_away=is_defeated and tick == OUT,
    )


class _Count(NamedTuple):
    counting: Counting
    key: Key
    number: int | None
    low: int = 0
    high: int = NO_END


def _count(scope: Scope, fight: Fight, fighter: Fighter) -> _Count:
    """Returns what a hit marks: the fighter's counter, or its damage if that counts up instead."""
    if fighter.number is None and fight.damage:
        damage = item_about(scope, fight.damage, fighter.id)
        if damage.value is not None:
            return _Count("up", damage.key, damage.value)
    fact = scope.pack.readable[fighter.group.counter]
    low, high = fact.bounds(scope, fighter.key) if isinstance(fact, Track) else (0, NO_END)
    counting: Counting = "unknown" if fighter.number is None else "down"
    return _Count(counting, fighter.key, fighter.number, low, high)


def _full(scope: Scope, fighter: Fighter) -> int | None:
    name = fighter.group.full
    if name in scope.pack.tracks:
        return scope.pack.tracks[name].value(scope, Key("track", fighter.key.owner, name))
    full: int | None = held_about(scope, name, fighter.kind(scope))
    return full


def _start(scope: Scope, fighter: Fighter, *, is_full_known: bool) -> Start:
    """Returns the mark for a starting number: on the `full` fact, or else on the counter."""
    name = fighter.group.full
    if not name or is_full_known:
        return Start(str(fighter.key))
    kind = scope.words(fighter.kind(scope))
    if name in scope.pack.tracks:
        return Start(str(Key("track", fighter.key.owner, name)), kind=kind)
    return Start(f"list.{name}", names_the_fighter=True, kind=kind)
