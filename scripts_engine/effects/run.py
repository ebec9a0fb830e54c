"""One move while it runs: a working copy of the state, and all that the move has to tell."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING

from scripts_engine.errors import PackError, Where
from scripts_engine.expressions import Locals, Scope
from scripts_engine.facts import IN_PLAY, DeclaredFact
from scripts_engine.json_types import Json
from scripts_engine.state import (
    AT,
    BATTLE,
    STOP,
    TO_ACT,
    UP_NEXT,
    Change,
    Key,
    Outcome,
    Reading,
    State,
    Tested,
    when_absent,
)

if TYPE_CHECKING:
    from scripts_engine.effects.effect import BaseEffect, Effect
    from scripts_engine.pack import Pack

MAX_READINGS_OR_TODOS = 100  # passages, or things to do, in one move


@dataclass(slots=True)
class Reason:
    """Why the run is where it is. The next thing read or said takes all that have gathered."""

    because: str
    tested: list[Tested]
    untaken: int = 0


class Jump(Exception):
    """A `goto`: abandons whatever is running."""

    def __init__(self, target: str, seat: str | None, where: Where) -> None:
        self.target, self.seat, self.where = target, seat, where


class Run(Scope):
    state: dict[str, Json]

    def __init__(self, pack: "Pack", before: State, move_id: str = "") -> None:
        super().__init__(pack, dict(before))
        self.ids = _ids_from(move_id or "n")
        self.before = before
        self.sources: dict[str, str] = {}
        self.written_at: dict[str, Where] = {}  # where each key was last written
        self.passage = ""
        self.reasons: list[Reason] = []
        self.readings: list[Reading] = []
        self.todo: list[str] = []
        self.chores: dict[str, str] = {}
        self.rulings: list[str] = []
        self.states_at_start_points: dict[str, State] = {}
        self.scripts: set[str] = set()
        self.arrived = False  # at a stop, by a `goto`

    def write(self, key: str, value: Json) -> None:
        if key not in self.state or self.state[key] != value:
            self.state[key] = value
            self.known.clear()
            self.sources[key] = self.passage
            self.written_at[key] = self.where

    def write_all(self, values: Mapping[str, Json]) -> None:
        for key, value in values.items():
            self.write(key, value)

    def new_id(self, is_taken: Callable[[str], bool]) -> str:
        return next(each for each in self.ids if not is_taken(each))

    def reset(self, name: str, fact: DeclaredFact, seats: list[str]) -> None:
        for key in self.metered(fact.keys_for(name, self.pack, seats)):
            for each, first in fact.resets(self, key).items():
                is_unmarked = fact.mark and each not in self.state
                if not is_unmarked and self.fact(each) != first:
                    self.write(each, first)

    def end_battle(self) -> None:
        for name, fact in self.pack.every_fact(self.state):
            if fact.lasts == "battle" and fact.stored:
                self.reset(name, fact, self.seats)
        for key in (UP_NEXT, IN_PLAY):
            if self.state.get(key):
                self.write(key, None)
        self.write(BATTLE, self.new_id(lambda each: each == self.before.get(BATTLE)))

    def check_writes(self) -> None:
        """Raises a `PackError` if the move stored a value that its pack does not allow.

        Asked once the move is whole, since one fact's range may depend on another that it sets
        later.
        """
        for key, where in self.written_at.items():
            parsed, value = Key.parse(key), self.state[key]
            fact = self.declaration(parsed)
            if not fact or fact.is_at_its_start(parsed, value):
                continue
            if fact.validation_error(self, parsed, value):
                problem = f"A move set `{key}` to {value!r}, which the pack does not allow."
                raise PackError.at(where, problem, "Allow that value, or keep the fact in range.")

    def play(self, effects: list["Effect"], local: Locals) -> None:
        """Runs effects, and then every script that they go to, until the game comes to a stop."""
        while True:
            try:
                self.block(effects, local)
                break
            except RecursionError:
                raise self.fault("scripts and passages are nested too deep") from None
            except Jump as jump:
                self.passage = ""
                if jump.target in self.pack.stops:
                    self.arrived = True
                    self.write(STOP, jump.target)
                    self.write(TO_ACT, jump.seat)
                    break
                effects, local = self._script(jump), {}
        if STOP in self.state and self.stop.at:
            self._enter(self.stop.at.among(self.pack.parts, self))

    def _enter(self, part: str) -> None:
        """Moves the game to a part. In a pack that names no battles, each part counts as one."""
        if self.before and part != self.state[AT] and not self.pack.names_battles:
            self.end_battle()
        self.write(AT, part)

    def _script(self, jump: Jump) -> list["Effect"]:
        parameters, effects = self.pack.routines[jump.target]
        if parameters:
            raise PackError.at(jump.where, "This script has parameters.", "Use `call`.")
        if jump.seat:
            raise PackError.at(jump.where, "Only a stop can ask a seat.", "Remove `ask`.")
        self.scripts.add(jump.target)
        if jump.target in self.pack.start_point_scripts:
            self.states_at_start_points[jump.target] = dict(self.metered(self.state))
        return effects

    def block(self, effects: Sequence["BaseEffect"], local: Locals) -> None:
        depth = len(self.reasons)
        for effect in effects:
            effect.attempt(self, local)
        del self.reasons[depth:]

    def test(
        self, condition: Callable[[Scope, Locals], object], local: Locals
    ) -> tuple[object, list[Tested]]:
        """Returns a condition's value, and the facts that it looked at."""
        self.asked = {}
        value = condition(self, local)
        return value, [Tested(k, v, self.sources.get(k)) for k, v in self.asked.items()]

    def tell(self, passage: str, label: str, title: str, text: str) -> None:
        if len(self.readings) >= MAX_READINGS_OR_TODOS:
            raise self.fault(
                f"one move read over {MAX_READINGS_OR_TODOS} passages, and may be looping"
            )
        reasons, self.reasons = self.reasons, []
        because, untaken = "", 0
        tested: dict[str, Tested] = {}
        for reason in reasons:
            because = reason.because or because
            untaken += reason.untaken
            tested |= {each.key: each for each in reason.tested}
        reading = Reading(passage, label, title, text, because, [*tested.values()], untaken)
        self.readings.append(reading)

    def outcome(self, summary: str, untaken: int = 0) -> Outcome:
        return Outcome(
            state=self.state,
            summary=summary,
            changes=self._changes(),
            readings=self.readings,
            todo=self.todo,
            rulings=list(dict.fromkeys(self.rulings)),
            untaken=untaken,
            states_at_start_points=self.states_at_start_points,
            scripts=self.scripts,
            chores=self.chores,
        )

    def _changes(self) -> dict[str, Change]:
        changes = {}
        for key, source in self.sources.items():
            before = self.before.get(key, when_absent(key))
            # A key that is not stored takes its start on loading, so an empty one has to be.
            is_new = not self.before or (key not in self.before and key.startswith("value."))
            if is_new or self.state[key] != before:
                changes[key] = Change(before, self.state[key], source)
        return changes


def _ids_from(move_id: str) -> Iterator[str]:
    yield move_id
    yield from (f"{move_id}-{number}" for number in count(2))
