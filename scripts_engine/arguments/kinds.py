"""The kinds of argument: how each is asked, read and made up."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from pydantic import Field

from scripts_engine.arguments.answers import one_line, square_on, whole_number
from scripts_engine.arguments.argument import (
    MAX_ANSWERS,
    MAX_NAME,
    Argument,
    Barred,
    Option,
    Question,
    quoted,
)
from scripts_engine.errors import Fault, PackError, Refused
from scripts_engine.expressions import (
    ANYTHING,
    NO_TEXT,
    NOTHING,
    Amount,
    Id,
    Listing,
    Locals,
    NamingOperand,
    PackText,
    TypedText,
    default_to,
    keyed_union,
    names,
)
from scripts_engine.json_types import Json, stored_text
from scripts_engine.language import _, ngettext
from scripts_engine.spelling import form_value, listed, match, name_key, search_key, slug
from scripts_engine.squares import UNPLACED, Area
from scripts_engine.state import MAX_SEATS

if TYPE_CHECKING:
    from scripts_engine.expressions import Scope

MAX_ARGUMENTS = 20
MAX_LISTED = 12  # options that a refusal names

SeatCount = Annotated[int, Field(ge=1, le=MAX_SEATS)]


class Choice(Argument):
    """An argument with options. Its own name stands for each option in the texts below."""

    option: PackText = default_to(NO_TEXT)
    hint: PackText = default_to(NO_TEXT)
    warning: PackText = default_to(NO_TEXT)
    barred: PackText = default_to(NO_TEXT)

    def values(self, scope: "Scope", local: Locals) -> list[Json]:
        raise NotImplementedError

    def open_values(self, name: str, scope: "Scope", local: Locals) -> Iterable[Json]:
        for value in self.values(scope, local):
            if not self.barred(scope, {**local, self.variable(name): value}):
                yield value

    def describe(self, value: Json, name: str, scope: "Scope", local: Locals) -> Option:
        local = {**local, self.variable(name): value}
        words = scope.words(value)
        label = self.option(scope, local) or (words.capitalize() if words.islower() else words)
        hint = self.hint(scope, local)
        warning = self.warning(scope, local)
        return Option(form_value(value), label, hint, warning, self.barred(scope, local))

    def options(self, name: str, scope: "Scope", local: Locals) -> list[Option]:
        return [self.describe(value, name, scope, local) for value in self.values(scope, local)]

    def read_one(self, typed: str, name: str, scope: "Scope", local: Locals) -> Json:
        values = self.values(scope, local)
        found = (
            [value for value in values if form_value(value) == typed]
            or _seats_called(typed, values, scope)
            or match(typed, values)
            or _worded_as(typed, values, scope)
        )
        if not found:
            labels = [each.label for each in self.options(name, scope, local) if not each.barred]
            parts = {"answer": quoted(typed), "choices": listed(labels, "or")}
            if 0 < len(labels) <= MAX_LISTED:
                raise Refused(_("%(answer)s is not a choice here. Choose %(choices)s.") % parts)
            raise Refused(_("%(answer)s is not a choice here.") % parts)
        if barred := self.barred(scope, {**local, self.variable(name): found[0]}):
            raise Barred(barred)
        return found[0]


class OneOf(Choice):
    one_of: Listing
    only: bool = False  # may be left out when there is a single option

    def values(self, scope: "Scope", local: Locals) -> list[Json]:
        return self.one_of.options(scope, local)

    def possible(self, name: str, scope: "Scope", local: Locals) -> Iterable[Json]:
        return self.open_values(name, scope, local)

    def fallback(self, scope: "Scope", local: Locals) -> Json:
        if self.only and len(values := self.values(scope, local)) == 1:
            return values[0]
        return super().fallback(scope, local)

    def question(self, name: str, scope: "Scope", local: Locals) -> Question:
        asked = super().question(name, scope, local)
        return replace(asked, kind="one-of", options=self.options(name, scope, local))

    def invent(self, name: str, scope: "Scope", local: Locals, rng: Random) -> list[str]:
        values = list(self.open_values(name, scope, local))
        return [_as_said(scope, rng.choice(values))] if values else []


class SomeOf(Choice):
    some_of: Listing
    least: int = Field(0, ge=0)
    most: int = Field(MAX_ANSWERS, ge=1, le=MAX_ANSWERS)
    only: bool = False  # may be left out when every option is needed

    def values(self, scope: "Scope", local: Locals) -> list[Json]:
        return list(dict.fromkeys(self.some_of.options(scope, local)))

    def unasked(self, typed: list[str]) -> list[Json]:
        super().unasked(_without_lone_none(typed))
        return []

    def possible(self, name: str, scope: "Scope", local: Locals) -> Iterable[Json]:
        values = list(self.open_values(name, scope, local))
        return [values] if len(values) >= self.least else []

    def fallback(self, scope: "Scope", local: Locals) -> Json:
        if self.only and len(values := self.values(scope, local)) == self.least:
            return values
        default = super().fallback(scope, local)
        return [] if default is None and not self.least else default

    def read(self, typed: list[str], name: str, scope: "Scope", local: Locals) -> list[Json]:
        answers = _without_lone_none(typed)
        _check_count(len(answers), self.least, self.most)
        chosen = {self.read_one(each, name, scope, local) for each in answers}
        if len(chosen) < len(answers):
            raise Refused(_("Name each one only once."))
        return [value for value in self.values(scope, local) if value in chosen]

    def question(self, name: str, scope: "Scope", local: Locals) -> Question:
        asked = super().question(name, scope, local)
        options = self.options(name, scope, local)
        return replace(asked, kind="some-of", options=options, low=self.least, high=self.most)

    def invent(self, name: str, scope: "Scope", local: Locals, rng: Random) -> list[str]:
        values = list(self.open_values(name, scope, local))
        most = min(self.most, len(values))
        chosen = rng.sample(values, rng.randint(min(self.least, most), most))
        return [_as_said(scope, value) for value in chosen]


class Draw(OneOf):
    """A card that the app draws, unless the group names the one that they drew."""

    rolled: ClassVar[bool] = True
    one_of: Listing = Field(alias="draw")

    def question(self, name: str, scope: "Scope", local: Locals) -> Question:
        return replace(super().question(name, scope, local), kind="die")


class Number(Argument):
    number: tuple[Amount, Amount]
    default: Amount = default_to(NOTHING)

    def bounds(self, scope: "Scope", local: Locals) -> tuple[int, int]:
        return self.number[0].number(scope, local), self.number[1].number(scope, local)

    def read_one(self, typed: str, name: str, scope: "Scope", local: Locals) -> int:
        return whole_number(typed, *self.bounds(scope, local))

    def question(self, name: str, scope: "Scope", local: Locals) -> Question:
        low, high = self.bounds(scope, local)
        return replace(super().question(name, scope, local), kind="number", low=low, high=high)

    def invent(self, name: str, scope: "Scope", local: Locals, rng: Random) -> list[str]:
        low, high = self.bounds(scope, local)
        near_the_low_end = min(high, low + 12)  # where most real answers are
        top = rng.choice([high, near_the_low_end])
        return [str(rng.randint(low, max(low, top)))]


class Die(Argument):
    """A roll that the app makes, unless the group gives theirs. With `count` it is a list."""

    rolled: ClassVar[bool] = True
    die: int = Field(ge=2, le=1000)
    count: Amount | None = None

    def dice(self, scope: "Scope", local: Locals) -> int:
        return min(self.count.number(scope, local), MAX_ANSWERS) if self.count else 1

    def read(self, typed: list[str], name: str, scope: "Scope", local: Locals) -> Json:
        _check_count(len(typed), 1, self.dice(scope, local))
        rolls = [whole_number(each, 1, self.die) for each in typed]
        return rolls if self.count else rolls[0]

    def question(self, name: str, scope: "Scope", local: Locals) -> Question:
        asked = super().question(name, scope, local)
        return replace(asked, kind="die", low=1, high=self.die, count=self.dice(scope, local))

    def invent(self, name: str, scope: "Scope", local: Locals, rng: Random) -> list[str]:
        dice = scope.metered(range(self.dice(scope, local)))
        return [str(rng.randint(1, self.die)) for _ in dice]


class SquareOf(Argument):
    square: Annotated[NamingOperand, names("board"), ANYTHING]

    def grid(self, scope: "Scope", local: Locals) -> Area:
        board = scope.pack.boards[self.square.among(scope.pack.boards, scope, local)]
        if not board.grid:
            raise PackError(self.grid_fault())
        return board.grid

    def grid_fault(self) -> Fault:
        return Fault(self.square.where, "This is not a grid.", "Name a board that has a `grid`.")

    def read_one(self, typed: str, name: str, scope: "Scope", local: Locals) -> str:
        return square_on(typed, self.grid(scope, local))

    def question(self, name: str, scope: "Scope", local: Locals) -> Question:
        asked = super().question(name, scope, local)
        answer = [each for each in asked.answer if each != UNPLACED]
        corners = self.grid(scope, local)._asdict()
        hint = asked.help or _("Give a square from %(first)s to %(last)s.") % corners
        return replace(asked, kind="square", answer=answer, help=hint)

    def invent(self, name: str, scope: "Scope", local: Locals, rng: Random) -> list[str]:
        return [str(rng.choice(self.grid(scope, local).squares))]


class Name(Argument):
    """One name, as typed."""

    name: Literal[True]
    reserved: list[str] = []

    def read_one(self, typed: str, name: str, scope: "Scope", local: Locals) -> str:
        _check_not_reserved(typed, self.reserved)
        return TypedText(_checked_name(typed))

    def invent(self, name: str, scope: "Scope", local: Locals, rng: Random) -> list[str]:
        return [f"Zoë {rng.randint(1, 999)}"]


class Sentence(Argument):
    """One line of text, as typed."""

    typed: Literal[True]

    def read_one(self, typed: str, name: str, scope: "Scope", local: Locals) -> str:
        return TypedText(one_line(typed))

    def question(self, name: str, scope: "Scope", local: Locals) -> Question:
        return replace(super().question(name, scope, local), kind="text")

    def invent(self, name: str, scope: "Scope", local: Locals, rng: Random) -> list[str]:
        return [f"Line {rng.randint(1, 999)}"]


class Names(Argument):
    """The names of seats, as typed: from the least to the most of them."""

    names: tuple[SeatCount, SeatCount]
    reserved: list[str] = []

    def read(self, typed: list[str], name: str, scope: "Scope", local: Locals) -> list[str]:
        _check_count(len(typed), *self.names)
        taken: dict[str, str] = {}
        for each in map(_checked_name, typed):
            if not slug(each):
                raise Refused(_("%(name)s needs a letter or a digit.") % {"name": quoted(each)})
            _check_not_reserved(each, ["none", *self.reserved])
            key = name_key(each)
            if key in taken:
                problem = _("%(first)s and %(second)s are the same name.")
                raise Refused(problem % {"first": quoted(taken[key]), "second": quoted(each)})
            taken[key] = each
        return list(taken.values())

    def question(self, name: str, scope: "Scope", local: Locals) -> Question:
        low, high = self.names
        return replace(super().question(name, scope, local), kind="names", low=low, high=high)

    def invent(self, name: str, scope: "Scope", local: Locals, rng: Random) -> list[str]:
        low, high = self.names
        most = max(low, min(high, low + 2))
        return [f"Zoë {number + 1}" for number in range(rng.randint(low, most))]


def _seats_called(typed: str, values: list[Json], scope: "Scope") -> list[Json]:
    """Returns the seats that have this name. Another seat's id may be a loose spelling of it."""
    names = [(value, stored_text(scope.state.get(f"name.{value}"))) for value in values]
    return [value for value, name in names if name and name_key(name) == name_key(typed)]


