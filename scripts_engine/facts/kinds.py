"""How a pack declares its facts: tracks, values, stickers, boards and pieces."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema, model_validator

from scripts_engine.expressions import (
    ANYTHING,
    MAX_NUMBER,
    NO_LOCALS,
    SILENT,
    STRING,
    Amount,
    Declaration,
    Formula,
    Icon,
    Label,
    Listing,
    Locals,
    Scope,
    Whole,
    Words,
    constant,
    given,
    holds,
    refers,
)
from scripts_engine.squares import UNPLACED, Area, Square

MAX_CANCELLED = 9_999
MAX_COLUMNS = 40
MAX_OF_A_KIND = 200

Scalar = bool | int | str | None


class Case(Declaration):
    condition: Formula | None = Field(None, alias="if")
    then: Formula


class Definition(Declaration):
    """An expression, or a list of cases of which the first to fit gives the value."""

    cases: list[Case]

    def __call__(self, scope: Scope, local: Locals = NO_LOCALS) -> Any:
        for case in self.cases:
            if holds(case.condition, scope, local):
                return case.then(scope, local)
        return None


def _cases(raw: Any) -> Any:
    return {"cases": raw if isinstance(raw, list) else [{"then": raw}]}


Derived = Annotated[Definition, BeforeValidator(_cases), ANYTHING]


class DeclaredFact(Declaration):
    """Without a label a fact is the pack's own business: it is neither shown nor corrected."""

    label: Label = ""
    icon: Icon = ""
    per: Literal["seat"] | None = None
    when: Formula | None = None

    def binds(self) -> Iterable[str]:
        return ["seat"] if self.per else []

    def live(self, scope: Scope, seat: str | None = None) -> bool:
        return holds(self.when, scope, self.locals_for(seat))

    def locals_for(self, seat: str | None) -> Locals:
        return {"seat": seat} if self.per else NO_LOCALS


class Track(DeclaredFact):
    start: Whole = 0
    min: Whole = 0
    max: Amount = constant(None)
    style: Literal["counter", "slots", "doom", "turns"] = "counter"
    slots: Amount = constant(None)  # the last slot to draw, where that is not `max`
    marks: Words = given(SILENT)  # what happens at `slot`
    roman: bool = False
    hint: Words = given(SILENT)
    marker: bool = False  # the real table has a marker to move

    def binds(self) -> Iterable[str]:
        return [*super().binds(), "slot"]

    @property
    def first(self) -> int:
        return self.start

    def top(self, scope: Scope, seat: str | None) -> int | None:
        local = self.locals_for(seat)
        return None if self.max(scope, local) is None else self.max.number(scope, local)

    def bounds(self, scope: Scope, seat: str | None) -> tuple[int, int]:
        top = self.top(scope, seat)
        return self.min, MAX_NUMBER - 1 if top is None else top


class Recorded(DeclaredFact):
    """A value: worked out if it has `is`, and otherwise stored, within its declared range."""

    definition: Derived | None = Field(None, alias="is")
    start: Scalar | list[Scalar] = None
    one_of: Listing | None = None
    some_of: Listing | None = None
    number: tuple[Whole, Whole] | None = None
    text: Words = given(SILENT)  # how to word `value`

    def binds(self) -> Iterable[str]:
        return [*super().binds(), "value"]

    @model_validator(mode="after")
    def _has_one_range(self) -> Self:
        ranges = [self.definition, self.one_of, self.some_of, self.number]
        declared = sum(each is not None for each in ranges)
        if declared > 1 or not (declared or isinstance(self.start, bool)):
            raise ValueError(
                "a value needs one of: is, one_of, some_of, number, a true or false start"
            )
        if isinstance(self.first, list) != bool(self.some_of):
            raise ValueError("`start` is a list with some_of, and only then")
        return self

    @property
    def first(self) -> Any:
        return [] if self.some_of and self.start is None else self.start

    def allows(self, value: Any, scope: Scope, seat: str | None) -> bool:
        local = self.locals_for(seat)
        if type(value) is type(self.first) and value == self.first:
            return True
        if self.number:
            return type(value) is int and self.number[0] <= value <= self.number[1]
        if self.some_of:
            options = self.some_of.options(scope, local)
            return isinstance(value, list) and all(_among(item, options) for item in value)
        return _among(value, self.one_of.options(scope, local) if self.one_of else [True, False])


def _among(value: Any, options: list[Any]) -> bool:
    """Python holds that `True == 1` and `1.0 == 1`. A pack does not."""
    return not isinstance(value, float) and any(
        value == option and isinstance(value, bool) == isinstance(option, bool)
        for option in options
    )


class Sticker(DeclaredFact):
    label: Label
    copies: int = Field(1, ge=1, le=99)
    where: Label = ""  # on the real map
    text: Words = given(SILENT)  # what it does
    marker: bool = True

    def bounds(self, family: str) -> tuple[int, int]:
        return 0, self.copies if family == "sticker" else MAX_CANCELLED


def _area(raw: Any) -> Area:
    corners = [Square.parse(corner) for corner in raw] if isinstance(raw, list) else []
    squares = [corner for corner in corners if corner and corner.column <= MAX_COLUMNS]
    if not len(corners) == len(squares) == 2:
        raise ValueError(f"give two corners, as in [A-1, H-8], with numbers up to {MAX_COLUMNS}")
    return Area.around(squares)


Rectangle = Annotated[Area, PlainValidator(_area), WithJsonSchema({"type": "array"})]
Places = Annotated[list[int | str], Field(max_length=MAX_OF_A_KIND)]
MoveName = Annotated[str, refers("move"), STRING]


class Edits(Declaration):
    """The moves behind tapping a grid. They take `board`, `kind`, `square`, `to` and `far`."""

    add: MoveName
    move: MoveName
    remove: MoveName


class Board(DeclaredFact):
    per: None = None
    grid: Rectangle | None = None
    window: Rectangle | None = None  # the part of the grid to draw, grown to fit the pieces
    places: Listing = constant([])
    kinds: Listing | None = None  # what can stand here, if not every declared piece
    start: dict[Annotated[str, refers("piece"), STRING], Places] = {}
    edits: Edits | None = None
    listed: bool = True  # false where the pack's cards show it instead
    marker: bool = False

    @model_validator(mode="after")
    def _starts_on_its_grid(self) -> Self:
        if self.grid:
            squares = {UNPLACED, *map(str, self.grid.squares)}
            for place in (place for places in self.start.values() for place in places):
                if not squares.issuperset(str(place).split(":", 1)):
                    raise ValueError(f"`start` has {place}, which is not a square from {self.grid}")
        return self

    def holds_kind(self, kind: str, scope: Scope) -> bool:
        return kind in (self.kinds.options(scope) if self.kinds else scope.pack.pieces)


class Piece(Declaration):
    label: Label
    icon: Icon = ""
    letters: Label = ""  # drawn in place of an icon
    shape: Literal["block", "item", "terrain", "banner"] = "block"
    per_board: int | None = Field(None, ge=1, le=MAX_OF_A_KIND)
    total: int | None = Field(None, ge=1)
    long: bool = False
