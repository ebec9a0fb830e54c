"""Facts that the GM gives by hand: a correction, or all that a group carries in from paper."""

import re
from collections.abc import Iterator
from typing import Any

from scripts_engine.arguments import Kind, Option, Question, square_on, tidy_answers, whole_number
from scripts_engine.effects import Run, in_order
from scripts_engine.errors import Refused
from scripts_engine.expressions import Scope
from scripts_engine.facts import Board, DeclaredFact, Recorded, Sticker, Track
from scripts_engine.pack import Pack
from scripts_engine.play import open_at, set_up
from scripts_engine.saves.validity import check_playable
from scripts_engine.scene import printed_code, value_words
from scripts_engine.spelling import match, spell
from scripts_engine.squares import span
from scripts_engine.state import Answers, Key, Outcome, State, when_absent


def correctable(scope: Scope) -> list[str]:
    """The keys of the stored facts that the sheet shows, or would show."""
    return [
        text
        for name, fact in scope.pack.stored.items()
        for text in keys_of(scope, name)
        if fact.label and fact.live(scope, Key.parse(text).owner if fact.per else None)
    ]


def keys_of(scope: Scope, name: str) -> Iterator[str]:
    fact = scope.pack.stored[name]
    for text in scope.pack.starts(name, scope.seats):
        key = Key.parse(text)
        if isinstance(fact, Board) and not fact.holds_kind(key.name, scope):
            continue
        if not isinstance(fact, Sticker) or fact.live(scope, key.owner or None):
            yield text


def has_met(scope: Scope, sticker: Key) -> bool:
    return any(map(scope.state.get, sticker.both_sides))


def fact_title(scope: Scope, key: Key, met: bool = False) -> str:
    """A fact's name. A sticker that the group has not met goes by its code alone."""
    fact = scope.pack.declaration(key)
    if fact is None:
        return key.name
    if isinstance(fact, Board):
        return f"{scope.words(key.name)} ({fact.label})"
    name = fact.label
    if isinstance(fact, Sticker) and (code := printed_code(key.name)):
        name = f"{name} ({code})" if met or has_met(scope, key) else code
    return f"{scope.words(key.owner)}: {name}" if key.owner else name


def fact_question(scope: Scope, text: str) -> Question:
    """Asks for a fact, with its present value as the answer."""
    key = Key.parse(text)
    fact, value = scope.pack.declaration(key), scope.fact(text)
    label = fact_title(scope, key) + (", cancelled" if key.family == "cancelled" else "")
    answer = [spell(each) for each in (value if isinstance(value, list) else [value])]
    if isinstance(fact, Board) and fact.grid:
        squares = [", ".join(answer).replace(":", " to ")]
        hint = f"Squares from {fact.grid}, with commas between. “Unplaced” is one with no square."
        return Question(text, "square", label, hint, required=False, answer=squares)
    if (bounds := _bounds(scope, fact, key)) is not None:
        answer = [] if value is None else answer
        return Question(text, "number", label, "", False, answer, low=bounds[0], high=bounds[1])
    options = [
        Option(spell(each), _words(scope, fact, key, each)) for each in _options(scope, fact, key)
    ]
    kind: Kind = "some-of" if isinstance(_if_empty(fact, text), list) else "one-of"
    return Question(text, kind, label, "", False, answer, options)


def _if_empty(fact: DeclaredFact | None, text: str) -> Any:
    """What a fact becomes when its field is left empty."""
    return fact.first if isinstance(fact, Track | Recorded) else when_absent(text)


def read_answer(scope: Scope, text: str, typed: list[str]) -> Any:
    key = Key.parse(text)
    fact = scope.pack.declaration(key)
    try:
        return _read(scope, fact, key, typed)
    except Refused as refusal:
        raise Refused(f"{fact_title(scope, key)}: {refusal}", text) from None


