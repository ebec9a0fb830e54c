"""A group's own counters. One may take its start and its top from another of its character's."""

from dataclasses import replace

from scripts_engine.expressions import Scope, escape_bold
from scripts_engine.facts.tracks import NO_END, ShownTrack, Track
from scripts_engine.json_types import Json
from scripts_engine.language import _
from scripts_engine.spelling import numeral
from scripts_engine.state import Key

MAX_CHAIN = 4  # of counters, each of which takes a number from the next


class OwnTrack(Track):
    """While nothing is stored for it, it holds its start, and so follows `start_from`."""

    event_labels: dict[int, str] = {}
    start_from: str = ""  # a field's id
    high_from: str = ""

    def first(self, key: Key) -> int | None:
        return None if self.start_from or self.high_from else super().first(key)

    def value(self, scope: Scope, key: Key, depth: int = 1) -> int | None:
        number = super().value(scope, key)
        if number is None or scope.fact(str(key)) is not None:
            return number
        taken = _number_in(scope, key.owner, self.start_from, depth)
        start = max(self.min, number if taken is None else taken)
        top = self.top(scope, key, depth)
        return start if top is None else min(start, top)

    def top(self, scope: Scope, key: Key, depth: int = 1) -> int | None:
        taken = _number_in(scope, key.owner, self.high_from, depth)
        return super().top(scope, key) if taken is None else max(self.min, taken)

    def event_at(self, scope: Scope, key: Key, slot: int) -> str:
        return escape_bold(self.event_labels.get(slot, ""))

    def allows(self, scope: Scope, key: Key, value: Json) -> bool:
        """Accepts any number. Its ends may have been moved since it was marked."""
        return value is None or (type(value) is int and abs(value) <= NO_END)

    def shown(self, scope: Scope, key: Key) -> ShownTrack:
        shown = super().shown(scope, key)
        source_key = _key_of(key.owner, self.high_from)
        if not (self.high_from and scope.declaration(source_key)) or shown.top is None:
            return shown
        parts = {"number": numeral(shown.top), "name": scope.words(key.owner)}
        reason = _("%(name)s’s **maximum is %(number)s**.") % parts
        return replace(shown, top_key=str(source_key), top_reason=reason)


def _key_of(seat: str, field_id: str) -> Key:
    return Key("track", seat, f"_{field_id}")


def _number_in(scope: Scope, seat: str, field_id: str, depth: int) -> int | None:
    """Returns a character's number in another counter, if there is such a counter.

    Edits refuse a longer chain or a cycle, but an imported save may hold one.
    """
    if not field_id or depth >= MAX_CHAIN:
        return None
    key = _key_of(seat, field_id)
    source = scope.declaration(key)
    return source.value(scope, key, depth + 1) if isinstance(source, OwnTrack) else None
