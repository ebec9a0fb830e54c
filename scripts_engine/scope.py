"""What a pack's expressions can see: one state, read through the pack's declarations."""

from types import TracebackType
from typing import TYPE_CHECKING, Any, TypeVar

from scripts_engine.errors import PackError, Where
from scripts_engine.functions import FUNCTIONS
from scripts_engine.spelling import listed, spell
from scripts_engine.squares import near_end
from scripts_engine.state import AT, SEATS, STOP, TO_ACT, State, blank, key_of

if TYPE_CHECKING:
    from scripts_engine.declarations import Stop
    from scripts_engine.pack import Pack

MAX_WORK = 200_000
MAX_TEXT = 5_000
MAX_ITEMS = 5_000
JOINER = "\u2060"  # keeps the asterisks in a player's name from being read as bold

T = TypeVar("T")


def plain(text: str) -> str:
    """A pack's text without its bold marks."""
    return text.replace("**", "").replace(JOINER, "")


class Scope:
    """Reads a state, notes which facts it was asked for, and caps the work done."""

    def __init__(self, pack: "Pack", state: State) -> None:
        self.pack, self.state = pack, state
        self.asked: dict[str, Any] = {}
        self.work_left = MAX_WORK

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
        value = self.asked[key] = self.state[key] if key in self.state else blank(key)
        return value

    def look_up(self, name: str) -> Any:
        if name not in self.pack.readers:
            raise LookupError(f"`{name}` has no value here")
        return self.pack.readers[name](self)

    def call(self, name: str, args: list[Any]) -> Any:
        self.spend(1)
        if name in self.pack.functions:
            parameters, formula = self.pack.functions[name]
            return formula(self, dict(zip(parameters, args, strict=True)))
        return self.weigh(FUNCTIONS[name](self, *map(self.weigh, args)))

    def stored_places(self, board: str, kind: str) -> list[Any]:
        return self.fact(key_of("piece", kind, board))

    def places(self, board: str, kind: str) -> list[Any]:
        return [near_end(stored) for stored in self.stored_places(board, kind)]

    def kinds(self, board: str) -> list[str]:
        """The kinds of piece on a board: declared ones in order, then seats."""
        every = (*self.pack.pieces, *self.seats)
        self.spend(len(every) // 8)
        return [kind for kind in every if self.state.get(f"piece.{board}.{kind}")]

    def words(self, value: Any) -> str:
        """A value in a player's words."""
        if isinstance(value, list):
            return listed([self.words(item) for item in self.weigh(value)])
        if isinstance(value, str) and (typed := self.state.get(f"name.{value}")):
            return typed.replace("*", f"{JOINER}*{JOINER}")
        if isinstance(value, str):
            return self.pack.vocabulary.get(value, value)
        if value is not None and not isinstance(value, int):
            raise TypeError("a table cannot be put in words")
        return spell(value)

    def spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise OverflowError("the pack takes too many steps, and may be looping")

    def weigh(self, value: T) -> T:
        """Charges for a value by its size, so that a pack cannot build or compare a huge one."""
        if isinstance(value, str):
            if len(value) > MAX_TEXT:
                raise OverflowError(f"text grew past {MAX_TEXT:,} characters")
        elif isinstance(value, list | dict):
            if len(value) > MAX_ITEMS:
                raise OverflowError(f"a list grew past {MAX_ITEMS:,} items")
            self.spend(1 + len(value) // 8)
            for item in value.values() if isinstance(value, dict) else value:
                if isinstance(item, list | dict):
                    self.weigh(item)
        return value

    def blame(self, where: Where) -> "Blame":
        return Blame(where)


class Blame:
    """Turns what goes wrong with a pack's values into a fault on the line that caused it."""

    __slots__ = ("where",)

    def __init__(self, where: Where) -> None:
        self.where = where

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if isinstance(error, OverflowError | RecursionError | TypeError):
            problem = f"This cannot be worked out: {error}."
            raise PackError.at(self.where, problem, "Check the values that reach it.") from None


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
    "pieces": lambda scope: [str(kind) for kind in scope.pack.pieces],
}
