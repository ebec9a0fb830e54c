"""Values: a tick, a choice, some of a set, a number, a line of text, or something worked out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema

from scripts_engine.arguments import (
    MAX_LINE,
    Option,
    Question,
    as_answer,
    one_line,
    option_meant,
    single_answer,
    whole_number,
)
from scripts_engine.expressions import (
    NO_TEXT,
    Derived,
    Listing,
    PackText,
    Scope,
    TypedText,
    WholeNumber,
    default_to,
    escape_bold,
    keyed_union,
    storable,
)
from scripts_engine.facts.fact import Citation, Control, DeclaredFact, MarkResult, NewId, Shown
from scripts_engine.json_types import Json
from scripts_engine.language import _, in_quotes
from scripts_engine.source import where_of
from scripts_engine.spelling import form_value, tidy
from scripts_engine.state import Answers, Key

if TYPE_CHECKING:
    from scripts_engine.pack import Pack


def _start(raw: object) -> object:
    items = raw if isinstance(raw, list) else [raw]
    if any(isinstance(item, dict | list) for item in items):
        raise ValueError("give a word, a number, a flag or a list of them")
    plain = [str(item) if isinstance(item, str) else item for item in items]
    return plain if isinstance(raw, list) else plain[0]


def _single(raw: object) -> object:
    if isinstance(raw, list):
        raise ValueError("`start` must be a list for a some_of, and must not be one otherwise")
    return _start(raw)


def _several(raw: object) -> object:
    if not isinstance(raw, list | None):
        raise ValueError("`start` must be a list for a some_of, and must not be one otherwise")
    return _start(raw or [])


def _flag(raw: object) -> object:
    if not isinstance(raw, bool):
        raise ValueError(
            "a value needs one of: is, one_of, some_of, number, typed, a true or false start"
        )
    return raw


_SCALAR = {"type": ["boolean", "integer", "string", "null"]}
Single = Annotated[Any, PlainValidator(_single), WithJsonSchema(_SCALAR)]
Several = Annotated[Any, PlainValidator(_several), WithJsonSchema({"type": ["array", "null"]})]


@dataclass(kw_only=True)
class ShownValue(Shown):
    answer: list[str]  # as a mark would send it
    options: list[Option]  # none, unless it can be marked


class DeclaredValue(DeclaredFact):
    """A value. Each kind below says what its range is."""

    families: ClassVar[tuple[str, ...]] = ("value",)
    control: ClassVar[Control] = "choice"

    start: Single = None
    text: PackText = default_to(NO_TEXT)  # how to word `value`

    def binds(self) -> Iterable[str]:
        return [*super().binds(), "value"]

    def first(self, key: Key) -> Json:
        start: Json = self.start
        return start

    def opening(self, name: str, pack: "Pack", seats: list[str]) -> dict[str, Json]:
        return {str(key): self.start for key in self.keys_for(name, pack, seats)}

    def value(self, scope: Scope, key: Key) -> Any:
        value = scope.fact(str(key))
        return self.start if value is None and self.mark else value

    def options(self, scope: Scope, key: Key) -> list[Json]:
        return []

    def in_range(self, scope: Scope, key: Key, value: Json) -> bool:
        return _among(value, self.options(scope, key))

    def allows(self, scope: Scope, key: Key, value: Json) -> bool:
        is_unmarked = self.mark and value is None
        return is_unmarked or self.is_at_its_start(key, value) or self.in_range(scope, key, value)

    def choices(self, scope: Scope, key: Key) -> list[Json]:
        """Returns its options, and its start if that is not one of them."""
        options = self.options(scope, key)
        if form_value(self.start) in map(form_value, options):
            return options
        return [self.start, *options]

    def question(self, scope: Scope, key: Key) -> Question:
        choices = self.choices(scope, key)
        options = [Option(form_value(each), self.words(scope, key, each)) for each in choices]
        answer = [form_value(self.value(scope, key))]
        title = self.title(scope, key)
        return Question(str(key), "one-of", title, required=False, answer=answer, options=options)

    def read(self, scope: Scope, key: Key, typed: list[str]) -> Json:
        if not typed:
            return self.first(key)
        return option_meant(single_answer(typed), self.choices(scope, key))

    def words(self, scope: Scope, key: Key, value: Json) -> str:
        # A past value may be out of today's range, or belong to a seat that has gone.
        if self.text.cases and not self.validation_error(scope, key, value):
            worded = self.text(scope, {"seat": self.seat_of(key), "value": value})
            return worded or scope.words(value)
        return scope.words(value)

    def cite(self, scope: Scope, key: Key, value: Json, *, changed: bool) -> Citation | None:
        if value not in (None, []):
            return super().cite(scope, key, value, changed=changed)
        name = self.name_in_sentence(scope, key)
        clause = (
            _("**%(fact)s** has been cleared") if changed else _("**%(fact)s** has not been set")
        )
        return Citation(name, clause % {"fact": name})

    def summary(self, value: Json, words: str) -> str:
        return "" if value in (None, "", []) else words

    def shown(self, scope: Scope, key: Key) -> ShownValue:
        value = self.value(scope, key)
        caption = self.caption(scope, key, value)
        question = self.question(scope, key) if self.mark else None
        return ShownValue(
            control=self.control if self.mark else "figure",
            answer=question.answer if question else [],
            options=question.options if question else [],
            summary=self.summary(value, caption["text"]),
            **caption,
        )


class TickValue(DeclaredValue):
    control: ClassVar[Control] = "tick"

    start: Annotated[bool, BeforeValidator(_flag)]

    def options(self, scope: Scope, key: Key) -> list[Json]:
        return [True, False]

    def cite(self, scope: Scope, key: Key, value: Json, *, changed: bool) -> Citation | None:
        """Cites its label as a statement that is true or not, unless it words its own values."""
        if self.text.cases:
            return super().cite(scope, key, bool(value), changed=changed)
        if self.per and value:
            clause = _("**%(statement)s** is true of %(name)s")
        elif self.per:
            clause = _("**%(statement)s** is not true of %(name)s")
        else:
            clause = _("**%(statement)s** is true") if value else _("**%(statement)s** is not true")
        statement = in_quotes(escape_bold(self.label))
        parts = {"statement": statement, "name": scope.words(key.owner)}
        return Citation(statement, clause % parts)

    def summary(self, value: Json, words: str) -> str:
        return escape_bold(self.label) if value else ""


class ChoiceValue(DeclaredValue):
    one_of: Listing

    def options(self, scope: Scope, key: Key) -> list[Json]:
        return self.one_of.options(scope, self.locals_for(key))


class SetValue(DeclaredValue):
    control: ClassVar[Control] = "choices"
    mark_answers: ClassVar[tuple[str, ...]] = ("to", "add", "remove")

    some_of: Listing
    start: Several = []

    def options(self, scope: Scope, key: Key) -> list[Json]:
        return self.some_of.options(scope, self.locals_for(key))

    def in_range(self, scope: Scope, key: Key, value: Json) -> bool:
        options = self.options(scope, key)
        if not isinstance(value, list):
            return False
        return all(_among(each, options) for each in scope.metered(value))

    def held(self, scope: Scope, key: Key) -> list[Json]:
        """Returns what it holds of today's options, in its order and with its duplicates."""
        value, options = self.value(scope, key), self.options(scope, key)
        return [each for each in value if _among(each, options)] if isinstance(value, list) else []

    def question(self, scope: Scope, key: Key) -> Question:
        """Returns a box for each copy held, so that saving the form keeps them, and their order."""
        held = self.held(scope, key)
        options = list(dict.fromkeys(self.options(scope, key)))
        if held != [each for each in options if each in held]:
            options = held + [each for each in options if each not in held]
        boxes = [Option(form_value(each), scope.words(each)) for each in options]
        title = self.title(scope, key)
        answer = as_answer(held)
        return Question(str(key), "some-of", title, required=False, answer=answer, options=boxes)

    def read(self, scope: Scope, key: Key, typed: list[str]) -> list[Json]:
        options = self.options(scope, key)
        copies_left = Counter(self.held(scope, key)) | Counter(options)
        chosen = []
        for each in typed:
            option = option_meant(each, options)
            if copies_left[option]:
                copies_left[option] -= 1
                chosen.append(option)
        return chosen

    def marked(self, scope: Scope, key: Key, answers: Answers, new_id: NewId) -> MarkResult:
        """Sets, adds or removes members.

        With `add` and `remove`, two phones can change different members at once.
        """
        if "to" in answers:
            return super().marked(scope, key, answers, new_id)
        added = self.read(scope, key, answers.get("add", []))
        removed = self.read(scope, key, answers.get("remove", []))
        kept = [each for each in self.held(scope, key) if each not in removed]
        return self.set_to(scope, key, kept + [each for each in added if each not in kept])


