"""Lint warnings for moves and their arguments."""

from collections.abc import Collection, Iterator

from scripts_engine.arguments import Argument, Names, SomeOf, SquareOf
from scripts_engine.errors import Fault
from scripts_engine.expressions import Expression
from scripts_engine.loading.lint.ranges import answer_range, constants
from scripts_engine.pack import Pack, walk
from scripts_engine.source import where_of, where_under


def move_warnings(pack: Pack) -> Iterator[Fault]:
    for has_arguments in (pack.setup, *pack.moves):
        later = set(has_arguments.binds())
        for name, argument in has_arguments.args.items():
            later.discard(argument.variable(name))
            yield from _too_early(pack, argument, later)
            yield from _argument_warnings(pack, name, argument)
    for move in pack.moves:
        button = [move.when, move.label, move.hint, move.warning]
        yield from _too_early(pack, button, set(move.binds()))
    yield from _hidden_moves(pack)


def _too_early(pack: Pack, part: object, unanswered: Collection[str]) -> Iterator[Fault]:
    if not unanswered:
        return
    for node, _ in walk(part):
        if isinstance(node, Expression):
            for name in sorted(node.names.intersection(unanswered) - pack.readers.keys()):
                problem = f"`{name}` has not been answered when this is evaluated."
                yield Fault(node.where, problem, "Use it in later arguments, `told` or `do`.")


def _argument_warnings(pack: Pack, name: str, argument: Argument) -> Iterator[Fault]:
    allowed = answer_range(pack, argument)
    low, high = (allowed.low, allowed.high) if allowed else (0, 0)
    if isinstance(argument, Names):
        low, high = argument.names
    elif isinstance(argument, SomeOf):
        low, high = argument.least, argument.most
    elif isinstance(argument, SquareOf):
        board = pack.boards.get(argument.square.constant)
        if board and not board.grid:
            yield argument.grid_fault()
            return
    if low > high:
        problem = f"`{name}` runs from {low} down to {high}, so it has no answer."
        where = where_under(name, "number", "names", "least")
        yield Fault(where, problem, "Make the lowest value no greater than the highest.")
    elif allowed:
        where = where_under(name, "default")
        for warning in allowed.lint_warnings(name, constants(argument.default), where):
            yield Fault(where, f"{warning.problem} That is its `default`.", warning.remedy)


def _hidden_moves(pack: Pack) -> Iterator[Fault]:
    """Yields a warning for each move that is never on offer.

    A move with no `when` hides every later one of its name at the same stop.
    """
    offered, hidden = set(), {}
    for moves in pack.moves_at.values():
        taken = set()
        for move in moves:
            if move.name in taken:
                hidden[id(move)] = move
            else:
                offered.add(id(move))
            if not move.when:
                taken.add(move.name)
    for key, move in hidden.items():
        if key not in offered:
            problem = f"This is never on offer: an earlier `{move.name}` always is."
            yield Fault(
                where_of(move.name),
                problem,
                "Give the earlier move a `when`, or rename one of the two.",
            )