def correct_facts(
    pack: Pack, state: State, answers: Answers, *, even_if_same: bool = False
) -> Outcome:
    """Sets facts outright. No passage is read, and the game stays at its stop."""
    run = Run(pack, state)
    if not answers or not set(answers) <= set(correctable(run)):
        raise Refused("That is not a fact that can be corrected now.")
    typed = tidy_answers(answers)
    run.passage = "a correction"
    for text in answers:
        run.write(text, read_answer(run, text, typed.get(text, [])))
    try:
        settle(run, list(answers))
    except Refused:
        if is_settled(pack, state):  # A save that already breaks a rule can be mended in steps.
            raise
    names = dict.fromkeys(fact_title(run, Key.parse(text)) for text in answers)
    outcome = run.outcome(f"Corrected by hand: **{', '.join(names)}**")
    if not (outcome.changes or even_if_same):
        raise Refused("That is what Loremark already has.")
    check_playable(pack, outcome.state)
    return outcome


def settle(run: Run, given: list[str]) -> None:
    """Runs the pack's `always`, which works out what follows and refuses what cannot be."""
    run.play(run.pack.always, {"given": given})


def is_settled(pack: Pack, state: State) -> bool:
    try:
        settle(Run(pack, state), [])
    except Refused:
        return False
    return True


def carried(scope: Scope, entry: str) -> list[str]:
    """The keys that an entry asks for."""
    return [text for name in scope.pack.entries[entry].carries for text in keys_of(scope, name)]


def enter(pack: Pack, entry: str, setup: Answers, facts: Answers) -> Outcome:
    """A new game that starts part of the way through, with the facts that carry over."""
    if entry not in pack.entries:
        raise Refused("This game cannot be started there.")
    run, typed = set_up(pack, setup), tidy_answers(facts)
    keys = carried(run, entry)
    if extra := [text for text in typed if text not in keys]:
        raise Refused(f"“{extra[0][:60]}” does not carry over.")
    run.passage = "your paper save"
    for text in sorted(keys, key=lambda text: not text.startswith("value.")):
        if (value := read_answer(run, text, typed.get(text, []))) != run.fact(text):
            run.write(text, value)
    run.passage = ""
    way = pack.entries[entry]
    open_at(run, way.do, way.script)
    settle(run, keys)
    outcome = run.outcome(f"Started from paper, at **{way.label}**")
    check_playable(pack, outcome.state)
    return outcome


def _bounds(scope: Scope, fact: DeclaredFact | None, key: Key) -> tuple[int, int] | None:
    if isinstance(fact, Track):
        return fact.bounds(scope, key.owner or None)
    if isinstance(fact, Sticker):
        return fact.bounds(key.family)
    return fact.number if isinstance(fact, Recorded) else None


def _options(scope: Scope, fact: DeclaredFact | None, key: Key) -> list[Any]:
    if isinstance(fact, Board):
        return fact.places.options(scope)
    assert isinstance(fact, Recorded)
    local = fact.locals_for(key.owner)
    if fact.some_of:
        return fact.some_of.options(scope, local)
    options = fact.one_of.options(scope, local) if fact.one_of else [True, False]
    return options if spell(fact.start) in map(spell, options) else [fact.start, *options]


def _words(scope: Scope, fact: DeclaredFact | None, key: Key, option: Any) -> str:
    if isinstance(fact, Recorded) and not fact.some_of:
        return value_words(scope, fact, option, key.owner or None)
    return scope.words(option)


def _read(scope: Scope, fact: DeclaredFact | None, key: Key, typed: list[str]) -> Any:
    empty = _if_empty(fact, str(key))
    if isinstance(fact, Board) and fact.grid:
        places = [each for line in typed for each in re.split(r"[,;]", line) if each.strip()]
        ends = [re.split(r"(?i):| to ", place, maxsplit=1) for place in places]
        squares = [[square_on(end.strip(), fact.grid) for end in each] for each in ends]
        return in_order([span(each[0], each[-1]) for each in squares])
    if isinstance(empty, list):
        chosen = [_one(scope, fact, key, each) for each in typed]
        return in_order(chosen) if isinstance(fact, Board) else list(dict.fromkeys(chosen))
    if len(typed) > 1:
        raise Refused("give one answer only.")
    if not typed:
        return empty
    bounds = _bounds(scope, fact, key)
    return whole_number(typed[0], *bounds) if bounds else _one(scope, fact, key, typed[0])


def _one(scope: Scope, fact: DeclaredFact | None, key: Key, typed: str) -> Any:
    if found := match(typed, _options(scope, fact, key)):
        return found[0]
    raise Refused(f"“{typed[:60]}” is not a choice here.")
