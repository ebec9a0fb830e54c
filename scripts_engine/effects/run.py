"""One move while it runs: a working copy of the state, and all that the move has to tell."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from scripts_engine.errors import PackError, Where
from scripts_engine.expressions import Expression, Locals, Scope
from scripts_engine.state import (
    AT,
    STOP,
    TO_ACT,
    Change,
    Outcome,
    Reading,
    State,
    Tested,
    when_absent,
)

if TYPE_CHECKING:
    from scripts_engine.effects.effect import Effect
    from scripts_engine.pack import Pack

MAX_LINES = 100  # passages, or things to do, in one move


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
    state: dict[str, Any]

    def __init__(self, pack: "Pack", before: State) -> None:
        super().__init__(pack, dict(before))
        self.before = before
        self.sources: dict[str, str] = {}
        self.passage = ""
        self.reasons: list[Reason] = []
        self.readings: list[Reading] = []
        self.todo: list[str] = []
        self.rulings: list[str] = []
        self.states_at_ways_in: dict[str, State] = {}
        self.scripts: set[str] = set()
        self.arrived = False  # at a stop, by a `goto`

    def write(self, key: str, value: Any) -> None:
        if key not in self.state or self.state[key] != value:
            self.state[key] = value
            self.known.clear()
            self.sources[key] = self.passage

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
            self.write(AT, self.stop.at.among(self.pack.parts, self))

    def _script(self, jump: Jump) -> list["Effect"]:
        parameters, effects = self.pack.routines[jump.target]
        if parameters:
            raise PackError.at(jump.where, "This script has parameters.", "Use `call`.")
        if jump.seat:
            raise PackError.at(jump.where, "Only a stop can ask a seat.", "Remove `ask`.")
        self.scripts.add(jump.target)
        if jump.target in self.pack.entry_scripts:
            self.spend(len(self.state) // 32)
            self.states_at_ways_in[jump.target] = dict(self.state)
        return effects

    def block(self, effects: list["Effect"], local: Locals) -> None:
        depth = len(self.reasons)
        for effect in effects:
            effect.attempt(self, local)
        del self.reasons[depth:]

    def test(self, condition: Expression, local: Locals) -> tuple[Any, list[Tested]]:
        """A condition's value, and the facts that it looked at."""
        self.asked, self.known = {}, {}  # worked out afresh, so that every fact is asked for
        value = condition(self, local)
        return value, [Tested(k, v, self.sources.get(k)) for k, v in self.asked.items()]

    def tell(self, passage: str, label: str, title: str, text: str) -> None:
        if len(self.readings) >= MAX_LINES:
            raise self.fault(f"one move read over {MAX_LINES} passages, and may be looping")
        reasons, self.reasons = self.reasons, []
        because = next((reason.because for reason in reversed(reasons) if reason.because), "")
        tested = {each.key: each for reason in reasons for each in reason.tested}
        untaken = sum(reason.untaken for reason in reasons)
        self.readings.append(
            Reading(passage, label, title, text, because, [*tested.values()], untaken)
        )

    def outcome(self, told: str, untaken: int = 0) -> Outcome:
        changes = {
            key: Change(self.before.get(key, when_absent(key)), self.state[key], source)
            for key, source in self.sources.items()
            if self.state[key] != self.before.get(key, when_absent(key))
            or not self.before  # or else a board that was emptied would take its start on loading
            or (key not in self.before and key.startswith("value."))
        }
        rulings = list(dict.fromkeys(self.rulings))
        return Outcome(
            self.state,
            told,
            changes,
            self.readings,
            self.todo,
            rulings,
            untaken,
            self.states_at_ways_in,
            self.scripts,
        )
