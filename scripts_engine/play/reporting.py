"""A state as programs see it: `play --json`, `state.json` and the walkthroughs."""

from typing import Any

from scripts_engine.expressions import Scope
from scripts_engine.pack import Pack
from scripts_engine.play.moves import on_offer
from scripts_engine.state import AT, STOP, TO_ACT, UP_NEXT, State


def report(pack: Pack, state: State, read: list[str]) -> dict[str, Any]:
    scope = Scope(pack, state)
    return {
        "at": state[AT],
        "read": read,
        "ending": state[STOP] if scope.stop.ending else None,
        "moves": sorted(on_offer(scope)),
        "facts": public_facts(scope),
    }


def public_facts(scope: Scope) -> dict[str, Any]:
    """The stored facts but for hidden boards, and the worked-out values that are live."""
    facts: dict[str, Any] = {}
    for name, fact in scope.pack.every_fact(scope.state):
        for key in fact.keys_for(name, scope.pack, scope.seats):
            facts |= fact.reported(scope, key)
    if scope.state.get(TO_ACT):
        facts["value.to-act"] = scope.state[TO_ACT]
    if scope.state.get(UP_NEXT):
        facts[UP_NEXT] = scope.state[UP_NEXT]
    return dict(sorted(facts.items()))
