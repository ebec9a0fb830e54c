"""Makes up moves and marks for the checker. It favours the moves that have been made least."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from scripts_engine.arguments import Arguments
from scripts_engine.errors import PackError, Refused
from scripts_engine.expressions import Scope, holds
from scripts_engine.facts import Shown, ShownList, ShownTrack, ShownValue
from scripts_engine.json_types import stored_text
from scripts_engine.pack import Pack
from scripts_engine.play import make_mark, on_offer, start, step
from scripts_engine.scene import FighterRow, Scene
from scripts_engine.source import where_of
from scripts_engine.state import STOP, Answers, Move, Outcome, State

MAX_ATTEMPTS = 60


class RandomPlayer:
    def __init__(self, pack: Pack, rng: Random) -> None:
        self.pack = pack
        self.rng = rng
        self.made: Counter[tuple[str, str]] = Counter()

    def game(self, length: int) -> Iterator[tuple[Move, Outcome]]:
        """Yields the set-up, as a move named `start`, and then up to `length` moves."""
        answers, outcome = self.start()
        yield Move("start", answers), outcome
        for _ in range(length):
            if outcome.state[STOP] in self.pack.endings:
                return
            move, outcome = self.move(outcome.state)
            yield move, outcome

    def start(self) -> tuple[Answers, Outcome]:
        for _ in range(MAX_ATTEMPTS):
            try:
                answers = self.invent(self.pack.setup.args, Scope(self.pack, {}))
                return answers, start(self.pack, answers)
            except Refused as refusal:
                problem = f"No set-up is accepted: {refusal}"
        raise PackError.at(
            where_of(self.pack.setup.start), problem, "Relax the set-up's conditions."
        )

    def move(self, state: State) -> tuple[Move, Outcome]:
        stop = stored_text(state[STOP])
        if not (moves := on_offer(Scope(self.pack, state))):
            where = next(where_of(name) for name in self.pack.stops if name == stop)
            raise PackError.at(where, f"`{stop}` can be a dead end.", "Offer a move in every case.")
        weights = [1 / (1 + self.made[stop, name]) for name in moves]
        [name] = self.rng.choices(list(moves), weights)
        self.made[stop, name] += 1
        for _ in range(MAX_ATTEMPTS):
            try:
                move = Move(name, self.invent(moves[name].args, Scope(self.pack, state)))
                return move, step(self.pack, state, move)
            except Refused as refusal:
                problem = f"`{name}` is on offer at `{stop}`, but is always refused: {refusal}"
        raise PackError.at(
            where_of(moves[name].name), problem, "Add that condition to the move's `when`."
        )

    def invent(self, arguments: Arguments, scope: Scope) -> dict[str, list[str]]:
        answers: dict[str, list[str]] = {}
        local: dict[str, object] = {}
        for name, argument in arguments.items():
            value = argument.placeholder(scope, local)
            if holds(argument.when, scope, local):
                may_skip = argument.optional or value is not None
                skipped = may_skip and self.rng.random() < 0.5
                typed = [] if skipped else argument.invent(name, scope, local, self.rng)
                if typed:
                    answers[name] = typed
                    value = argument.read(typed, name, scope, local)
                elif argument.required(scope, local):
                    raise Refused(f"`{name}` has no option.")
            local[argument.variable(name)] = value
        return answers


def random_marks(
    pack: Pack, state: State, rng: Random, count: int
) -> Iterator[tuple[Move, Outcome]]:
    """Yields up to `count` marks, each made on the state that the last one left."""
    scene = Scene(pack, state)
    facts = [fact for panel in scene.panels for fact in panel.facts if fact.markable]
    marks = [_invent(fact, rng) for fact in rng.sample(facts, min(count, len(facts)))]
    if count and scene.fight and scene.fight.rows:
        marks[-1:] = [_invent_for_fighter(rng.choice(scene.fight.rows), rng)]
    for mark in marks:
        with suppress(Refused):  # an earlier mark may have put it out of play
            outcome = make_mark(pack, state, mark)
            state = outcome.state
            yield mark, outcome


def _invent_for_fighter(row: FighterRow, rng: Random) -> Move:
    """Returns a mark that gives the fighter a starting number, or else a hit."""
    if row.counting != "unknown":
        return Move(row.key, {"by": [str(rng.choice([-999, -15, -1, 5]))]})
    named = {"fighter": [row.fighter]} if row.start.names_the_fighter else {}
    return Move(row.start.key, {"to": [str(rng.choice([1, 45]))], **named})


def _invent(fact: Shown, rng: Random) -> Move:
    step = {"by": [str(rng.choice([-999, -1, 1, 5, 999]))]}
    match fact:
        case ShownTrack():
            return Move(fact.key, step)
        case ShownList(items=[_, *_]):
            answers = step if fact.counted else {"to": [rng.choice(fact.states).value]}
            return Move(rng.choice(fact.items).key, answers)
        case ShownList():
            return Move(fact.key, {"add": ["Zoë's lamp"]})
        case ShownValue(options=[_, *_]):
            return Move(fact.key, {"to": [rng.choice(fact.options).value]})
    return Move(fact.key, {"to": ["Zoë's line"]})
