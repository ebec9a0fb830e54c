"""What a pack's expressions can see: one state, read through the pack's declarations."""

from typing import TYPE_CHECKING, Any, TypeVar

from scripts_engine.errors import PackError
from scripts_engine.expressions.compiler import MAX_NUMBER
from scripts_engine.expressions.functions import FUNCTIONS
from scripts_engine.source import MAX_TEXT, where_of
from scripts_engine.spelling import listed, spell
from scripts_engine.squares import near_end
from scripts_engine.state import AT, SEATS, STOP, TO_ACT, State, key_of, when_absent

if TYPE_CHECKING:
    from scripts_engine.pack import Pack, Stop

MAX_WORK = 200_000
MAX_ITEMS = 5_000
A_STEP_OF_TEXT = 16  # characters
JOINER = "\u2060"  # keeps the asterisks in a player's name from being read as bold

T = TypeVar("T")


def verbatim(typed: str) -> str:
    """What someone typed, made safe to put among a pack's bold marks."""
    return typed.replace("*", f"{JOINER}*{JOINER}")


def plain(text: str) -> str:
    """A pack's text without its bold marks."""
    return text.replace("**", "").replace(JOINER, "")


class Scope:
    """Reads a state, notes which facts it was asked for, and caps the work done."""

    def __init__(self, pack: "Pack", state: State) -> None:
        self.pack, self.state = pack, state
        self.asked: dict[str, Any] = {}
        self.known: dict[str, Any] = {}  # names and calls, as worked out for this state
        self.work_left = MAX_WORK
        self.where = where_of(pack.setup.start)  # the line that was last worked on

    @property
    def seats(self) -> list[str]:
        return self.state.get(SEATS) or []

    @property
    def stop(self) -> "Stop":
        return self.pack.stops[self.state[STOP]]

    def is_at(self, places: list[Any]) -> bool:
        """Is the game at one of these stops or groups?"""
        return not self.pack.aliases.get(self.state.get(STOP), frozenset()).isdisjoint(places)

    def fact(self, key: str) -> Any:
        value = self.asked[key] = self.state[key] if key in self.state else when_absent(key)
        return value

    def look_up(self, name: str) -> Any:
        if name not in self.pack.readers:
            raise LookupError(f"`{name}` has no value here")
        if name not in self.known:
            self.known[name] = self.pack.readers[name](self)
        return self.known[name]

    def call(self, name: str, args: list[Any]) -> Any:
        self.spend(2)
        if name in self.pack.functions:
            if (call := f"{name}{self.weigh(args)}") not in self.known:
                parameters, formula = self.pack.functions[name]
                self.known[call] = formula(self, dict(zip(parameters, args, strict=True)))
            return self.known[call]
        for arg in args:
            # No function looks inside a table's rows.
            self.weigh(list(arg) if isinstance(arg, dict) else arg)
        return self.weigh(FUNCTIONS[name](self, *args))

    def stored_places(self, board: str, kind: str) -> list[Any]:
        return self.weigh(self.fact(key_of("piece", kind, board)))

    def places(self, board: str, kind: str) -> list[Any]:
        return [*map(near_end, self.stored_places(board, kind))]

    def kinds(self, board: str) -> list[str]:
        """The kinds of piece on a board: declared ones in order, then seats."""
        every = (*self.pack.pieces, *self.seats)
        self.spend(len(every) // 8)
        return [kind for kind in every if self.state.get(f"piece.{board}.{kind}")]

    def words(self, value: Any) -> str:
        """A value in a player's words."""
        if isinstance(value, list):
            self.spend(len(value))
            return self.weigh(listed([self.words(item) for item in value]))
        if isinstance(value, str) and (typed := self.state.get(f"name.{value}")):
            return verbatim(typed)
        if isinstance(value, str):
            return self.weigh(self.pack.vocabulary.get(value, value))
        if value is not None and not isinstance(value, int):
            raise self.fault("a table, or a fact without its seat, cannot be put in words")
        return spell(value)

    def spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            problem = "The pack takes too many steps here, and may be looping."
            raise PackError.at(self.where, problem, "Come to a stop sooner, or use shorter lists.")

    def weigh(self, value: T) -> T:
        """Charges for a value by its size, so that a pack cannot build or compare a huge one."""
        if isinstance(value, str):
            if len(value) < A_STEP_OF_TEXT:
                return value
            if len(value) > MAX_TEXT:
                raise self.fault(f"text grew past {MAX_TEXT:,} characters")
            self.spend(len(value) // A_STEP_OF_TEXT)
        elif isinstance(value, int):
            if abs(value) > MAX_NUMBER:
                raise self.fault("a number grew too big")
        elif isinstance(value, list):
            if len(value) > MAX_ITEMS:
                raise self.fault(f"a list grew past {MAX_ITEMS:,} items")
            self.spend(1 + len(value) // 4)
            for item in value:
                if type(item) is not int and (type(item) is not str or len(item) >= A_STEP_OF_TEXT):
                    self.weigh(item)
        elif isinstance(value, dict):
            self.weigh([*value, *value.values()])
        return value

    def fault(self, trouble: object) -> PackError:
        """What went wrong with a pack's values, as a fault on the line that was last worked on."""
        problem = f"This cannot be worked out: {trouble}."
        return PackError.at(self.where, problem, "Check the values that reach it.")


class BySeat:
    """A fact that each seat has, as `military_power[seat]` reads it."""

    def __init__(self, scope: Scope, read: Any) -> None:
        self.scope, self.read = scope, read

    __iter__ = None

    def __getitem__(self, seat: Any) -> Any:
        if seat not in self.scope.seats:
            raise LookupError(f"`{seat}` is not a seat")
        return self.read(self.scope, seat)


BUILT_IN = {
    "seats": lambda scope: scope.seats,
    "to-act": lambda scope: scope.state.get(TO_ACT),
    "stop": lambda scope: scope.state.get(STOP),
    "at": lambda scope: scope.state.get(AT),
    "pieces": lambda scope: scope.weigh(list(scope.pack.pieces)),
}
