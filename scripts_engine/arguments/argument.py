"""What every kind of argument can do, and how answers are bound to arguments."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, ClassVar, Literal

from pydantic import Field

from scripts_engine.errors import Refused
from scripts_engine.expressions import (
    NO_TEXT,
    NOTHING,
    Declaration,
    Formula,
    Id,
    Locals,
    PackText,
    Value,
    as_id,
    default_to,
    escape_bold,
    holds,
)
from scripts_engine.json_types import Json
from scripts_engine.language import _, in_quotes, labelled
from scripts_engine.spelling import form_value, tidy
from scripts_engine.state import Answers

if TYPE_CHECKING:
    from scripts_engine.expressions import Scope

MAX_NAME = 40
MAX_LINE = 200
MAX_ANSWERS = 200
MAX_TYPED = 20_000  # characters, in all the answers of one form

Kind = Literal["one-of", "some-of", "number", "die", "square", "names", "name", "text"]


@dataclass(slots=True)
class Option:
    value: str
    label: str
    hint: str = ""
    warning: str = ""
    barred: str = ""


@dataclass(slots=True)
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

    @property
    def has_hints(self) -> bool:
        return any(option.hint or option.warning or option.barred for option in self.options)


class Barred(Refused):
    """An option that is shown, with the reason why it cannot be taken now."""


class Argument(Declaration):
    rolled: ClassVar[bool] = False  # the app answers it, unless the group does

    label: PackText = default_to(NO_TEXT)
    help: PackText = default_to(NO_TEXT)
    when: Formula | None = None
    default: Value = default_to(NOTHING)
    optional: bool = False
    alias: Id | None = Field(None, alias="as")

    def variable(self, name: str) -> str:
        return as_id(self.alias or name)

    def title(self, name: str, scope: "Scope", local: Locals) -> str:
        return self.label(scope, local) or name.replace("-", " ").capitalize()

    def required(self, scope: "Scope", local: Locals) -> bool:
        return not (self.optional or self.rolled) and self.fallback(scope, local) is None

    def unasked(self, typed: list[str]) -> Json:
        """Returns the value of an argument whose `when` does not hold."""
        if typed:
            raise Refused(_("This question is not asked now."))
        return None

    def placeholder(self, scope: "Scope", local: Locals) -> Json:
        """Returns what stands for an answer not yet given, while later arguments are looked at."""
        return self.fallback(scope, local) if holds(self.when, scope, local) else self.unasked([])

    def possible(self, name: str, scope: "Scope", local: Locals) -> Iterable[Json]:
        """Returns the answers to try, to learn whether the move can be made at all."""
        return [self.fallback(scope, local)]

    def fallback(self, scope: "Scope", local: Locals) -> Json:
        """Returns the value of an argument that was left out."""
        value: Json = self.default.storable(scope, local)
        return value

    def read(self, typed: list[str], name: str, scope: "Scope", local: Locals) -> Json:
        if len(typed) > 1:
            raise Refused(_("Give only one answer."))
        return self.read_one(typed[0], name, scope, local)

    def read_one(self, typed: str, name: str, scope: "Scope", local: Locals) -> Json:
        raise NotImplementedError

    def question(self, name: str, scope: "Scope", local: Locals) -> Question:
        return Question(
            name,
            "name",
            self.title(name, scope, local),
            self.help(scope, local),
            self.required(scope, local),
            as_answer(self.fallback(scope, local)),
        )

    def invent(self, name: str, scope: "Scope", local: Locals, rng: Random) -> list[str]:
        """Returns an answer such as a player might give."""
        raise NotImplementedError


def as_answer(value: Json) -> list[str]:
    """Returns a value as a form would send it."""
    if value is None:
        return []
    return [form_value(each) for each in value] if isinstance(value, list) else [form_value(value)]


def quoted(typed: str) -> str:
    """Returns what someone typed, as a refusal repeats it: cut short, and never bold."""
    return in_quotes(escape_bold(typed[:MAX_NAME]))


def tidy_answers(answers: Answers) -> dict[str, list[str]]:
    """Returns the answers tidied. An empty answer counts as left out."""
    if sum(1 + len(each) for typed in answers.values() for each in typed) > MAX_TYPED:
        raise Refused(_("Those answers are too long."))
    tidied = {}
    for name, typed in answers.items():
        if kept := list(filter(None, map(tidy, typed))):
            tidied[name] = kept
    return tidied


def bind(
    arguments: Mapping[str, Argument],
    answers: dict[str, list[str]],
    scope: "Scope",
    rng: Random | None = None,
) -> dict[str, Json]:
    """Returns the arguments' values. With `rng`, missing rolls are made and added to `answers`."""
    if extra := [name for name in answers if name not in arguments]:
        raise Refused(_("This move does not ask for %(answer)s.") % {"answer": quoted(extra[0])})
    local: dict[str, Json] = {}
    for name, argument in scope.metered(arguments.items(), 5):
        if rng and argument.rolled and name not in answers and holds(argument.when, scope, local):
            answers[name] = argument.invent(name, scope, local, rng)
        try:
            value = _value(argument, answers.get(name, []), name, scope, local)
        except Barred as refusal:
            raise Barred(str(refusal), name) from None
        except Refused as refusal:
            title = argument.title(name, scope, local)
            raise Refused(labelled(title, str(refusal)), name) from None
        local[argument.variable(name)] = value
    return local


def _value(argument: Argument, typed: list[str], name: str, scope: "Scope", local: Locals) -> Json:
    if not holds(argument.when, scope, local):
        return argument.unasked(typed)
    if typed:
        return argument.read(typed, name, scope, local)
    if argument.rolled or argument.required(scope, local):
        raise Refused(_("This needs an answer."))
    return argument.fallback(scope, local)
