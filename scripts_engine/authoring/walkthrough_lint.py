"""Finds a walkthrough's lines that would pass whatever the pack did, or name what it lacks."""

from collections.abc import Sequence

from scripts_engine.errors import Fault, Where
from scripts_engine.json_types import stored_texts
from scripts_engine.loading import RESERVED_MOVES, unknown
from scripts_engine.pack import HasArguments, Pack
from scripts_engine.spelling import slug
from scripts_engine.state import SEATS, Key, State

REPORTED = ("at", "read", "ending", "moves", "value.to-act")


def is_mark(words: list[str]) -> bool:
    """Returns whether a line is a mark. A pack's own move called `mark` has only answers."""
    return len(words) > 1 and words[0].lower() == "mark" and "=" not in words[1]


def lint_walkthrough_line(pack: Pack, state: State, line: str, where: Where) -> Fault | None:
    is_test = line.startswith(("?", "!"))
    words = (line[1:] if is_test else line).split()
    if is_test and not words:
        return Fault(where, "This line checks nothing.", "Finish it, or remove it.")
    if not words:
        return None
    if is_test and not state and words[0].lower() != "start":
        return Fault(where, "No game has begun here.", "Put a `start` line first.")
    if line.startswith("?"):
        return _lint_check(pack, state, line[1:], where)
    if is_mark(words):
        is_declared = pack.declaration(Key.parse(words[1]))
        return None if is_declared else unknown("fact", words[1], where, state)
    return _lint_move(pack, words, where)


def _lint_check(pack: Pack, state: State, check: str, where: Where) -> Fault | None:
    key, equals, _ = (part.strip() for part in check.partition("="))
    if not equals:
        return Fault(where, "This line has no `=`.", "Write `? KEY = VALUE`.")
    if key in REPORTED:
        return None
    parsed = Key.parse(key)
    worked_out = pack.values.get(parsed.name) if parsed.family == "value" else None
    if not (fact := pack.declaration(parsed) or worked_out):
        return unknown("fact", key, where, [*REPORTED, *state])
    seats = stored_texts(state[SEATS])
    if parsed.family == "piece":
        if not fact.label:
            return Fault(where, f"`{parsed.owner}` is hidden.", "Check a board that has a label.")
        kinds = [*pack.pieces, *seats]
        return None if parsed.name in kinds else unknown("piece", parsed.name, where, kinds)
    if bool(fact.per) != bool(parsed.owner):
        remedy = f"Write `{parsed._replace(owner='SEAT' if fact.per else '')}`."
        problem = (
            "Each seat has its own copy of this fact."
            if fact.per
            else "All the seats share this fact."
        )
        return Fault(where, problem, remedy)
    if fact.per and parsed.owner not in seats:
        return unknown("seat", parsed.owner, where, seats)
    return None


def _lint_move(pack: Pack, words: list[str], where: Where) -> Fault | None:
    name, *answers = words
    candidates: Sequence[HasArguments]
    if name.lower() == "start":
        candidates, answers = [pack.setup], answers[1:]
    elif name.lower() in RESERVED_MOVES:
        return None
    else:
        candidates = [move for move in pack.moves if move.name in (name, slug(name))]
    if not candidates:
        return unknown("move", name, where, [move.name for move in pack.moves])
    arguments = [argument for declaration in candidates for argument in declaration.args]
    for answer in answers:
        argument, equals, _ = answer.partition("=")
        if not equals:
            return Fault(where, f"`{answer}` is not an answer.", "Write it as name=value.")
        if argument.lower() not in arguments:
            return unknown("argument", argument, where, arguments)
    return None
