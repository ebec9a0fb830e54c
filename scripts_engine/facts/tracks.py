"""Tracks: whole numbers between two ends. The pages call one that players mark a counter."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal, Self

from pydantic import model_validator

from scripts_engine.arguments import Question, as_answer, single_answer, whole_number
from scripts_engine.errors import PackError, Refused
from scripts_engine.expressions import (
    MAX_NUMBER,
    NO_TEXT,
    Amount,
    AmountOrNone,
    Label,
    PackText,
    Scope,
    WholeNumber,
    constant,
    default_to,
)
from scripts_engine.facts.fact import DeclaredFact, MarkResult, NewId, Shown, Task
from scripts_engine.json_types import Json, stored_number
from scripts_engine.language import _
from scripts_engine.spelling import as_number, numeral, roman
from scripts_engine.state import Answers, Change, Key, ValueChange

if TYPE_CHECKING:
    from scripts_engine.pack import Pack

MAX_SLOTS = 13  # what fits across a phone; a longer track shows the part around its marker
MAX_TURN_SLOTS = 8  # what fits beside the turn's name
NO_END = MAX_NUMBER - 1
VERSION_2_RULES = "version-2-rules"  # among the answers of a mark that is replayed by those rules

TrackStyle = Literal["counter", "slots", "doom", "turns", "bar", "boxes"]


@dataclass(slots=True)
class Slot:
    text: str
    current: bool
    event: str = ""
    last: bool = False
    number: int = 0
    continues: bool = False  # the track has later slots, which there is no room to draw


@dataclass(kw_only=True)
class ShownTrack(Shown):
    style: TrackStyle
    number: int | None  # none while it has no start, and nobody has given it one
    counted: bool  # or else `number` is only its start
    low: int
    high: int
    top: int | None  # `high`, if the pack gave one
    unit: str
    slots: list[Slot]
    top_key: str = ""  # of the counter from which it takes its top
    top_reason: str = ""

    @property
    def out_of(self) -> int | None:
        """Returns the top that the number is a share of.

        There is none on a scale that runs below zero, or if the top was lowered past the number.
        """
        is_signed = -NO_END < self.low < 0
        is_past_top = self.number is not None and self.number > self.high
        return None if is_signed or is_past_top else self.top


class Track(DeclaredFact):
    families: ClassVar[tuple[str, ...]] = ("track",)
    mark_answers: ClassVar[tuple[str, ...]] = ("by", "to")

    start: AmountOrNone = constant(0)
    min: WholeNumber = 0
    max: Amount = constant(None)
    style: TrackStyle = "counter"
    slots: Amount = constant(None)  # the last slot to draw, where that is not `max`
    events: PackText = default_to(NO_TEXT, alias="marks")  # what happens at `slot`
    roman: bool = False
    unit: Label = ""
    marker: bool = False  # the real table has a marker to move
    marker_name: Label = ""  # what the book calls that marker, if not after this track

    def binds(self) -> Iterable[str]:
        return [*super().binds(), "slot"]

    @model_validator(mode="after")
    def _has_a_start(self) -> Self:
        if self.start.constant is None and not self.mark:
            raise ValueError("`start` is a whole number, unless the track has `mark: true`")
        return self

    @property
    def waits_to_be_counted(self) -> bool:
        """Returns whether the track holds nothing until someone marks it."""
        return self.mark and (self.lasts == "battle" or self.start.constant is None)

    @property
    def counts_turns(self) -> bool:
        return self.style == "turns"

    def first(self, key: Key) -> int | None:
        return None if self.waits_to_be_counted else self.start.constant

    def opening(self, name: str, pack: "Pack", seats: list[str]) -> dict[str, Json]:
        keys = [] if self.waits_to_be_counted else self.keys_for(name, pack, seats)
        return {str(key): self.first(key) for key in keys}

    def value(self, scope: Scope, key: Key) -> int | None:
        number: int | None = scope.fact(str(key))
        if number is not None:
            return number
        return self.start.number_or_none(scope, self.locals_for(key))

    def is_counted(self, scope: Scope, key: Key) -> bool:
        return not self.waits_to_be_counted or scope.fact(str(key)) is not None

    def top(self, scope: Scope, key: Key) -> int | None:
        return self.max.number_or_none(scope, self.locals_for(key))

    def bounds(self, scope: Scope, key: Key) -> tuple[int, int]:
        top = self.top(scope, key)
        return self.min, NO_END if top is None else top

    def within_ends(self, scope: Scope, key: Key, number: int) -> int:
        low, high = self.bounds(scope, key)
        return max(low, min(high, number))

    def allows(self, scope: Scope, key: Key, value: Json) -> bool:
        if self.mark and value is None:
            return True
        if self.mark and self.max.parts:  # Its top may hang on a mark, which can pass under it.
            low, high = self.min, NO_END
        else:
            low, high = self.bounds(scope, key)
        return type(value) is int and low <= value <= high

    def question(self, scope: Scope, key: Key) -> Question:
        low, high = self.bounds(scope, key)
        answer = as_answer(self.value(scope, key) if self.is_counted(scope, key) else None)
        title = self.title(scope, key)
        return Question(
            str(key), "number", title, required=False, answer=answer, low=low, high=high
        )

    def read(self, scope: Scope, key: Key, typed: list[str]) -> int | None:
        if not typed:
            return self.first(key)
        return whole_number(single_answer(typed), *self.bounds(scope, key))

    def assigned(self, scope: Scope, key: Key, item: Json, value: Json) -> dict[str, Json]:
        if value is None and self.waits_to_be_counted:
            return {str(key): None}
        if not isinstance(value, int):
            raise PackError.at(scope.where, "This is not a number.", "Give a whole number.")
        return {str(key): self.within_ends(scope, key, int(value))}

    def added_to(self, scope: Scope, key: Key, item: Json, step: int) -> dict[str, Json]:
        """Returns what the verb `add` writes.

        A counter that nobody has marked stays so: a move cannot know where it stands.
        """
        number = scope.state.get(str(key))
        if number is None:
            return {}
        return self.assigned(scope, key, item, stored_number(number) + step)

    def marked(self, scope: Scope, key: Key, answers: Answers, new_id: NewId) -> MarkResult:
        before = self.value(scope, key)
        after = number_after_mark(before, answers, *self.bounds(scope, key))
        # Setting a counter to its start is news: it says that the start still holds.
        confirms = "to" in answers and not self.is_counted(scope, key)
        writes = {str(key): after} if after != before or confirms else {}
        title = self.title(scope, key)
        value_change = ValueChange(
            title, self.words(scope, key, before), self.words(scope, key, after)
        )
        return MarkResult(writes, count_summary(title, before, after, answers), value_change)

    def words(self, scope: Scope, key: Key, value: Json) -> str:
        if value is None:
            return _("not counted") if self.mark else _("none")
        number = stored_number(value)
        return roman(number) if self.roman else numeral(number)

    def reported(self, scope: Scope, key: Key) -> dict[str, Json]:
        if self.is_counted(scope, key):
            return super().reported(scope, key)
        return {str(key): None} if self.live(scope, key) else {}

    def shown(self, scope: Scope, key: Key) -> ShownTrack:
        number = self.value(scope, key)
        top = self.top(scope, key)
        return ShownTrack(
            control="counter",
            style=self.style,
            number=number,
            counted=self.is_counted(scope, key),
            low=self.min,
            high=NO_END if top is None else top,
            top=top,
            unit=self.unit,
            slots=self._slots(scope, key, self.min if number is None else number, top),
            **self.caption(scope, key, number),
        )

    def _slots(self, scope: Scope, key: Key, number: int, top: int | None) -> list[Slot]:
        if self.style in ("counter", "bar"):
            return []
        local = self.locals_for(key)
        drawn = self.slots.number_or_none(scope, local)
        if drawn is None:
            drawn = number + 3 if top is None else top
        last = max(number, drawn)
        room = MAX_TURN_SLOTS if self.counts_turns else MAX_SLOTS
        first = max(self.min, min(number - room // 2, last - room + 1))
        slots = []
        for slot in range(first, min(last + 1, first + room)):
            event = self.event_at(scope, key, slot)
            words = self.words(scope, key, slot)
            continues = slot == first + room - 1 and slot < last
            slots.append(Slot(words, slot == number, event, slot == top, slot, continues))
        return slots

    def event_at(self, scope: Scope, key: Key, slot: int) -> str:
        return self.events(scope, {**self.locals_for(key), "slot": slot})

    @property
    def has_marker(self) -> bool:
        return self.marker and bool(self.label) and not self.mark

    def on_the_table(self, scope: Scope, key: Key) -> Key | None:
        return key if self.has_marker and self.live(scope, key) else None

    def tasks(
        self, scope: Scope, key: Key, changes: Mapping[str, Change], *, met: bool
    ) -> Iterator[Task]:
        change = changes[str(key)]
        parts = {
            "track": self.name_in_sentence(scope, key),
            "marker": self.name_in_sentence(scope, key, self.marker_name),
            "before": self.words(scope, key, change.before),
            "after": self.words(scope, key, change.after),
        }
        yield Task(self._marker_task(is_new=change.before is None) % parts)

    def _marker_task(self, *, is_new: bool) -> str:
        if self.marker_name and is_new:
            return _("Put the %(marker)s on **%(after)s**.")
        if self.marker_name:
            return _("Move the %(marker)s **from %(before)s to %(after)s**.")
        if is_new:
            return _("Put the %(track)s marker on **%(after)s**.")
        return _("Move the %(track)s marker **from %(before)s to %(after)s**.")


def number_after_mark(before: int | None, answers: Answers, low: int, high: int) -> int:
    """Returns a number after a mark. `by` stops at the ends, and `to` outside them is refused."""
    if ("by" in answers) == ("to" in answers):
        raise Refused(_("Give either a number to add or a new value."))
    if "to" in answers:
        return whole_number(single_answer(answers["to"]), low, high)
    step = as_number(single_answer(answers["by"]))
    if step is None:
        raise Refused(_("Enter a whole number."))
    if before is None:
        if step <= 0 and VERSION_2_RULES not in answers:
            raise Refused(_("There is no number to subtract from. Set the starting number first."))
        before = max(low, min(high, 0))
    # A number that is past an end already is not pulled back by more than was asked.
    low, high = min(low, before), max(high, before)
    return max(low, min(high, before + step))


def count_summary(title: str, before: int | None, after: int, answers: Answers) -> str:
    """Returns the summary of a mark on a counter, such as "Gold +2"."""
    if "by" in answers and before is not None:
        step = f"{after - before:+}".replace("-", "−")
        return f"**{title}** {step}"
    return _("**%(counter)s** set to %(number)s") % {"counter": title, "number": numeral(after)}
