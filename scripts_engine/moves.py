"""Starting a game and making a move. Nothing here does I/O, or changes the state it is given."""

from random import Random

from scripts_engine.argument_kinds import Arguments, Choice
from scripts_engine.arguments import MAX_NAME, bind, tidy_answers
from scripts_engine.declarations import MoveRule
from scripts_engine.effects import Effect
from scripts_engine.errors import PackError, Refused
from scripts_engine.expressions import Locals
from scripts_engine.fields import NamingOperand, holds
from scripts_engine.pack import Pack
from scripts_engine.run import Run
from scripts_engine.scope import Scope
from scripts_engine.source import where_of
from scripts_engine.spelling import slug, spell, tidy
from scripts_engine.state import AT, MAX_SEATS, SEATS, STOP, Answers, Move, Outcome, State
from scripts_engine.verbs import Goto

MAX_TYPED_MOVE = 200


def start(pack: Pack, answers: Answers) -> Outcome:
    """A new game, run on to its first stop."""
    return open_at(set_up(pack, answers), [], pack.setup.start, "The game was set up")


def set_up(pack: Pack, answers: Answers) -> Run:
    """A game with its seats and starting facts, which has not yet gone anywhere."""
    run = Run(pack, {})
    local = bind(pack.setup.args, tidy_answers(answers), run)
    seats = _seat(run, local)
    for key, value in pack.opening(seats).items():
        run.write(key, value)
    run.play(pack.setup.do, local)
    return run


def _seat(run: Run, local: Locals) -> list[str]:
    """Gives the game its seats, and their names."""
    setup = run.pack.setup
    typed = [tidy(spell(seat)) for seat in setup.seats.options(run, local)]
    called = [tidy(spell(name or "")) for name in setup.seat_names.options(run, local)]
    seats = [slug(name) for name in typed]
    if "" in seats or not len(seats) == len(set(seats)) <= MAX_SEATS:
        problem = f"Seats need different ids, and number {MAX_SEATS} at most."
        raise PackError.at(setup.seats.where, problem, "Take them from `names` or `some_of`.")
    if any(len(name) > MAX_NAME for name in (*seats, *typed, *called)):
        problem = f"A seat's name is over {MAX_NAME} characters."
        raise PackError.at(where_of(setup.start), problem, "Shorten it.")
    run.write(SEATS, seats)
    for seat, name in zip(seats, called or typed, strict=False):
        if name and (called or name not in run.pack.vocabulary):
            run.write(f"name.{seat}", name)
    return seats


def open_at(run: Run, effects: list[Effect], target: str, told: str) -> Outcome:
    jump = Goto.model_construct(goto=NamingOperand(target, where_of(target)))
    run.play([*effects, jump], {})
    if not run.state.get(AT):
        problem = "The game does not come to a stop that has an `at`."
        raise PackError.at(where_of(target), problem, "End this with a `goto` to one.")
    return run.outcome(told)


def step(pack: Pack, state: State, move: Move) -> Outcome:
    """Makes a move, and runs on to the next decision. Raises `Refused` if it cannot be made."""
    run = Run(pack, state)
    rule = rule_for(run, move.name)
    local = bind(rule.args, tidy_answers(move.answers), run)
    told = rule.told(run, local) or _told(rule, run, local)
    turnings = _other_answers(rule, run)
    run.play(rule.do, local)
    return run.outcome(told, turnings if run.arrived else 0)


def roll_dice(pack: Pack, state: State, move: Move, rng: Random) -> Move:
    """The move with every roll or draw that the group left to the app filled in."""
    scope, answers = Scope(pack, state), tidy_answers(move.answers)
    rule = rule_for(scope, move.name)
    bind(rule.args, answers, scope, rng)
    return Move(rule.name, answers)


def rule_for(scope: Scope, name: str) -> MoveRule:
    if scope.stop.ending:
        raise Refused("The game is over. Undo the last move to play on.")
    spellings = (name, slug(name[:MAX_TYPED_MOVE]))
    for rule in scope.pack.moves_at[scope.state[STOP]]:
        if rule.name in spellings and holds(rule.when, scope):
            return rule
    raise Refused("That move is not on offer now.")


def on_offer(scope: Scope) -> dict[str, MoveRule]:
    """The moves that can be made. Of those that share a name, the first that applies counts."""
    rules: dict[str, MoveRule] = {}
    for rule in scope.pack.moves_at.get(scope.state[STOP], ()):
        if rule.name not in rules and holds(rule.when, scope):
            rules[rule.name] = rule
    return {name: rule for name, rule in rules.items() if answerable(rule.args, scope, {})}


def answerable(arguments: Arguments, scope: Scope, local: Locals) -> bool:
    """Is there some way to answer the arguments that `local` does not yet hold?"""
    scope.spend(1 + len(arguments))
    name = next((name for name, each in arguments.items() if each.variable(name) not in local), "")
    if not name:
        return True
    argument = arguments[name]
    if holds(argument.when, scope, local) and not argument.optional:
        values = argument.possible(name, scope, local)
    else:
        values = [argument.placeholder(scope, local)]
    variable = argument.variable(name)
    return any(answerable(arguments, scope, {**local, variable: value}) for value in values)


def _told(rule: MoveRule, scope: Scope, local: Locals) -> str:
    answers = []
    for name, argument in rule.args.items():
        value = local[argument.variable(name)]
        if value is None or value == []:
            continue
        if isinstance(argument, Choice) and not isinstance(value, list):
            answers.append(argument.describe(value, name, scope, local).label)
        else:
            answers.append(scope.words(value))
    label = rule.label(scope)
    return f"{label}: {', '.join(answers)}" if answers else label


def _other_answers(rule: MoveRule, scope: Scope) -> int:
    if rule.quiet or "all" in rule.at:
        return 0
    if not scope.stop.question.cases:
        return 1  # a result, which might have been another
    answers = [each for each in scope.pack.moves_at[scope.state[STOP]] if "all" not in each.at]
    return max(1, len({each.name for each in answers}) - 1)
