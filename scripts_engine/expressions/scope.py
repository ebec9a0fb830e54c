"""What a pack's expressions can see: one state, read through the pack's declarations."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from scripts_engine.expressions.budget import Budget
from scripts_engine.expressions.functions import FUNCTIONS
from scripts_engine.expressions.markup import TypedText, escape_bold
from scripts_engine.expressions.operations import WITHOUT_SEAT, as_seat
from scripts_engine.json_types import Json, stored_list, stored_text, stored_texts
from scripts_engine.language import _, in_language
from scripts_engine.source import where_of
from scripts_engine.spelling import listed
from scripts_engine.squares import near_end
from scripts_engine.state import (
    AT,
    SEAT_ORDER,
    SEATS,
    STOP,
    TO_ACT,
    Key,
    State,
    key_of,
    when_absent,
)

if TYPE_CHECKING:
    from scripts_engine.facts import DeclaredFact
    from scripts_engine.pack import Pack, Stop

# Keys of `known` that no name can take.
_ITEM_KEYS = ":"
_TRANSLATED = "::"


class Scope(Budget):
    """Reads a state, and notes which facts it was asked for."""

    def __init__(self, pack: "Pack", state: State) -> None:
        super().__init__(where_of(pack.setup.start))
        self.pack, self.state = pack, state
        self.original = pack.original
        self.is_in_braces = False  # of a text, which is the one place that reads a translation
        self.asked: dict[str, Json] = {}
        self.known: dict[str, Any] = {}  # names and calls, as worked out for this state

    @property
    def seats(self) -> list[str]:
        """Returns every seat, the retired ones too, in the group's order if it has chosen one."""
        seats = stored_texts(self.state.get(SEATS))
        if order := stored_list(self.state.get(SEAT_ORDER)):
            places = {seat: place for place, seat in enumerate(order)}
            return sorted(seats, key=lambda seat: places.get(seat, len(order)))
        return seats

    @property
    def playing(self) -> list[str]:
        return [seat for seat in self.seats if not self.is_retired(seat)]

    def is_retired(self, seat: str) -> bool:
        return bool(self.state.get(f"retired.{seat}"))

    def declaration(self, key: Key) -> "DeclaredFact | None":
        return self.pack.declaration(key, self.state)

    def item_keys(self, whole: Key) -> list[Key]:
        """Returns the stored items of a list, or cells of a blank."""
        index = self.known.get(_ITEM_KEYS)
        if index is None:
            index = self.known[_ITEM_KEYS] = _item_keys(self.state)
        return index.get(whole, [])

    @property
    def stop(self) -> "Stop":
        return self.pack.stops[stored_text(self.state[STOP])]

    def is_at(self, places: Sequence[Json]) -> bool:
        """Returns whether the game is at one of these stops or groups."""
        return not self.pack.aliases.get(
            stored_text(self.state.get(STOP)) or None, frozenset()
        ).isdisjoint(places)

    def fact(self, key: str) -> Any:
        value = self.asked[key] = self.state[key] if key in self.state else when_absent(key)
        return value

    @contextmanager
    def untranslated(self) -> Iterator[None]:
        """Reads the pack in its own language, so that a translation changes no key or branch."""
        pack, self.pack = self.pack, self.original
        try:
            yield
        finally:
            self.pack = pack

    def _worked_out(self, name: str, work_out: Callable[..., object], *args: object) -> Any:
        """Returns the value of a name or a call, which is worked out once for a state and language.

        The facts behind it count as asked for each time, so that every reason names them.
        """
        known = self.known if self.pack is self.original else self.known.setdefault(_TRANSLATED, {})
        if name not in known:
            outer, self.asked = self.asked, {}
            try:
                known[name] = work_out(self, *args), self.asked
            finally:
                self.asked = outer
        value, asked = known[name]
        self.asked |= asked
        return value

    def look_up(self, name: str) -> Any:
        if self.pack is not self.original and not self.is_in_braces:
            with self.untranslated():
                return self.look_up(name)
        read = self.pack.readers.get(name)
        if not read:
            raise self.fault(f"`{name}` has no value here")
        return self._worked_out(name, read)

    def call(self, name: str, args: list[object]) -> object:
        if self.pack is not self.original and not self.is_in_braces:
            with self.untranslated():
                return self.call(name, args)
        self.spend(2)
        if own := self.pack.functions.get(name):
            parameters, formula = own
            local = dict(zip(parameters, args, strict=True))
            return self._worked_out(f"{name}{self.weigh(args)}", formula, local)
        for arg in args:
            # No function looks inside a table's rows.
            self.weigh(list(arg) if isinstance(arg, dict) else arg)
        return self.weigh(FUNCTIONS[name](self, *args))

    def stored_places(self, board: str, kind: str) -> list[Any]:
        places: list[object] = self.fact(key_of("piece", kind, board))
        return self.weigh(places)

    def places(self, board: str, kind: str) -> list[Any]:
        return [*map(near_end, self.stored_places(board, kind))]

    def kinds(self, board: str) -> list[str]:
        """Returns the kinds of piece on a board: declared ones in order, then seats."""
        every = (*self.pack.pieces, *self.seats)
        present = [kind for kind in self.metered(every) if self.state.get(f"piece.{board}.{kind}")]
        for kind in present:
            self.fact(f"piece.{board}.{kind}")  # so that a reason names it
        return present

    def words(self, value: object) -> str:
        """Returns a value in a player's words."""
        if isinstance(value, list):
            items = [self.words(item) for item in self.metered(value)]
            with in_language(self.pack.language):
                return self.weigh(listed(items))
        if isinstance(value, TypedText):
            return escape_bold(value)
        if isinstance(value, str) and (typed := self.state.get(f"name.{value}")):
            return escape_bold(stored_text(typed))
        if isinstance(value, str):
            return self.weigh(self.pack.vocabulary.get(value, value))
        if value is not None and not isinstance(value, int):
            raise self.fault("a table, or a fact without its seat, cannot be put in words")
        if type(value) is int:
            return str(value)
        with in_language(self.pack.language):
            if value is None:
                return _("none")
            return _("yes") if value else _("no")


def _item_keys(state: State) -> dict[Key, list[Key]]:
    index: dict[Key, list[Key]] = {}
    for key, value in state.items():
        if ":" in key and value is not None:
            parsed = Key.parse(key)
            index.setdefault(parsed.whole, []).append(parsed)
    return index


class BySeat:
    """A fact that each seat has, as `military_power[seat]` reads it."""

    def __init__(self, scope: Scope, read: Callable[[Scope, str], object]) -> None:
        self.scope, self.read = scope, read

    __iter__ = None

    def __getitem__(self, seat: object) -> object:
        return self.read(self.scope, as_seat(self.scope, seat))

    def __bool__(self) -> bool:
        raise self.scope.fault(f"{WITHOUT_SEAT} is neither true nor false")

    def __eq__(self, other: object) -> bool:
        raise self.scope.fault(f"{WITHOUT_SEAT} cannot be compared")


BUILT_IN = {
    "seats": lambda scope: scope.playing,
    "to-act": lambda scope: scope.state.get(TO_ACT),
    "stop": lambda scope: scope.state.get(STOP),
    "at": lambda scope: scope.state.get(AT),
    "pieces": lambda scope: scope.weigh(list(scope.pack.pieces)),
}
