"""Starting a game and making a move. Nothing here does I/O, or changes the state it is given."""

from dataclasses import replace
from random import Random

from scripts_engine.arguments import (
    MAX_NAME,
    Argument,
    Arguments,
    Choice,
    as_answer,
    bind,
    tidy_answers,
)
from scripts_engine.book import BOOK_MOVES, NO_BOOK, Book, MovePreview, preview
from scripts_engine.effects import Effect, Goto, Run
from scripts_engine.errors import PackError, Refused
from scripts_engine.expressions import Locals, NamingOperand, Scope, holds
from scripts_engine.json_types import stored_text
from scripts_engine.language import _, labelled
from scripts_engine.pack import DeclaredMove, Pack, names_used
from scripts_engine.source import where_of
from scripts_engine.spelling import form_value, name_key, slug, tidy
from scripts_engine.state import AT, MAX_SEATS, SEATS, STOP, Answers, Move, Outcome, State

MAX_TYPED_MOVE = 200


def start(pack: Pack, answers: Answers) -> Outcome:
    """Sets up a new game, and runs it on to its first stop."""
    run = set_up(pack, answers)
    open_at(run, [], pack.setup.start)
    run.check_writes()
    return run.outcome(_("The game was set up"))


def set_up(pack: Pack, answers: Answers) -> Run:
    """Returns a game with its seats and starting facts, which has not yet gone anywhere."""
    run = Run(pack, {})
    local = bind(pack.setup.args, tidy_answers(answers), run)
    seats = _write_seats(run, local)
    run.write_all(pack.opening(seats))
    run.play(pack.setup.do, local)
    return run


def _write_seats(run: Run, local: Locals) -> list[str]:
    """Gives the game its seats, and their names."""
    setup = run.pack.setup
    typed = [tidy(form_value(seat)) for seat in setup.seats.options(run, local)]
    called = [tidy(form_value(name or "")) for name in setup.seat_names.options(run, local)]
    are_different = len(set(map(name_key, typed))) == len(typed)
    if not (are_different and all(map(slug, typed)) and len(typed) <= MAX_SEATS):
        problem = f"Seats need different ids, and number {MAX_SEATS} at most."
        raise PackError.at(
            setup.seats.where, problem, "Take the seats from a `names` or `some_of` argument."
        )
    seats = _seat_ids(typed)
    if any(len(name) > MAX_NAME for name in (*seats, *typed, *called)):
        problem = f"A seat's name is over {MAX_NAME} characters."
        raise PackError.at(where_of(setup.start), problem, "Shorten it.")
    run.write(SEATS, seats)
    for seat, name in zip(seats, called or typed, strict=False):
        if name and (called or name not in run.original.vocabulary):
            run.write(f"name.{seat}", name)
    return seats


def _seat_ids(names: list[str]) -> list[str]:
    """Returns each name's slug. Of two with one slug, as `R2` and `R2!`, the later is numbered."""
    slugs = [slug(name) for name in names]
    seats: list[str] = []
    for each in slugs:
        seat, number = each, 1
        while seat in seats or (number > 1 and seat in slugs):
            number += 1
            seat = slug(f"{each[: MAX_NAME - 4]}-{number}")
        seats.append(seat)
    return seats


def open_at(run: Run, effects: list[Effect], target: str) -> None:
    """Runs a new game's effects, and then goes to its first stop or script."""
    jump = Goto.model_construct(goto=NamingOperand(target, where_of(target)))
    run.play([*effects, jump], {})
    if not run.state.get(AT):
        problem = "The game does not come to a stop that has an `at`."
        raise PackError.at(where_of(target), problem, "End this with a `goto` to such a stop.")


def step(pack: Pack, state: State, move: Move, book: Book = NO_BOOK) -> Outcome:
    """Makes a move, and runs on to the next decision. Raises `Refused` if it cannot be made."""
    if is_book_move(pack, move.name):
        return preview_move(pack, state, move, book).settled()
    run = Run(pack, state, move.id)
    declared = declared_move(run, move.name)
    local = bind(declared.args, tidy_answers(move.answers), run)
    summary = declared.told(run, local) or _default_summary(declared, run, local)
    untaken = _count_untaken(declared, run)
    run.play(declared.do, local)
    run.check_writes()
    return run.outcome(summary, untaken if run.arrived else 0)


