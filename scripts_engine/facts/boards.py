"""Boards, and the kinds of piece that stand on them. A key lists one kind's places on a board."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self

from pydantic import Field, PlainValidator, WithJsonSchema, model_validator

from scripts_engine.arguments import Option, Question, as_answer, option_meant, square_on
from scripts_engine.errors import Refused
from scripts_engine.expressions import (
    STRING,
    Declaration,
    Icon,
    KeyLabel,
    Label,
    Listing,
    Scope,
    constant,
    refers,
)
from scripts_engine.facts.fact import Citation, DeclaredFact, Task
from scripts_engine.facts.places import (
    MAX_OF_A_KIND,
    broken_limit,
    check_far_end,
    in_order,
    is_place,
    place_words,
)
from scripts_engine.json_types import Json, stored_list
from scripts_engine.language import _, ngettext
from scripts_engine.spelling import form_value, listed
from scripts_engine.squares import NO_SQUARE, UNPLACED, Area, Square, far_end, near_end, span
from scripts_engine.state import Change, Key

if TYPE_CHECKING:
    from scripts_engine.pack import Pack

MAX_COLUMNS = 40


def _area(raw: object) -> Area:
    corners = [Square.parse(corner) for corner in raw] if isinstance(raw, list) else []
    squares = [corner for corner in corners if corner and corner.column <= MAX_COLUMNS]
    if not len(corners) == len(squares) == 2:
        raise ValueError(f"give two corners, as in [A-1, H-8], with numbers up to {MAX_COLUMNS}")
    return Area.around(squares)


Rectangle = Annotated[Area, PlainValidator(_area), WithJsonSchema({"type": "array"})]
Places = Annotated[list[int | str], Field(max_length=MAX_OF_A_KIND)]
MoveName = Annotated[str, refers("move"), STRING]


class Piece(Declaration):
    label: Label
    icon: Icon = ""
    letters: KeyLabel = ""  # drawn in place of an icon
    shape: Literal["block", "item", "terrain", "banner"] = "block"
    per_board: int | None = Field(None, ge=1, le=MAX_OF_A_KIND)
    total: int | None = Field(None, ge=1)
    long: bool = False


class Edits(Declaration):
    """The moves behind tapping a grid. They take `board`, `kind`, `square`, `to` and `far`."""

    add: MoveName
    move: MoveName
    remove: MoveName


class Board(DeclaredFact):
    families: ClassVar[tuple[str, ...]] = ("piece",)

    per: None = None
    mark: Literal[False] = False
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
        if not self.grid:
            return self
        squares = {UNPLACED, *map(str, self.grid.squares)}
        for places in self.start.values():
            for place in places:
                if not squares.issuperset(str(place).split(":", 1)):
                    raise ValueError(f"`start` has {place}, which is not a square from {self.grid}")
        return self

    def keys_for(self, name: str, pack: "Pack", seats: list[str]) -> list[Key]:
        return [Key("piece", name, kind) for kind in (*pack.pieces, *seats)]

    def first(self, key: Key) -> list[Json]:
        return [*self.start.get(key.name, [])]

    def opening(self, name: str, pack: "Pack", seats: list[str]) -> dict[str, Json]:
        kinds = [kind for kind in pack.pieces if self.start.get(kind)] if self.start else []
        return {f"piece.{name}.{kind}": self.start[kind] for kind in kinds}

    def belongs(self, scope: Scope, key: Key) -> bool:
        return True

    def holds_kind(self, kind: str, scope: Scope) -> bool:
        return kind in (self.kinds.options(scope) if self.kinds else scope.pack.pieces)

    def can_be_edited(self, scope: Scope, key: Key) -> bool:
        return self.holds_kind(key.name, scope)

    def allows(self, scope: Scope, key: Key, value: Json) -> bool:
        return all(is_place(scope, key.owner, near_end(each)) for each in stored_list(value))

    def validation_error(self, scope: Scope, key: Key, value: Json) -> str:
        """Returns why the board cannot hold these pieces together, or an empty string."""
        if not is_places(value):
            return _("A board holds lists of places.")
        board, kind = key.owner, key.name
        places = stored_list(value)
        if places and (problem := broken_limit(scope, board, kind, [*map(near_end, places)])):
            return problem
        if problem := super().validation_error(scope, key, value):
            return problem
        try:
            for each in filter(far_end, places):
                check_far_end(scope, board, kind, near_end(each), far_end(each))
        except Refused as refusal:
            return str(refusal)
        return ""

    def question(self, scope: Scope, key: Key) -> Question:
        title = self.title(scope, key)
        answer = as_answer(self.value(scope, key))
        if not self.grid:
            places = self.places.options(scope)
            boxes = [Option(form_value(place), scope.words(place)) for place in places]
            return Question(
                str(key), "some-of", title, required=False, answer=answer, options=boxes
            )
        squares = ", ".join(answer).replace(":", "..").replace(UNPLACED, NO_SQUARE)
        hint = _(
            "List squares from %(first)s to %(last)s, with commas between them. "
            "Write “?” for a piece that has no square."
        )
        hint %= self.grid._asdict()
        return Question(str(key), "square", title, hint, required=False, answer=[squares])

    def read(self, scope: Scope, key: Key, typed: list[str]) -> list[Json]:
        if not self.grid:
            return in_order([option_meant(each, self.places.options(scope)) for each in typed])
        places = []
        for place in re.split(r"[,;]", ",".join(typed)):
            if place.strip():
                ends = re.split(r"(?i):| to |\.{2,3}|…", place, maxsplit=1)
                squares = [square_on(end.strip(), self.grid) for end in ends]
                places.append(span(squares[0], squares[-1]))
        return in_order(places)

    def title(self, scope: Scope, key: Key, met: bool = False) -> str:
        return f"{scope.words(key.name)} ({self.label})"

    def words(self, scope: Scope, key: Key, value: Json) -> str:
        return listed([place_words(scope, place) for place in stored_list(value)])

    def cite(self, scope: Scope, key: Key, value: Json, *, changed: bool) -> Citation:
        name = self.title(scope, key)
        if not value:
            return Citation(name, _("**%(piece)s** is not there") % {"piece": name}, "removed")
        parts = {"piece": name, "places": self.words(scope, key, value)}
        return Citation(name, _("**%(piece)s** is on %(places)s") % parts, "placed")

    def reported(self, scope: Scope, key: Key) -> dict[str, Json]:
        places = stored_list(scope.state.get(str(key)))
        return {str(key): [*map(near_end, places)]} if places and self.label else {}

    @property
    def has_marker(self) -> bool:
        return self.marker and bool(self.label)

    def tasks(
        self, scope: Scope, key: Key, changes: Mapping[str, Change], *, met: bool
    ) -> Iterator[Task]:
        change = changes[str(key)]
        before, after = Counter(stored_list(change.before)), Counter(stored_list(change.after))
        gone, come = before - after, after - before
        words = {
            "piece": scope.words(key.name),
            "left": self.words(scope, key, _with_squares(gone)),
            "reached": self.words(scope, key, _with_squares(come)),
        }
        board = f"{scope.words(key.owner)}."
        places = [*gone.elements(), *come.elements()]
        # "From F-7 to F-9 to F-7" could be read in two ways, so a long tile takes two sentences.
        is_simple = not any(place == UNPLACED or far_end(place) for place in places)
        if gone.total() == come.total() == 1 and is_simple:
            yield Task(_("Move **%(piece)s** from %(left)s to **%(reached)s**.") % words, board)
            return
        if _with_squares(gone):
            yield Task(_("Remove **%(piece)s** from %(left)s.") % words, board)
        if count := gone[UNPLACED]:
            wording = ngettext(
                "Remove the **%(piece)s** that has no square in the log.",
                "Remove the %(count)s × **%(piece)s** that have no square in the log.",
                count,
            )
            yield Task(wording % {**words, "count": count}, board)
        if _with_squares(come):
            yield Task(_("Place **%(piece)s** on **%(reached)s**.") % words, board)
        if count := come[UNPLACED]:
            wording = ngettext("Place **%(piece)s**.", "Place %(count)s × **%(piece)s**.", count)
            how = ngettext(
                "Then give its square in the log.", "Then give their squares in the log.", count
            )
            yield Task(wording % {**words, "count": count}, f"{board} {how}")

    def tasks_from_the_box(self, scope: Scope, key: Key) -> Iterator[Task]:
        """Returns the tasks that set the board up again.

        A grid is laid out from its drawing, and not piece by piece.
        """
        return iter(()) if self.grid else super().tasks_from_the_box(scope, key)


def _with_squares(places: Counter[Json]) -> list[Json]:
    return [place for place in places.elements() if place != UNPLACED]


def is_places(stored: Json) -> bool:
    return isinstance(stored, list) and all(isinstance(each, str | int) for each in stored)
