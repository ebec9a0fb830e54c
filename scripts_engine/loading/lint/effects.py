"""Lint warnings for effects: one that can never run, or that does not fit what it acts on."""

from collections.abc import Iterator
from itertools import pairwise

from scripts_engine.effects import Do, Effect, FactEffect, First, Goto, Put, Reset, Set, Take
from scripts_engine.errors import Fault
from scripts_engine.expressions import NOTHING, Expression
from scripts_engine.loading.links import references
from scripts_engine.loading.lint.ranges import (
    constants,
    fact_range,
    place_range,
    seat_range,
)
from scripts_engine.pack import Pack, walk, walk_pack


def effect_warnings(pack: Pack) -> Iterator[Fault]:
    cases = set()  # the ids of each `first`'s list, in which a `goto` hides no later effect
    for node, _ in walk_pack(pack):
        match node:
            case First():
                cases.add(id(node.first))
                yield from _hidden_cases(node)
            case [Effect(), *_] if id(node) not in cases:
                yield from _hidden_effects(list(node))
            case Goto():
                yield from _goto_warnings(pack, node)
            case Reset() if node.seat is not NOTHING:
                yield from _reset_warnings(pack, node)
            case FactEffect():
                yield from _seat_warnings(pack, node)
                if isinstance(node, Set):
                    yield from _set_warnings(pack, node)
            case Put() | Take() if places := place_range(pack, node.board.constant):
                yield from places.lint_warnings("place", constants(node.place), node.where())


def _hidden_cases(first: First) -> Iterator[Fault]:
    for case, following in pairwise(first.first):
        if not case.condition:
            problem = "This is never run: the case above it has no `if`."
            yield Fault(
                following.where(),
                problem,
                "Give the case above an `if`, or move that case to the end.",
            )
            return


def _hidden_effects(effects: list[Effect]) -> Iterator[Fault]:
    for effect, following in pairwise(effects):
        if not effect.condition and _leaves(effect):
            problem = "This is never run: the `goto` above it always leaves."
            yield Fault(following.where(), problem, "Put it first, or give the `goto` an `if`.")
            return


def _leaves(effect: Effect) -> bool:
    """Returns whether an effect, once it runs, always comes to a `goto`."""
    match effect:
        case Do():
            return any(not each.condition and _leaves(each) for each in effect.do)
        case First():
            return not effect.first[-1].condition and all(map(_leaves, effect.first))
    return isinstance(effect, Goto)


def _goto_warnings(pack: Pack, goto: Goto) -> Iterator[Fault]:
    script = pack.routines.get(goto.goto.constant)
    if script and script[0]:
        yield Fault(goto.where(), "This script has parameters.", "Use `call`.")
    elif script and goto.ask is not NOTHING:
        yield Fault(goto.where(), "Only a stop can ask a seat.", "Remove `ask`.")
    elif seats := seat_range(pack):
        yield from seats.lint_warnings("ask", constants(goto.ask), goto.where())


def _seat_warnings(pack: Pack, effect: FactEffect) -> Iterator[Fault]:
    if not (fact := pack.stored.get(_subject(pack, effect))):
        return
    if bool(fact.per) != (effect.seat is not NOTHING):
        yield effect.seat_fault(fact)
    elif seats := seat_range(pack):
        yield from seats.lint_warnings("seat", constants(effect.seat), effect.where())


def _reset_warnings(pack: Pack, reset: Reset) -> Iterator[Fault]:
    for name in reset.reset:
        if not pack.stored[name].per:
            yield reset.seat_fault(name)


def _subject(pack: Pack, effect: FactEffect) -> str:
    """Returns the fact that an effect's own verb names, unless that is worked out."""
    for node, _ in walk(effect):
        if isinstance(node, Expression):
            continue
        for kind, name, _ in references(pack, node):
            if kind != "ruling":
                return name
    return ""


def _set_warnings(pack: Pack, effect: Set) -> Iterator[Fault]:
    allowed = fact_range(pack, effect.set)
    is_list = bool(effect.to.parts)
    if not allowed or isinstance(effect.to.run, Expression):
        return
    if allowed.several != is_list and constants(effect.to):
        holds = "a list" if allowed.several else "one thing, not a list"
        remedy = "Write a list, as in `[a, b]`, only for a `some_of`."
        yield Fault(effect.where(), f"`{effect.set}` holds {holds}.", remedy)
    else:
        yield from allowed.lint_warnings(effect.set, constants(effect.to), effect.where())
