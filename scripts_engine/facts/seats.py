"""The facts that every game has of its seats: their names, their order, and who is next."""

from collections.abc import Sequence
from typing import ClassVar

from scripts_engine.arguments import (
    MAX_NAME,
    Option,
    Question,
    one_line,
    option_meant,
    quoted,
    single_answer,
)
from scripts_engine.errors import Refused
from scripts_engine.expressions import Scope, escape_bold, plain
from scripts_engine.facts.fact import DeclaredFact, MarkResult, NewId
from scripts_engine.facts.values import is_line
from scripts_engine.json_types import Json, stored_text
from scripts_engine.language import _
from scripts_engine.spelling import form_value, name_key, slug
from scripts_engine.state import MAX_SEATS, SEAT_ORDER, Answers, Key


def check_seat_name(scope: Scope, name: str, seat: str = "") -> str:
    """Returns a seat's name, or refuses one that is empty or taken.

    No other seat that is playing may have it, or an answer could mean either.
    """
    if not slug(one_line(name, MAX_NAME)):
        raise Refused(_("A name needs a letter or a digit."))
    for other in scope.playing:
        if other != seat and name_key(name) == name_key(plain(scope.words(other))):
            raise Refused(_("Someone is already called %(name)s.") % {"name": quoted(name)})
    return name


class SeatName(DeclaredFact):
    families: ClassVar[tuple[str, ...]] = ("name",)
    holds_text: ClassVar[bool] = True

    def belongs(self, scope: Scope, key: Key) -> bool:
        return not (key.owner or key.item) and key.name in scope.seats

    def validation_error(self, scope: Scope, key: Key, value: Json) -> str:
        if value and is_line(value, MAX_NAME):
            return ""
        return _("One of the players has no valid name.")

    def marked(self, scope: Scope, key: Key, answers: Answers, new_id: NewId) -> MarkResult:
        name = check_seat_name(scope, single_answer(answers.get("to", [])), key.name)
        before = scope.words(key.name)
        writes = {} if escape_bold(name) == before else {str(key): name}
        parts = {"before": before, "after": escape_bold(name)}
        return MarkResult(writes, _("**%(before)s** is now called **%(after)s**") % parts)

    def as_typed(self, scope: Scope, key: Key) -> str:
        return plain(scope.words(key.name))

    def title(self, scope: Scope, key: Key, met: bool = False) -> str:
        return _("Name")

    def words(self, scope: Scope, key: Key, value: Json) -> str:
        return escape_bold(stored_text(value)) if value else _("none")


class SeatOrder(DeclaredFact):
    """The order into which a group has put its characters. A pack's rules fix their own."""

    families: ClassVar[tuple[str, ...]] = (SEAT_ORDER,)
    mark_answers: ClassVar[tuple[str, ...]] = ("up", "down")

    def belongs(self, scope: Scope, key: Key) -> bool:
        return bool(scope.pack.book) and not (key.owner or key.name or key.item)

    def allows(self, scope: Scope, key: Key, value: Json) -> bool:
        return is_seat_order(value)

    def title(self, scope: Scope, key: Key, met: bool = False) -> str:
        return _("Order of the characters")

    def words(self, scope: Scope, key: Key, value: Json) -> str:
        return scope.words(value) if value else _("as they joined")

    def marked(self, scope: Scope, key: Key, answers: Answers, new_id: NewId) -> MarkResult:
        """Swaps a character with the next one who has not retired."""
        up = "up" in answers
        seat = single_answer(answers.get("up" if up else "down", []))
        playing = scope.playing
        if seat not in playing:
            raise Refused(_("That character is not playing."))
        summary = _("**%(name)s** moved up") if up else _("**%(name)s** moved down")
        summary %= {"name": scope.words(seat)}
        index = playing.index(seat) + (-1 if up else 1)
        if not 0 <= index < len(playing):
            return MarkResult({}, summary)
        swapped = {seat: playing[index], playing[index]: seat}
        return MarkResult({str(key): [swapped.get(each, each) for each in scope.seats]}, summary)


def is_seat_order(stored: Json) -> bool:
    if not isinstance(stored, list):
        return stored is None
    return len(stored) <= MAX_SEATS and all(is_line(seat, MAX_NAME) for seat in stored)


class UpNext(DeclaredFact):
    """Who was to act when the group packed up."""

    families: ClassVar[tuple[str, ...]] = ("up-next",)

    def belongs(self, scope: Scope, key: Key) -> bool:
        return not (key.owner or key.name or key.item)

    def actors(self, scope: Scope) -> Sequence[Json]:
        declared = scope.pack.seating.actors
        return declared.options(scope) if declared else scope.playing

    def allows(self, scope: Scope, key: Key, value: Json) -> bool:
        return value is None or is_line(value)

    def title(self, scope: Scope, key: Key, met: bool = False) -> str:
        return _("Next to act")

    def question(self, scope: Scope, key: Key) -> Question:
        options = [Option(form_value(each), scope.words(each)) for each in self.actors(scope)]
        answer = [value] if (value := self.value(scope, key)) else []
        title = _("Who is next?")
        return Question(str(key), "one-of", title, required=False, answer=answer, options=options)

    def read(self, scope: Scope, key: Key, typed: list[str]) -> str | None:
        return form_value(option_meant(single_answer(typed), self.actors(scope))) if typed else None


SEAT_NAME = SeatName.model_construct(label="Name", mark=True)
SEAT_ORDER_FACT = SeatOrder.model_construct(label="Order of the characters", mark=True)
UP_NEXT_FACT = UpNext.model_construct(label="Next to act", mark=True, lasts="battle")