class NumberValue(DeclaredValue):
    number: tuple[WholeNumber, WholeNumber]
    mark: Literal[False] = False  # a number that players mark is a track

    def in_range(self, scope: Scope, key: Key, value: Json) -> bool:
        return type(value) is int and self.number[0] <= value <= self.number[1]

    def question(self, scope: Scope, key: Key) -> Question:
        low, high = self.number
        answer = as_answer(self.value(scope, key))
        title = self.title(scope, key)
        return Question(
            str(key), "number", title, required=False, answer=answer, low=low, high=high
        )

    def read(self, scope: Scope, key: Key, typed: list[str]) -> Json:
        return whole_number(single_answer(typed), *self.number) if typed else self.first(key)


class TextValue(DeclaredValue):
    control: ClassVar[Control] = "text"
    holds_text: ClassVar[bool] = True

    typed: Literal[True]
    start: Single = ""

    def value(self, scope: Scope, key: Key) -> TypedText:
        return TypedText(super().value(scope, key) or "")

    def in_range(self, scope: Scope, key: Key, value: Json) -> bool:
        return is_line(value)

    def question(self, scope: Scope, key: Key) -> Question:
        answer = as_answer(self.value(scope, key) or None)
        return Question(str(key), "text", self.title(scope, key), required=False, answer=answer)

    def read(self, scope: Scope, key: Key, typed: list[str]) -> str:
        return one_line(single_answer(typed))

    def marked(self, scope: Scope, key: Key, answers: Answers, new_id: NewId) -> MarkResult:
        marked = super().marked(scope, key, answers, new_id)
        if answers["to"]:
            return marked
        summary = _("**%(field)s** was cleared") % {"field": self.title(scope, key)}
        return marked._replace(summary=summary)

    def words(self, scope: Scope, key: Key, value: Json) -> str:
        return super().words(scope, key, TypedText(value or ""))


