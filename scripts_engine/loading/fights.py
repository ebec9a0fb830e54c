"""Finds the facts that a fight names and cannot use. A pack with any does not load."""

from collections.abc import Iterator

from scripts_engine.effects import EndRound
from scripts_engine.errors import Fault
from scripts_engine.facts import TICK_STATES, DeclaredFact, ItemList, Track
from scripts_engine.pack import Pack, walk_pack
from scripts_engine.pack.fight import Fighters
from scripts_engine.source import where_of

SHARED_COUNTED_LIST = "a list with `counted: true`, `mark: true` and no `per`"


def fight_faults(pack: Pack) -> Iterator[Fault]:
    fight = pack.fight
    if not fight:
        if any(isinstance(node, EndRound) for node, _ in walk_pack(pack)):
            problem = "`end-round` ends a round of the fight, and this pack has none."
            yield Fault(where_of(pack.setup.start), problem, "Declare `fight`.")
        return
    facts = pack.readable
    if fight.round in facts and not _is_track(facts[fight.round], per=None):
        yield _unfit(fight.round, "round", "a track with `mark: true` and no `per`")
    if fight.ticks in facts and not _is_ticks(facts[fight.ticks]):
        wanted = "a list with `mark: true`, no `per`, and `states: [no, yes]` or `[no, yes, out]`"
        yield _unfit(fight.ticks, "ticks", wanted)
    if fight.damage in facts and not _is_counted_list(facts[fight.damage]):
        yield _unfit(fight.damage, "damage", SHARED_COUNTED_LIST)
    for group in fight.groups:
        if group.counter in facts:
            yield from _group_faults(facts, group)


def _group_faults(facts: dict[str, DeclaredFact], group: Fighters) -> Iterator[Fault]:
    counter = facts[group.counter]
    is_by_seat = _is_track(counter, per="seat")
    is_on_a_card = _is_track(counter, per=None) and counter.card
    if not (is_by_seat or is_on_a_card or _is_counted_list(counter)):
        wanted = f"a markable track that has `per` or `card`, or {SHARED_COUNTED_LIST}"
        yield _unfit(group.counter, "counter", wanted)
    if group.add and not (isinstance(counter, ItemList) and counter.open):
        yield _unfit(group.counter, "add", "a `counter` that is an open list")
    if group.full in facts:
        full = facts[group.full]
        is_its_track = isinstance(counter, Track) and _is_track(full, per=counter.per)
        if not (is_its_track or _is_counted_list(full)):
            wanted = f"a markable track with the counter's `per`, or {SHARED_COUNTED_LIST}"
            yield _unfit(group.full, "full", wanted)


def _is_track(fact: DeclaredFact, per: str | None) -> bool:
    return isinstance(fact, Track) and fact.mark and fact.per == per


def _is_counted_list(fact: DeclaredFact) -> bool:
    return isinstance(fact, ItemList) and fact.mark and fact.counted and not fact.per


def _is_ticks(fact: DeclaredFact) -> bool:
    if not isinstance(fact, ItemList) or fact.counted or fact.per:
        return False
    return fact.mark and fact.states in (TICK_STATES, TICK_STATES[:2])


def _unfit(name: str, key: str, wanted: str) -> Fault:
    return Fault(where_of(name), f"The fight's `{key}` cannot use `{name}`.", f"It needs {wanted}.")