def roll_dice(pack: Pack, state: State, move: Move, rng: Random, book: Book = NO_BOOK) -> Move:
    """Returns the move with what was left to the app filled in, so that it replays the same."""
    if is_book_move(pack, move.name):
        return preview_move(pack, state, move, book, rng).move
    scope, answers = Scope(pack, state), tidy_answers(move.answers)
    declared = declared_move(scope, move.name)
    local = bind(declared.args, answers, scope, rng)
    for name, argument in declared.args.items():
        value = local[argument.variable(name)]
        if name not in answers and value is not None and _is_prefilled_by_a_mark(pack, argument):
            answers[name] = as_answer(value) or ["none"]
    return Move(declared.name, answers, move.id)


def is_book_move(pack: Pack, name: str) -> bool:
    return bool(pack.book) and _as_slug(name) in BOOK_MOVES


def is_for_the_gm(move: Move) -> bool:
    """Returns whether a book's move overrules the story, which only the GM may do."""
    return _as_slug(move.name) == "set-scenario"


def preview_move(
    pack: Pack, state: State, move: Move, book: Book, rng: Random | None = None
) -> MovePreview:
    """Makes one of the book's moves, even if some of its lines' questions have no answer yet."""
    check_not_over(Scope(pack, state))
    return preview(pack, state, replace(move, name=_as_slug(move.name)), book, rng)


def _is_prefilled_by_a_mark(pack: Pack, argument: Argument) -> bool:
    return bool(argument.default.parts and pack.marked_names & names_used(argument.default))


def check_not_over(scope: Scope) -> None:
    if scope.stop.ending:
        raise Refused(_("The game is over. Undo the last move to play on."))


def declared_move(scope: Scope, name: str) -> DeclaredMove:
    check_not_over(scope)
    spellings = (name, _as_slug(name))
    for declared in scope.pack.moves_at[stored_text(scope.state[STOP])]:
        if declared.name in spellings and holds(declared.when, scope):
            return declared
    raise Refused(_("That move is not on offer now."))


def takes_argument(pack: Pack, move: str, argument: str) -> bool:
    """Returns whether any move of this name, at any stop, has such an argument."""
    spellings = (move, _as_slug(move))
    return any(argument in each.args for each in pack.moves if each.name in spellings)


def _as_slug(typed: str) -> str:
    return slug(typed[:MAX_TYPED_MOVE])


def on_offer(scope: Scope) -> dict[str, DeclaredMove]:
    """Returns the moves that can be made.

    Of those that share a name, the first that applies counts.
    """
    moves: dict[str, DeclaredMove] = {}
    for declared in scope.pack.moves_at.get(stored_text(scope.state[STOP]), ()):
        if declared.name not in moves and holds(declared.when, scope):
            moves[declared.name] = declared
    return {
        name: declared for name, declared in moves.items() if answerable(declared.args, scope, {})
    }


def answerable(arguments: Arguments, scope: Scope, local: Locals) -> bool:
    """Returns whether the arguments that `local` does not yet hold can be answered."""
    for name, argument in scope.metered(arguments.items()):
        if argument.variable(name) not in local:
            return _has_an_answer(name, arguments, scope, local)
    return True


def _has_an_answer(name: str, arguments: Arguments, scope: Scope, local: Locals) -> bool:
    """Returns whether an argument has an answer that leaves the later ones answerable."""
    argument = arguments[name]
    if holds(argument.when, scope, local) and not argument.optional:
        values = argument.possible(name, scope, local)
    else:
        values = [argument.placeholder(scope, local)]
    variable = argument.variable(name)
    return any(answerable(arguments, scope, {**local, variable: value}) for value in values)


def _default_summary(declared: DeclaredMove, scope: Scope, local: Locals) -> str:
    answers = []
    for name, argument in declared.args.items():
        value = local[argument.variable(name)]
        if value is None or value == []:
            continue
        if isinstance(argument, Choice) and not isinstance(value, list):
            answers.append(argument.describe(value, name, scope, local).label)
        else:
            answers.append(scope.words(value))
    label = declared.label(scope)
    return labelled(label, ", ".join(answers)) if answers else label


def _count_untaken(declared: DeclaredMove, scope: Scope) -> int:
    """Returns how many other ways the story could have gone at this stop."""
    if declared.quiet or "all" in declared.at:
        return 0
    if not scope.stop.question.cases:
        return 1  # a result, which might have been another
    moves = scope.pack.moves_at[stored_text(scope.state[STOP])]
    answers = {move.name for move in moves if "all" not in move.at}
    return max(1, len(answers) - 1)
