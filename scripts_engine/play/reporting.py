"""A state as programs see it: `play --json`, `state.json` and the walkthroughs."""

from typing import Any

from scripts_engine.expressions import Scope, storable
from scripts_engine.facts import Recorded
from scripts_engine.pack import Pack, owners
from scripts_engine.play.moves import on_offer
from scripts_engine.source import where_of
from scripts_engine.squares import near_end
from scripts_engine.state import AT, STOP, TO_ACT, Key, State, key_of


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
    for text, value in scope.state.items():
        fact = scope.pack.declaration(key := Key.parse(text))
        if fact and key.family == "piece":
            if value and fact.label:
                facts[text] = [near_end(place) for place in value]
        elif fact and (value or key.family in ("track", "value")):
            facts[text] = value
    for name, declared in scope.pack.values.items():
        for seat in owners(declared, scope.seats):
            if declared.definition and declared.live(scope, seat):
                facts[key_of("value", name, seat)] = value_of(scope, name, declared, seat)
    if scope.state.get(TO_ACT):
        facts["value.to-act"] = scope.state[TO_ACT]
    return dict(sorted(facts.items()))


def value_of(scope: Scope, name: str, declared: Recorded, seat: str | None) -> Any:
    if not declared.definition:
        return scope.fact(key_of("value", name, seat))
    return storable(declared.definition(scope, declared.locals_for(seat)), scope, where_of(name))
