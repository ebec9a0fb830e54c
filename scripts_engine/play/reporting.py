"""A state as programs see it: `play --json`, `state.json` and the walkthroughs."""

from scripts_engine.book import (
    NO_BOOK,
    Book,
    BookReader,
    book_moves_on_offer,
    due_sections,
    scenario_statuses,
)
from scripts_engine.expressions import Scope
from scripts_engine.json_types import Json
from scripts_engine.pack import Pack
from scripts_engine.play.moves import on_offer
from scripts_engine.state import AT, STOP, TO_ACT, UP_NEXT, State


def report(pack: Pack, state: State, read: list[str], book: Book = NO_BOOK) -> dict[str, Json]:
    """Returns the game's state as JSON data: where it is, its moves on offer and its facts."""
    scope = Scope(pack, state)
    reported = {
        "at": state[AT],
        "read": read,
        "ending": state[STOP] if scope.stop.ending else None,
        "moves": sorted(on_offer(scope)),
        "facts": public_facts(scope),
    }
    if pack.book:
        reader = BookReader(scope, book)
        statuses = scenario_statuses(reader)
        reported["scenarios"] = {each.scenario.number: each.status for each in statuses}
        reported["due"] = [each.section.number for each in due_sections(reader)]
        if not scope.stop.ending:
            reported["moves"] = sorted([*on_offer(scope), *book_moves_on_offer(reader)])
    return reported


def public_facts(scope: Scope) -> dict[str, Json]:
    """Returns the stored facts except for hidden boards, and the live worked-out values."""
    facts: dict[str, Json] = {}
    for name, fact in scope.pack.every_fact(scope.state):
        for key in fact.keys_for(name, scope.pack, scope.seats):
            facts |= fact.reported(scope, key)
    if scope.state.get(TO_ACT):
        facts["value.to-act"] = scope.state[TO_ACT]
    if scope.state.get(UP_NEXT):
        facts[UP_NEXT] = scope.state[UP_NEXT]
    return dict(sorted(facts.items()))
