"""What corrections and starts from paper share: asking for a fact, and reading the answer."""

from scripts_engine.arguments import Question
from scripts_engine.effects import Run
from scripts_engine.errors import Refused
from scripts_engine.expressions import Scope
from scripts_engine.facts import DeclaredFact
from scripts_engine.json_types import Json
from scripts_engine.language import labelled
from scripts_engine.state import Key


def keys_of(scope: Scope, name: str) -> list[Key]:
    fact = scope.pack.stored[name]
    keys = fact.keys_for(name, scope.pack, scope.seats)
    return [key for key in keys if fact.can_be_edited(scope, key)]


def fact_title(scope: Scope, key: Key, met: bool = False) -> str:
    """Returns a fact's name. A sticker that the group has not met goes by its code alone."""
    fact = scope.declaration(key)
    return fact.title(scope, key, met) if fact and fact.label else key.name


def fact_words(scope: Scope, key: Key, value: Json) -> str:
    """Returns one of a fact's values, present or past, in a player's words."""
    fact = scope.declaration(key)
    return fact.words(scope, key, value) if fact else scope.words(value)


def fact_question(scope: Scope, key: str) -> Question:
    """Returns the question that asks for a fact, with its present value as the answer."""
    return _declared(scope, key).question(scope, Key.parse(key))


def read_answer(scope: Scope, key: str, typed: list[str]) -> Json:
    parsed = Key.parse(key)
    try:
        return _declared(scope, key).read(scope, parsed, typed)
    except Refused as refusal:
        raise Refused(labelled(fact_title(scope, parsed), str(refusal)), key) from None


def apply_always_rules(run: Run, given: list[str]) -> None:
    """Runs the pack's `always`, which works out what follows and refuses what cannot be."""
    run.play(run.pack.always, {"given": given})


def _declared(scope: Scope, key: str) -> DeclaredFact:
    fact = scope.declaration(Key.parse(key))
    assert fact, key
    return fact