class WorkedOutValue(DeclaredValue):
    stored: ClassVar[bool] = False
    correctable: ClassVar[bool] = False

    definition: Derived = Field(alias="is")
    mark: Literal[False] = False

    def opening(self, name: str, pack: "Pack", seats: list[str]) -> dict[str, Json]:
        return {}

    def value(self, scope: Scope, key: Key) -> Any:
        return self.definition(scope, self.locals_for(key))

    def allows(self, scope: Scope, key: Key, value: Json) -> bool:
        return True

    def reported(self, scope: Scope, key: Key) -> dict[str, Json]:
        if not self.live(scope, key):
            return {}
        return {str(key): storable(self.value(scope, key), scope, where_of(key.name))}

    def shown(self, scope: Scope, key: Key) -> ShownValue:
        value = storable(self.value(scope, key), scope, where_of(key.name))
        caption = self.caption(scope, key, value)
        summary = self.summary(value, caption["text"])
        return ShownValue(control="figure", answer=[], options=[], summary=summary, **caption)


def is_line(value: Json, limit: int = MAX_LINE) -> bool:
    """Returns whether a value is one tidy line of text, within the limit."""
    return isinstance(value, str) and len(value) <= limit and value == tidy(value)


def _among(value: Json, options: list[Json]) -> bool:
    """Returns whether a value is one of the options.

    Python holds that `True == 1` and `1.0 == 1`. A pack does not.
    """
    if isinstance(value, float):
        return False
    is_flag = isinstance(value, bool)
    return any(value == option and is_flag == isinstance(option, bool) for option in options)


# `start` comes last: it makes a tick only where there is no other range.
VALUES: dict[str, type[DeclaredValue]] = {
    "is": WorkedOutValue,
    "one_of": ChoiceValue,
    "some_of": SetValue,
    "number": NumberValue,
    "typed": TextValue,
    "start": TickValue,
}

if TYPE_CHECKING:
    AnyValue = DeclaredValue
else:
    AnyValue = keyed_union(VALUES, "A value needs one of the keys that give its range.")
