"""A move's arguments. One declaration gives the form, the validation and the random player."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from random import Random
from typing import TYPE_CHECKING, Annotated, Any, Literal, Union

from pydantic import Discriminator, Field, Tag

from scripts_engine.errors import PackError, Refused
from scripts_engine.expressions import Locals, as_id
from scripts_engine.fields import (
    ANYTHING,
    NOTHING,
    SILENT,
    Declaration,
    Formula,
    Id,
    NamingOperand,
    Value,
    Words,
    given,
    holds,
    names,
)
from scripts_engine.spelling import fold, listed, match, slug, spell, tidy
from scripts_engine.squares import UNPLACED, Area, Square
from scripts_engine.state import Answers

if TYPE_CHECKING:
    from scripts_engine.scope import Scope

MAX_NAME = 40
MAX_ANSWERS = 200

Kind = Literal["one-of", "some-of", "number", "die", "square", "names", "name"]


@dataclass(frozen=True, slots=True)
class Option:
    value: str
    label: str
    hint: str = ""
    warning: str = ""
    barred: str = ""


@dataclass(frozen=True, slots=True)
class Question:
    """An argument as a form asks it."""

    name: str
    kind: Kind
    label: str
    help: str = ""
    required: bool = True
    answer: list[str] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    low: int = 0
    high: int = 0
    count: int = 1


class Argument(Declaration):
    label: Words = given(SILENT)
    help: Words = given(SILENT)
    when: Formula | None = None
    default: Value = given(NOTHING)
    optional: bool = False
    alias: Id | None = Field(None, alias="as")

    def variable(self, name: str) -> str:
        return as_id(self.alias or name)

    def title(self, name: str, scope: "Scope", local: Locals) -> str:
        return self.label(scope, local) or name.replace("-", " ").capitalize()

    def required(self, scope: "Scope", local: Locals) -> bool:
        return not self.optional and self.fallback(scope, local) is None

    def fallback(self, scope: "Scope", local: Locals) -> Any:
        """The value of an argument that was left out."""
        return self.default(scope, local)

    def read(self, typed: list[str], name: str, scope: "Scope", local: Locals) -> Any:
        if len(typed) > 1:
            raise Refused("give one answer only.")
        return self.read_one(typed[0], name, scope, local)

    def read_one(self, typed: str, name: str, scope: "Scope", local: Locals) -> Any:
        raise NotImplementedError

    def question(self, name: str, scope: "Scope", local: Locals) -> Question:
        fallback = self.fallback(scope, local)
        answer = [] if fallback is None else fallback if isinstance(fallback, list) else [fallback]
        label, required = self.title(name, scope, local), self.required(scope, local)
        return Question(
            name, "name", label, self.help(scope, local), required, [*map(spell, answer)]
        )

    def invent(self, name: str, scope: "Scope", local: Locals, rng: Random) -> list[str]:
        """An answer such as a player might give."""
        raise NotImplementedError


class Choice(Argument):
    """An argument with options. Its own name stands for each option in the texts below."""

    option: Words = given(SILENT)
    hint: Words = given(SILENT)
    warning: Words = given(SILENT)
    barred: Words = given(SILENT)

    def values(self, scope: "Scope", local: Locals) -> list[Any]:
        raise NotImplementedError

    def open_values(self, name: str, scope: "Scope", local: Locals) -> Iterable[Any]:
        for value in self.values(scope, local):
            if not self.barred(scope, {**local, self.variable(name): value}):
                yield value

    def describe(self, value: Any, name: str, scope: "Scope", local: Locals) -> Option:
        local = {**local, self.variable(name): value}
        with scope.blame(self.option.where):
            words = scope.words(value)
        label = self.option(scope, local) or (words.capitalize() if words.islower() else words)
        texts = (text(scope, local) for text in (self.hint, self.warning, self.barred))
        return Option(spell(value), label, *texts)

    def options(self, name: str, scope: "Scope", local: Locals) -> list[Option]:
        return [self.describe(value, name, scope, local) for value in self.values(scope, local)]

    def read_one(self, typed: str, name: str, scope: "Scope", local: Locals) -> Any:
        values = self.values(scope, local)
        found = match(typed, values) or [v for v in values if fold(scope.words(v)) == fold(typed)]
        if not found:
            labels = [o.label for o in self.options(name, scope, local) if not o.barred]
            choices = f" Choose {listed(labels, 'or')}." if 0 < len(labels) <= 12 else ""
            raise Refused(f"“{typed[:MAX_NAME]}” is not a choice here.{choices}")
        if barred := self.barred(scope, {**local, self.variable(name): found[0]}):
            raise Barred(barred)
        return found[0]


class Barred(Refused):
    """An option that is shown, with the reason why it cannot be taken now."""


class OneOf(Choice):
    one_of: Value
    only: bool = False  # may be left out when there is a single option

    def values(self, scope: "Scope", local: Locals) -> list[Any]:
        return self.one_of.items(scope, local)

    def fallback(self, scope: "Scope", local: Locals) -> Any:
        if self.only and len(values := self.values(scope, local)) == 1:
            return values[0]
        return super().fallback(scope, local)

    def question(self, name: str, scope: "Scope", local: Locals) -> Question:
        asked = super().question(name, scope, local)
        return replace(asked, kind="one-of", options=self.options(name, scope, local))

    def invent(self, name: str, scope: "Scope", local: Locals, rng: Random) -> list[str]:
        values = list(self.open_values(name, scope, local))
        return [spell(rng.choice(values))] if values else []


class SomeOf(Choice):
    some_of: Value
    least: int = Field(0, ge=0)
    most: int = Field(MAX_ANSWERS, ge=1)
    only: bool = False  # may be left out when every option is needed

    def values(self, scope: "Scope", local: Locals) -> list[Any]:
        return self.some_of.items(scope, local)

    def fallback(self, scope: "Scope", local: Locals) -> Any:
        if self.only and len(values := self.values(scope, local)) == self.least:
            return values
        default = super().fallback(scope, local)
        return [] if default is None and not self.least else default

    def read(self, typed: list[str], name: str, scope: "Scope", local: Locals) -> list[Any]:
        answers = [] if [fold(each) for each in typed] == ["none"] else typed
        chosen = [self.read_one(each, name, scope, local) for each in answers]
        if len(set(map(spell, chosen))) < len(chosen):
            raise Refused("name each one only once.")
        _count(len(chosen), self.least, self.most)
        return [value for value in self.values(scope, local) if value in chosen]

    def question(self, name: str, scope: "Scope", local: Locals) -> Question:
        asked, options = super().question(name, scope, local), self.options(name, scope, local)
        return replace(asked, kind="some-of", options=options, low=self.least, high=self.most)

    def invent(self, name: str, scope: "Scope", local: Locals, rng: Random) -> list[str]:
        values = list(self.open_values(name, scope, local))
        most = min(self.most, len(values))
        return [*map(spell, rng.sample(values, rng.randint(min(self.least, most), most)))]


class Draw(OneOf):
    """A card that the app draws, unless the group names the one that they drew."""

    one_of: Value = Field(alias="draw")

    def required(self, scope: "Scope", local: Locals) -> bool:
        return False

    def question(self, name: str, scope: "Scope", local: Locals) -> Question:
        return replace(super().question(name, scope, local), kind="die")


class Number(Argument):
    number: tuple[Value, Value]

    def bounds(self, scope: "Scope", local: Locals) -> tuple[int, int]:
        return self.number[0].number(scope, local), self.number[1].number(scope, local)

    def read_one(self, typed: str, name: str, scope: "Scope", local: Locals) -> int:
        return whole_number(typed, *self.bounds(scope, local))

    def question(self, name: str, scope: "Scope", local: Locals) -> Question:
        low, high = self.bounds(scope, local)
        return replace(super().question(name, scope, local), kind="number", low=low, high=high)

    def invent(self, name: str, scope: "Scope", local: Locals, rng: Random) -> list[str]:
        low, high = self.bounds(scope, local)
        high = max(low, rng.choice([high, min(high, low + 12)]))
        return [str(rng.randint(low, high))]


class Die(Argument):
    """A roll that the app makes, unless the group gives theirs. With `count` it is a list."""

    die: int = Field(ge=2, le=1000)
    count: Value | None = None

    def dice(self, scope: "Scope", local: Locals) -> int:
        return min(self.count.number(scope, local), MAX_ANSWERS) if self.count else 1

    def required(self, scope: "Scope", local: Locals) -> bool:
        return False

    def read(self, typed: list[str], name: str, scope: "Scope", local: Locals) -> Any:
        _count(len(typed), 1, self.dice(scope, local))
        rolls = [whole_number(each, 1, self.die) for each in typed]
        return rolls if self.count else rolls[0]

    def question(self, name: str, scope: "Scope", local: Locals) -> Question:
        asked = super().question(name, scope, local)
        return replace(asked, kind="die", low=1, high=self.die, count=self.dice(scope, local))

    def invent(self, name: str, scope: "Scope", local: Locals, rng: Random) -> list[str]:
        return [str(rng.randint(1, self.die)) for _ in range(self.dice(scope, local))]


class SquareOf(Argument):
    square: Annotated[NamingOperand, names("board"), ANYTHING]

    def grid(self, scope: "Scope", local: Locals) -> Area:
        board = scope.pack.boards.get(spell(self.square(scope, local)))
        if not board or not board.grid:
            raise PackError.at(self.square.where, "This is not a grid.", "Name a board with one.")
        return board.grid

    def read_one(self, typed: str, name: str, scope: "Scope", local: Locals) -> str:
        return square_on(typed, self.grid(scope, local))

    def question(self, name: str, scope: "Scope", local: Locals) -> Question:
        asked = super().question(name, scope, local)
        answer = [each for each in asked.answer if each != UNPLACED]
        hint = asked.help or f"From {self.grid(scope, local)}."
        return replace(asked, kind="square", answer=answer, help=hint)

    def invent(self, name: str, scope: "Scope", local: Locals, rng: Random) -> list[str]:
        return [str(rng.choice(self.grid(scope, local).squares))]


class Name(Argument):
    """One name, as typed."""

    name: Literal[True]

    def read_one(self, typed: str, name: str, scope: "Scope", local: Locals) -> str:
        return _name(typed)

    def invent(self, name: str, scope: "Scope", local: Locals, rng: Random) -> list[str]:
        return [f"Zoë {rng.randint(1, 999)}"]


class Names(Argument):
    """The names of seats, as typed: from the least to the most of them."""

    names: tuple[Annotated[int, Field(ge=1)], Annotated[int, Field(le=24)]]
    reserved: list[str] = []

    def read(self, typed: list[str], name: str, scope: "Scope", local: Locals) -> list[str]:
        _count(len(typed), *self.names)
        taken: dict[str, str] = {}
        for each in map(_name, typed):
            if not slug(each):
                raise Refused(f"“{each}” needs a letter or a digit.")
            if slug(each) in ("none", *self.reserved):
                raise Refused(f"“{each}” is a word that this game needs. Choose another name.")
            if slug(each) in taken:
                raise Refused(f"“{taken[slug(each)]}” and “{each}” are the same name.")
            taken[slug(each)] = each
        return list(taken.values())

    def question(self, name: str, scope: "Scope", local: Locals) -> Question:
        low, high = self.names
        return replace(super().question(name, scope, local), kind="names", low=low, high=high)

    def invent(self, name: str, scope: "Scope", local: Locals, rng: Random) -> list[str]:
        low, high = self.names
        return [f"Zoë {n + 1}" for n in range(rng.randint(low, max(low, min(high, low + 2))))]


def _name(typed: str) -> str:
    if max(len(typed), len(slug(typed))) > MAX_NAME:
        raise Refused(f"a name has at most {MAX_NAME} characters.")
    return typed


def _count(count: int, least: int, most: int) -> None:
    if least == most != count:
        raise Refused(f"give exactly {least}, not {count}.")
    if not least <= count <= most:
        raise Refused(f"give at least {least}." if count < least else f"give at most {most}.")


def whole_number(typed: str, low: int, high: int) -> int:
    text = unicodedata.normalize("NFKC", typed).replace("−", "-").replace("–", "-")
    if not re.fullmatch(r"[-+]?\d{1,9}", text) or not low <= int(text) <= high:
        raise Refused(f"give a whole number from {low} to {high}.")
    return int(text)


def square_on(typed: str, grid: Area) -> str:
    if fold(typed) == UNPLACED:
        return UNPLACED
    if not (square := Square.parse(typed)):
        raise Refused(f"“{typed[:MAX_NAME]}” is not a square. Write one like {grid.first}.")
    if not grid.has(square):
        raise Refused(f"{square} is off the board, which runs from {grid}.")
    return str(square)


KINDS: dict[str, type[Argument]] = {
    "one_of": OneOf,
    "some_of": SomeOf,
    "number": Number,
    "die": Die,
    "draw": Draw,
    "square": SquareOf,
    "name": Name,
    "names": Names,
}


def keyed_union(kinds: dict[str, Any], what: str) -> Any:
    """A type that picks its model by which of the keys a mapping has."""

    def pick(raw: Any) -> str | None:
        return next((f"<{key}>" for key in kinds if isinstance(raw, dict) and key in raw), None)

    models = tuple(Annotated[model, Tag(f"<{key}>")] for key, model in kinds.items())
    context: dict[str, Any] = {
        "problem": f"This is not {what}.",
        "remedy": f"Use one of: {', '.join(kinds)}.",
    }
    picker = Discriminator(
        pick,
        custom_error_type="pack",
        custom_error_message="{problem}",
        custom_error_context=context,
    )
    return Annotated[Union[models], picker]  # noqa: UP007


if TYPE_CHECKING:
    AnyArgument = Argument
else:
    AnyArgument = keyed_union(KINDS, "an argument")

Arguments = dict[Id, AnyArgument]


def tidy_answers(answers: Answers) -> dict[str, list[str]]:
    """An empty field is one left out."""
    if sum(map(len, answers.values())) > 10 * MAX_ANSWERS:
        raise Refused("That is too many answers.")
    tidied = {name: [t for each in typed if (t := tidy(each))] for name, typed in answers.items()}
    return {name: typed for name, typed in tidied.items() if typed}


def bind(
    arguments: Arguments, answers: dict[str, list[str]], scope: "Scope", rng: Random | None = None
) -> dict[str, Any]:
    """The arguments' values. With `rng`, missing rolls are made and added to `answers`."""
    if extra := [name for name in answers if name not in arguments]:
        raise Refused(f"“{extra[0][:MAX_NAME]}” is not asked for here.")
    local: dict[str, Any] = {}
    for name, argument in arguments.items():
        rolled = isinstance(argument, Die | Draw)
        applies = holds(argument.when, scope, local)
        if rng and rolled and applies and name not in answers:
            answers[str(name)] = argument.invent(name, scope, local, rng)
        try:
            value = _value(argument, answers.get(name), name, scope, local, applies)
        except Barred as refusal:
            raise Barred(str(refusal), name) from None
        except Refused as refusal:
            title = argument.title(name, scope, local)
            message = str(refusal)
            if title.endswith("?"):
                raise Refused(f"{title} {message[0].upper()}{message[1:]}", name) from None
            raise Refused(f"{title}: {message}", name) from None
        local[argument.variable(name)] = value
    return local


def _value(
    argument: Argument,
    typed: list[str] | None,
    name: str,
    scope: "Scope",
    local: Locals,
    applies: bool,
) -> Any:
    if not applies:
        many = isinstance(argument, SomeOf)
        if typed and not (many and [fold(each) for each in typed] == ["none"]):
            raise Refused("this is not asked for now.")
        return [] if many else None
    if typed:
        return argument.read(typed, name, scope, local)
    if argument.required(scope, local) or isinstance(argument, Die | Draw):
        raise Refused("an answer is needed.")
    return argument.fallback(scope, local)
