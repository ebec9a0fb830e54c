"""Checks that starting from paper gives what playing to the same point does."""

from collections.abc import Iterator

from scripts_engine.effects import Call
from scripts_engine.errors import Fault, Refused
from scripts_engine.expressions import Scope
from scripts_engine.pack import Pack, walk
from scripts_engine.play import set_up
from scripts_engine.saves import carried, enter, fact_question
from scripts_engine.source import where_of
from scripts_engine.state import BATTLE, SEATS, Answers, Key, Outcome, State, differences


def start_point_faults(pack: Pack, setup: Answers, outcome: Outcome) -> Iterator[Fault]:
    """Yields a fault for each start point that differs from play.

    Where play went past a start point, starting there from paper must give the same facts.
    """
    for name, start_point in pack.entries.items():
        if start_point.script not in outcome.states_at_start_points:
            continue
        scope = Scope(pack, outcome.states_at_start_points[start_point.script])
        if _seats_differ(pack, setup, scope):
            continue
        paper = {key: fact_question(scope, key).answer for key in carried(scope, name)}
        try:
            entered = enter(pack, name, setup, paper).state
        except Refused as refusal:
            yield Fault(where_of(name), f"A real game is refused here: {refusal}", "Allow it.")
            continue
        for key in _live_differences(pack, outcome.state, entered):
            problem = f"`{key}` differs between a game started here and one played to here."
            yield Fault(
                where_of(name), problem, "Add it to `carries`, set it in `do`, or reset it."
            )


def _live_differences(pack: Pack, played: State, entered: State) -> Iterator[str]:
    scope = Scope(pack, played)
    for key in map(Key.parse, differences(played, entered)):
        fact = pack.declaration(key)
        if not fact and key.family not in (BATTLE, SEATS, "retired"):
            yield str(key)
        elif fact and not fact.mark and fact.live(scope, key):
            yield str(key._replace(owner="") if fact.per else key)


def _seats_differ(pack: Pack, setup: Answers, scope: Scope) -> bool:
    """Returns whether seats with facts of their own have joined or retired since the set-up."""
    has_facts = any(fact.per and not fact.mark for fact in pack.stored.values())
    return has_facts and scope.playing != set_up(pack, setup).seats


def paper_scripts(pack: Pack) -> set[str]:
    """Returns the scripts that a start point calls. No played game need run them."""
    found: set[str] = set()
    bodies = [start_point.do for start_point in pack.entries.values()]
    while bodies:
        called = {node.call for node, _ in walk(bodies.pop()) if isinstance(node, Call)} - found
        found |= called
        bodies += [pack.routines[name][1] for name in called]
    return found