def _worded_as(typed: str, values: list[Json], scope: "Scope") -> list[Json]:
    """Returns the values that a page shows in these words."""
    wanted = search_key(typed)
    return [value for value in values if search_key(scope.words(value)) == wanted]


def _as_said(scope: "Scope", value: Json) -> str:
    """Returns a value as a player would type it.

    A seat that joined in play goes by its name, since its id differs from game to game.
    """
    name = stored_text(scope.state.get(f"name.{value}"))
    has_joined = name and slug(name) != value and not scope.is_retired(str(value))
    return name if has_joined else form_value(value)


def _without_lone_none(typed: list[str]) -> list[str]:
    """Returns the answers, or nothing for a lone `none`, which spells an empty list."""
    return [] if [search_key(each) for each in typed] == ["none"] else typed


def _checked_name(typed: str) -> str:
    if max(len(typed), len(slug(typed))) > MAX_NAME:
        problem = ngettext(
            "A name has at most %(limit)s character.",
            "A name has at most %(limit)s characters.",
            MAX_NAME,
        )
        raise Refused(problem % {"limit": MAX_NAME})
    return typed


def _check_not_reserved(typed: str, reserved: list[str]) -> None:
    if slug(typed) in reserved:
        problem = _("%(name)s is a word that this game needs. Choose another name.")
        raise Refused(problem % {"name": quoted(typed)})


def _check_count(count: int, least: int, most: int) -> None:
    if least <= count <= most:
        return
    if least == most:
        problem = ngettext(
            "Give exactly %(least)s answer. You gave %(count)s.",
            "Give exactly %(least)s answers. You gave %(count)s.",
            least,
        )
    elif count < least:
        problem = ngettext(
            "Give at least %(least)s answer.", "Give at least %(least)s answers.", least
        )
    else:
        problem = ngettext("Give at most %(most)s answer.", "Give at most %(most)s answers.", most)
    raise Refused(problem % {"least": least, "most": most, "count": count})


KINDS: dict[str, type[Argument]] = {
    "one_of": OneOf,
    "some_of": SomeOf,
    "number": Number,
    "die": Die,
    "draw": Draw,
    "square": SquareOf,
    "name": Name,
    "names": Names,
    "typed": Sentence,
}


if TYPE_CHECKING:
    AnyArgument = Argument
else:
    AnyArgument = keyed_union(KINDS, "This is not an argument.")

Arguments = Annotated[dict[Id, AnyArgument], Field(max_length=MAX_ARGUMENTS)]
