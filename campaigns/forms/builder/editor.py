"""What each of the builder's buttons does to a draft. A button's value is `verb:argument`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import ValidationError

from campaigns.forms.builder.condition_forms import TESTS
from campaigns.forms.builder.draft import (
    ONCE,
    Draft,
    Opened,
    condition_test_from,
    id_of,
    line_from,
)
from campaigns.forms.builder.line_forms import LINES
from campaigns.forms.builder.sentence import SentenceForm, SentenceSlot, StoredPart
from scripts_engine import Refused, name_key, tidy
from scripts_engine.book import (
    MAX_BOOK_LINES,
    MAX_OUTCOMES,
    MAX_TESTS,
    BookLine,
    BookReader,
    Test,
    Unlock,
    as_json,
    faults_in,
)
from scripts_engine.facts import MAX_LABEL

RECENT_LINES = 3


def kinds_for(opened: Opened) -> dict[str, type[SentenceForm]]:
    return {kind.name: kind for kind in (TESTS if opened.is_test else LINES)}


@dataclass
class Editor:
    draft: Draft
    reader: BookReader
    recent: list[StoredPart]  # the last lines that this device built

    @property
    def form(self) -> SentenceForm | None:
        opened = self.draft.opened
        if not (opened and opened.kind):
            return None
        return kinds_for(opened)[opened.kind](self.reader, opened.values)

    @property
    def slot_name(self) -> str:
        """Returns the slot whose choices the drawer shows."""
        form, opened = self.form, self.draft.opened
        if not (form and opened):
            return ""
        needed = form.needed_slots()
        return opened.slot if opened.slot in needed else form.next_slot() or needed[-1]

    @property
    def slot(self) -> SentenceSlot | None:
        form = self.form
        return form.slots()[self.slot_name] if form else None

    def tap(self, button: str, typed: Mapping[str, object]) -> None:
        """Applies a tapped button to the draft.

        A button of a drawer that has shut does nothing, so a double tap adds one line.
        """
        verb, _colon, argument = button.partition(":")
        text = str(typed.get("typed", ""))
        on_page: dict[str, Callable[[], None]] = {
            "outcome": lambda: self._choose_outcome(argument),
            "other": lambda: setattr(self.draft, "names_outcome", not self.draft.names_outcome),
            "add-outcome": lambda: self._add_outcome(typed),
            "remove-outcome": self._remove_outcome,
            "nothing": lambda: (self.draft.outcome or {}).update(do=[]),
            "show-lines": lambda: setattr(self.draft, "shows_lines", True),
            "add": lambda: self._add(argument),
            "edit": lambda: self._edit(argument),
            "join": lambda: self._join(argument),
            "shut": lambda: setattr(self.draft, "opened", None),
        }
        in_drawer: dict[str, Callable[[Opened], None]] = {
            "kind": lambda opened: self._pick_kind(opened, argument),
            "recent": lambda opened: self._use_recent(opened, argument),
            "slot": lambda opened: setattr(opened, "slot", argument),
            "pick": lambda opened: self._answer(lambda slot: slot.picked(argument)),
            "type": lambda opened: self._answer(lambda slot: slot.typed(text)),
            "up": lambda opened: self._move(opened, -1),
            "down": lambda opened: self._move(opened, 1),
            "once": self._toggle_once,
            "remove": self._remove,
        }
        if verb in on_page:
            on_page[verb]()
        elif verb in in_drawer and self.draft.opened:
            in_drawer[verb](self.draft.opened)

    # Outcomes.

    def _choose_outcome(self, outcome_id: str) -> None:
        self.draft.outcome_id = outcome_id
        self.draft.names_outcome = self.draft.shows_lines = self.draft.only_now = False

    def _add_outcome(self, typed: Mapping[str, object]) -> None:
        label, outcomes = tidy(str(typed.get("new-outcome", ""))), self.draft.outcomes
        if not 0 < len(label) <= MAX_LABEL:
            raise Refused(_("Enter a name of 1 to %(limit)s characters.") % {"limit": MAX_LABEL})
        for each in outcomes:
            if name_key(each.get("label", "")) == name_key(label):
                return self._choose_outcome(id_of(each))
        if len(outcomes) >= MAX_OUTCOMES:
            raise Refused(_("There can be %(limit)s outcomes at most.") % {"limit": MAX_OUTCOMES})
        outcome: StoredPart = {"label": label, "stays_open": "new-stays-open" in typed}
        taken = {name_key(id_of(each)) for each in outcomes}
        while name_key(id_of(outcome)) in taken:  # by one that has been renamed
            outcome["id"] = id_of(outcome)[1:] + "+"
        if outcomes and not outcomes[0].get("label"):  # a section's first answer keeps its lines
            first = outcomes.pop()
            outcome |= first | ({"id": id_of(first)} if "do" in first else {})
        self.draft.entered["outcomes"] = [*outcomes, outcome]
        return self._choose_outcome(id_of(outcome))

    def _remove_outcome(self) -> None:
        if others := [each for each in self.draft.outcomes if each is not self.draft.outcome]:
            self.draft.entered["outcomes"] = others
            self._choose_outcome("")

    # Lists of lines and tests.

    def _add(self, place: str) -> None:
        opened, count = Opened(place=place), len(self.draft.at(place))
        if opened.is_test and count >= MAX_TESTS:
            raise Refused(_("There can be %(limit)s conditions at most.") % {"limit": MAX_TESTS})
        if not opened.is_test and self._lines_around(place) >= MAX_BOOK_LINES:
            problem = ngettext(
                "One list can have %(limit)s line at most. Put the rest in a section.",
                "One list can have %(limit)s lines at most. Put the rest in a section.",
                MAX_BOOK_LINES,
            )
            raise Refused(problem % {"limit": MAX_BOOK_LINES})
        self.draft.opened = opened

    def _lines_around(self, place: str) -> int:
        if place.endswith((".then", ".else")):
            place = place.rsplit(".", 2)[0]
        lines = self.draft.at(place)
        return sum(1 + len(line.get("then", [])) + len(line.get("else", [])) for line in lines)

    def _edit(self, address: str) -> None:
        place, _dot, index = address.rpartition(".")
        parts = {str(number): part for number, part in enumerate(self.draft.at(place))}
        if index not in parts:
            return
        self.draft.opened = opened = Opened(place=place, index=int(index))
        if "if" in parts[index]:
            return
        part = (condition_test_from if opened.is_test else line_from)(parts[index])
        for kind in kinds_for(opened).values():
            if values := kind.values_of(part):
                opened.kind, opened.values = kind.name, values
        if self._hides_a_scenario(part):
            del opened.values["number"]

    def _hides_a_scenario(self, part: BookLine | Test) -> bool:
        """Does its sentence keep back the number of a scenario that the group has not met?"""
        reader = self.reader
        named = [each.name for each in part.mentions() if each.kind == "scenario"]
        return not isinstance(part, Unlock) and any(
            reader.name_if_met("scenario", each) != reader.name("scenario", each) for each in named
        )

    def _join(self, place: str) -> None:
        """Makes a condition need all of its tests, or any."""
        self.draft.at(place, makes=True)

    def _edited(self, opened: Opened) -> list[StoredPart]:
        parts = self.draft.at(opened.place, makes=True)
        if opened.index is None or opened.index >= len(parts):
            raise Refused(_("That part of the page has changed. Try again."))
        return parts

    def _move(self, opened: Opened, by: int) -> None:
        parts, index = self._edited(opened), opened.index or 0
        parts.insert(max(0, index + by), parts.pop(index))
        self.draft.opened = None

    def _remove(self, opened: Opened) -> None:
        del self._edited(opened)[opened.index or 0]
        self.draft.opened = None

    def _toggle_once(self, opened: Opened) -> None:
        line = self._edited(opened)[opened.index or 0]
        if opened.place.endswith(".do") and not line.pop(ONCE, False):
            line[ONCE] = True
        self.draft.opened = None

    # The drawer.

    def _pick_kind(self, opened: Opened, argument: str) -> None:
        kind, _colon, field = argument.partition(":")
        if kind == "if" and can_hold_an_if(opened):
            lines = self.draft.at(opened.place, makes=True)
            lines.append({"if": {"all": []}})
            self.draft.opened = Opened(place=f"{opened.place}.{len(lines) - 1}.if.all")
            return
        opened.kind = kind if kind in kinds_for(opened) else ""
        opened.values, opened.slot = {"field": field} if field else {}, ""

    def _use_recent(self, opened: Opened, index: str) -> None:
        lines = {str(number): line for number, line in enumerate(self.recent)}
        if index in lines and not opened.is_test:
            self._put(opened, dict(lines[index]))

    def _answer(self, read: Callable[[SentenceSlot], str]) -> None:
        if slot := self.slot:
            self.fill(self.slot_name, read(slot))

    def fill(self, slot: str, value: str) -> None:
        """Fills a slot. The last one finishes the line, and shuts the drawer."""
        form, opened = self.form, self.draft.opened
        assert form
        assert opened
        form.fill(slot, value)
        opened.values, opened.slot = form.values, ""
        if form.next_slot():
            return
        try:
            part = (condition_test_from if opened.is_test else line_from)(form.as_json())
        except ValidationError as error:
            raise Refused(faults_in(error)) from None
        self._put(opened, as_json(part))

    def _put(self, opened: Opened, part: StoredPart) -> None:
        if not opened.is_test:
            others = [line for line in self.recent if line != part]
            self.recent[:] = [dict(part), *others][:RECENT_LINES]
        if opened.index is None:
            self.draft.at(opened.place, makes=True).append(part)
        else:
            parts = self._edited(opened)
            parts[opened.index] = part | ({ONCE: True} if ONCE in parts[opened.index] else {})
        self.draft.opened = None


def can_hold_an_if(opened: Opened) -> bool:
    return not (opened.is_test or opened.place.endswith((".then", ".else")))
