"""Lint warnings for notes, their items and their buttons."""

from collections import defaultdict
from collections.abc import Iterator

from scripts_engine.arguments import Argument, Choice, SomeOf
from scripts_engine.errors import Fault, Refused, Where
from scripts_engine.expressions import NOTHING, Operand
from scripts_engine.loading.links import suggestion
from scripts_engine.loading.lint.ranges import Range, answer_range, constants
from scripts_engine.pack import BriefingNote, Button, DeclaredMove, Item, Pack, walk
from scripts_engine.scene import TONES
from scripts_engine.source import where_of
from scripts_engine.spelling import as_number, form_value, match, search_key

MAX_NAMESAKES = 20  # moves to try one button on, so that no pack makes this slow


def note_warnings(pack: Pack) -> Iterator[Fault]:
    moves = defaultdict(list)
    for move in pack.moves:
        moves[move.name].append(move)
    for name, note in pack.notes.items():
        for node, _ in walk(note):
            if isinstance(node, BriefingNote | Item | Button):
                yield from _repeat_warnings(node, where_of(name))
            if isinstance(node, Item):
                where = _line(node.tone, where_of(name))
                yield from Range([*TONES]).lint_warnings("tone", constants(node.tone), where)
            elif isinstance(node, Button) and len(moves[node.move]) <= MAX_NAMESAKES:
                # It is sound if it fits any of the moves of that name.
                fits = (list(_button_warnings(pack, node, move)) for move in moves[node.move])
                yield from min(fits, key=len)


def _line(operand: Operand, otherwise: Where) -> Where:
    return operand.where if operand.where.line else otherwise


def _repeat_warnings(node: BriefingNote | Item | Button, where: Where) -> Iterator[Fault]:
    has_list = "among" in node.model_fields_set
    if node.each and not has_list:
        problem = "This has `each` without `in`, so it never shows."
        yield Fault(where_of(node.each), problem, "Add `in`, and a list.")
    elif has_list and not node.each:
        problem = "This has `in` without `each`, so it is not repeated."
        yield Fault(_line(node.among, where), problem, "Add `each`, and a name for the item.")


def _button_warnings(pack: Pack, button: Button, move: DeclaredMove) -> Iterator[Fault]:
    strays = [name for name in button.answers if name not in move.args]
    for name in strays:
        problem = f"`{move.name}` has no argument `{name}`, so this button never shows."
        yield Fault(where_of(name), problem, suggestion(name, move.args) or "Remove it.")
    for name, argument in move.args.items():
        if name in button.answers:
            yield from _answer_warnings(pack, name, argument, button)
        elif _is_needed(argument) and not strays:
            problem = f"`{move.name}` needs `{name}`, so this button never shows."
            yield Fault(where_of(button.move), problem, f"Add `with: {{{name}: …}}`.")


def _is_needed(argument: Argument) -> bool:
    """Returns whether an argument must be answered, whatever the state."""
    if argument.optional or argument.rolled or argument.when or getattr(argument, "only", False):
        return False
    may_be_empty = isinstance(argument, SomeOf) and not argument.least
    return argument.default is NOTHING and not may_be_empty


def _answer_warnings(pack: Pack, name: str, argument: Argument, button: Button) -> Iterator[Fault]:
    allowed = answer_range(pack, argument)
    if not allowed or (allowed.options is not None and not isinstance(argument, Choice)):
        return
    answer = button.answers[name]
    given = constants(answer)
    wrong = [value for value in given if not _is_accepted(pack, form_value(value), allowed)]
    yield from allowed.lint_warnings(name, wrong, _line(answer, where_of(button.move)))


def _is_accepted(pack: Pack, typed: str, allowed: Range) -> bool:
    """Returns whether a move would accept this answer.

    A button's answer is read as loosely as a player's.
    """
    if allowed.options is None:
        return allowed.has(as_number(typed))
    labels = [pack.vocabulary.get(form_value(option), "none") for option in allowed.options]
    try:
        return bool(match(typed, allowed.options)) or search_key(typed) in map(search_key, labels)
    except Refused:
        return False
