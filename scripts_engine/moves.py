"""Starting a game and making a move. Nothing here does I/O or changes the state that it is given."""

from random import Random
from typing import Any

from scripts_engine.arguments import Arguments, Choice, OneOf, SomeOf, bind, tidy_answers
from scripts_engine.declarations import MoveRule
from scripts_engine.effects import Effect, Goto
from scripts_engine.errors import PackError, Refused
from scripts_engine.expressions import Locals
from scripts_engine.fields import NamingOperand, holds
from scripts_engine.pack import Pack
from scripts_engine.run import Run
from scripts_engine.scope import Scope
from scripts_engine.source import Located
from scripts_engine.spelling import slug, spell
from scripts_engine.state import AT, SEATS, STOP, Answers, Move, Outcome, State

MAX_SEATS = 24


def start(pack: Pack, answers: Answers) -> Outcome:
    """A new game, run on to its first stop."""
    return open_at(set_up(pack, answers), [], pack.setup.start, "The game was set up")


def set_up(pack: Pack, answers: Answers) -> Run:
    """A game with its seats and starting facts, which has not yet gone anywhere."""
    run = Run(pack, {})
    local = bind(pack.setup.args, tidy_answers(answers), run)
    typed = [spell(seat) for seat in pack.setup.seats.items(run, local)]
    seats = [slug(name) for name in typed]
    if "" in seats or not len(seats) == len(set(seats)) <= MAX_SEATS:
        problem = f"Seats need different ids, and number {MAX_SEATS} at most."
        raise PackError.at(pack.setup.seats.where, problem, "Take them from `names` or `some_of`.")
    run.write(SEATS, seats)
    called = pack.setup.seat_names.items(run, local)
    for seat, name in zip(seats, called or typed, strict=False):
        if name and (called or name not in pack.vocabulary):
            run.write(f"name.{seat}", spell(name))
    for key, value in pack.opening(seats).items():
        run.write(key, value)
    run.play(pack.setup.do, local)
    return run


def open_at(run: Run, effects: list[Effect], target: Located, told: str) -> Outcome:
    jump = Goto.model_construct(goto=NamingOperand(target, target.where))
    run.play([*effects, jump], {})
    if not run.state.get(AT):
        problem = "The game does not come to a stop that has an `at`."
        raise PackError.at(target.where, problem, "End this with a `goto` to one.")
    return run.outcome(told)


def step(pack: Pack, state: State, move: Move) -> Outcome:
    """Makes a move, and runs on to the next decision. Raises `Refused` if it cannot be made."""
    run = Run(pack, state)
    rule = rule_for(run, move.name)
    local = bind(rule.args, tidy_answers(move.answers), run)
    told = rule.told(run, local) or _told(rule, run, local)
    turnings = _other_answers(rule, run)
    run.play(rule.do, local)
    return run.outcome(told, turnings)


def roll_dice(pack: Pack, state: State, move: Move, rng: Random) -> Move:
    """The move with every roll or draw that the group left to the app filled in."""
    scope, answers = Scope(pack, state), tidy_answers(move.answers)
    rule = rule_for(scope, move.name)
    bind(rule.args, answers, scope, rng)
    return Move(str(rule.name), answers)


def rule_for(scope: Scope, name: str) -> MoveRule:
    if scope.stop.ending:
        raise Refused("The game is over. Undo the last move to play on.")
    wanted = name if name.islower() and name.isalpha() else slug(name)
    for rule in scope.pack.moves_at[scope.state[STOP]]:
        if rule.name in (name, wanted) and holds(rule.when, scope):
            return rule
    raise Refused("That move is not on offer now.")


def on_offer(scope: Scope) -> dict[str, MoveRule]:
    """The moves that can be made. Of those that share a name, the first that applies counts."""
    rules: dict[str, MoveRule] = {}
    for rule in scope.pack.moves_at.get(scope.state[STOP], ()):
        if rule.name not in rules and holds(rule.when, scope):
            rules[str(rule.name)] = rule
    return {name: rule for name, rule in rules.items() if answerable(rule.args, scope, {})}


def answerable(arguments: Arguments, scope: Scope, local: Locals) -> bool:
    """Is there some way to answer the arguments that `local` does not yet hold?"""
    pending = ((n, a) for n, a in arguments.items() if a.variable(n) not in local)
    name, argument = next(pending, (None, None))
    if name is None or argument is None:
        return True
    values: Any = [placeholder(argument, name, scope, local)]
    if holds(argument.when, scope, local) and not argument.optional:
        if isinstance(argument, OneOf):
            values = argument.open_values(name, scope, local)
        elif isinstance(argument, SomeOf):
            values = (
                [v]
                if len(v := [*argument.open_values(name, scope, local)]) >= argument.least
                else []
            )
    variable = argument.variable(name)
    return any(answerable(arguments, scope, {**local, variable: value}) for value in values)


def placeholder(argument: Any, name: str, scope: Scope, local: Locals) -> Any:
    """What stands for an answer that has not been given, while later arguments are looked at."""
    if not holds(argument.when, scope, local):
        return [] if isinstance(argument, SomeOf) else None
    return argument.fallback(scope, local)


def _told(rule: MoveRule, scope: Scope, local: Locals) -> str:
    answers = []
    for name, argument in rule.args.items():
        value = local[argument.variable(name)]
        if value is not None and value != []:
            single = isinstance(argument, Choice) and not isinstance(value, list)
            option = argument.describe(value, name, scope, local) if single else None  # type: ignore[attr-defined]
            answers.append(option.label if option else scope.words(value))
    label = rule.label(scope)
    return f"{label}: {', '.join(answers)}" if answers else label


def _other_answers(rule: MoveRule, scope: Scope) -> int:
    if not scope.stop.question.cases or rule.quiet or "all" in rule.at:
        return 0
    answers = [each for each in scope.pack.moves_at[scope.state[STOP]] if "all" not in each.at]
    return max(1, len({each.name for each in answers}) - 1)
