"""Stickers, which are placed and then perhaps cancelled. Each has a key for either side."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal

from pydantic import Field

from scripts_engine.arguments import Question, as_answer, single_answer, whole_number
from scripts_engine.expressions import NO_TEXT, Label, PackText, Scope, default_to
from scripts_engine.facts.fact import Citation, DeclaredFact, Shown, Task
from scripts_engine.json_types import Json, stored_number
from scripts_engine.language import _, ngettext
from scripts_engine.state import Change, Key

MAX_CANCELLED = 9_999


@dataclass(kw_only=True)
class ShownSticker(Shown):
    code: str  # empty where the id is only the pack's own word for it
    where: str
    does: str
    count: int
    cancelled: bool


def printed_code(code: str) -> str:
    return "" if code.islower() else str(code)


def _has_met(scope: Scope, sticker: Key) -> bool:
    return any(map(scope.state.get, sticker.both_sides))


def _is_cancelled(key: Key) -> bool:
    return key.family == "cancelled"


class Sticker(DeclaredFact):
    families: ClassVar[tuple[str, ...]] = ("sticker", "cancelled")

    label: Label
    copies: int = Field(1, ge=1, le=99)
    where: Label = ""  # on the real map
    text: PackText = default_to(NO_TEXT)  # what it does
    marker: bool = True
    mark: Literal[False] = False

    def most(self, key: Key) -> int:
        return MAX_CANCELLED if _is_cancelled(key) else self.copies

    def can_be_edited(self, scope: Scope, key: Key) -> bool:
        return self.live(scope, key)

    def allows(self, scope: Scope, key: Key, value: Json) -> bool:
        return type(value) is int and 0 <= value <= self.most(key)

    def question(self, scope: Scope, key: Key) -> Question:
        title = self.title(scope, key)
        if _is_cancelled(key):
            title = _("%(sticker)s, cancelled") % {"sticker": title}
        answer = as_answer(self.value(scope, key))
        most = self.most(key)
        return Question(str(key), "number", title, required=False, answer=answer, high=most)

    def read(self, scope: Scope, key: Key, typed: list[str]) -> int:
        return whole_number(single_answer(typed), 0, self.most(key)) if typed else 0

    def title(self, scope: Scope, key: Key, met: bool = False) -> str:
        return self.with_owner(scope, key, self._name(scope, key, met))

    def _name(self, scope: Scope, key: Key, met: bool) -> str:
        """Returns the sticker's name. One that the group has not met goes by its code alone."""
        if not (code := printed_code(key.name)):
            return self.label
        return f"{self.label} ({code})" if met or _has_met(scope, key) else code

    def words(self, scope: Scope, key: Key, value: Json) -> str:
        if not (count := stored_number(value)):
            return _("none cancelled") if _is_cancelled(key) else _("none active")
        if _is_cancelled(key):
            return ngettext("%(count)s cancelled", "%(count)s cancelled", count) % {"count": count}
        return ngettext("%(count)s active", "%(count)s active", count) % {"count": count}

    def cite(self, scope: Scope, key: Key, value: Json, *, changed: bool) -> Citation | None:
        if _is_cancelled(key) and not value:
            return None
        name = self._name(scope, key, met=changed or bool(value))
        if key.owner:
            name = _("%(sticker)s of %(name)s") % {"sticker": name, "name": scope.words(key.owner)}
        parts = {"sticker": name}
        if _is_cancelled(key):
            return Citation(name, _("**%(sticker)s** has been cancelled") % parts, "cancelled")
        if value:
            return Citation(name, _("**%(sticker)s** is active") % parts, "placed")
        if changed:
            return Citation(name, _("**%(sticker)s** is no longer active") % parts, "cancelled")
        return Citation(name, _("**%(sticker)s** is not active") % parts, "cancelled")

    def reported(self, scope: Scope, key: Key) -> dict[str, Json]:
        return super().reported(scope, key) if scope.state.get(str(key)) else {}

    def is_drawn(self, scope: Scope, key: Key) -> bool:
        return bool(scope.state.get(str(key))) and super().is_drawn(scope, key)

    def shown(self, scope: Scope, key: Key) -> ShownSticker:
        count = stored_number(scope.state[str(key)])
        caption = self.caption(scope, key, count)
        caption["icon"] = self.icon or "star"
        return ShownSticker(
            control="sticker",
            code=printed_code(key.name),
            where=self.where,
            does=self.text(scope, self.locals_for(key)),
            count=count,
            cancelled=_is_cancelled(key),
            **caption,
        )

    @property
    def has_marker(self) -> bool:
        return self.marker and bool(self.label)

    def on_the_table(self, scope: Scope, key: Key) -> Key | None:
        """Returns one key for its active and cancelled copies, which are one physical thing."""
        return key._replace(family="sticker") if self.has_marker else None

    def keys_behind(self, thing: Key) -> list[str]:
        return thing.both_sides

    def tasks(
        self, scope: Scope, key: Key, changes: Mapping[str, Change], *, met: bool
    ) -> Iterator[Task]:
        active, covered = (_increase(changes.get(side)) for side in key.both_sides)
        cancelling = max(0, covered)
        uncovering = max(0, min(-covered, active))
        placed = active + cancelling - uncovering  # a copy that is cancelled stays stuck on
        if placed > 0:
            yield self._task(scope, key, _("Stick on %(sticker)s."), placed, met)
        elif placed < 0:
            yield self._task(scope, key, _("Take off %(sticker)s."), -placed, met)
        if (peeled := -covered - uncovering) > 0:
            yield self._task(scope, key, _("Take off the cancelled %(sticker)s."), peeled, met)
        if cancelling:
            how = _("Cover it, and leave its number showing.")
            yield self._task(scope, key, _("Cancel %(sticker)s."), cancelling, met, how)
        if uncovering:
            how = _("It counts again.")
            yield self._task(scope, key, _("Uncover %(sticker)s."), uncovering, met, how)

    def tasks_from_the_box(self, scope: Scope, key: Key) -> Iterator[Task]:
        """Yields only a check of each sticker, since stickers stay on between evenings."""
        active, cancelled = map(scope.fact, key.both_sides)
        if active:
            wording = ngettext("%(sticker)s is active.", "%(sticker)s are active.", active)
            yield self._task(scope, key, wording, active, met=True)
        if cancelled:
            wording = ngettext("%(sticker)s is cancelled.", "%(sticker)s are cancelled.", cancelled)
            yield self._task(scope, key, wording, cancelled, met=True)

    def _task(
        self, scope: Scope, key: Key, wording: str, count: int, met: bool, how: str = ""
    ) -> Task:
        met = met or _has_met(scope, key)
        copies = f"{count} × " if count > 1 else ""
        where = ", ".join(filter(None, [key.owner and scope.words(key.owner), self.where]))
        detail = f"{where[0].upper()}{where[1:]}. {how}".strip() if where else how
        text = wording % {"sticker": f"{copies}**{self._name(scope, key, met)}**"}
        icon = self.icon if met and self.icon else "star"
        return Task(text, detail, printed_code(key.name), icon)


def _increase(change: Change | None) -> int:
    return stored_number(change.after) - stored_number(change.before) if change else 0
