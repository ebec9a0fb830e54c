"""What each of the builder's buttons does to a draft. A button's value is `verb:argument`."""

from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import ValidationError

from campaigns.forms.builder.condition_forms import TESTS
from campaigns.forms.builder.draft import (
    ONCE,
    Draft,
    Opened,
    id_of,
    place_is_gone,
)
from campaigns.forms.builder.line_forms import LINES
from campaigns.forms.builder.sentence import SentenceForm, StoredPart
from campaigns.forms.builder.slots import SentenceSlot
from campaigns.forms.builder.typed_fields import clean_name
from scripts_engine import Refused, name_key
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

    def tap(self, button: str, typed: QueryDict) -> None:
        """Applies a tapped button to the draft.

        A button of a drawer that has shut does nothing, so a double tap adds one line.
        """
        draft = self.draft
        verb, _colon, argument = button.partition(":")
        match verb:
            case "outcome":
                self._choose_outcome(argument)
            case "other":
                draft.names_outcome = not draft.names_outcome
            case "add-outcome":
                self._add_outcome(typed)
            case "remove-outcome":
                self._remove_outcome()
            case "nothing" if draft.outcome is not None:
                draft.outcome["do"] = []
            case "show-lines":
                draft.shows_lines = True
            case "add":
                self._add(argument)
            case "edit":
                self._edit(argument)
            case "join":
                self._join(argument)
            case "shut":
                draft.opened = None
            case _ if draft.opened:
                self._tap_in_drawer(draft.opened, verb, argument, typed.get("typed", ""))

    def _tap_in_drawer(self, opened: Opened, verb: str, argument: str, text: str) -> None:
        match verb:
            case "kind":
                self._pick_kind(opened, argument)
            case "recent":
                self._use_recent(opened, argument)
            case "slot":
                opened.slot = argument
            case "pick" if slot := self.slot:
                self.fill(self.slot_name, slot.clean_choice(argument))
            case "type" if slot := self.slot:
                self.fill(self.slot_name, slot.clean_text(text))
            case "up":
                self._move(opened, -1)
            case "down":
                self._move(opened, 1)
            case "once":
                self._toggle_once(opened)
            case "remove":
                self._remove(opened)

    # Outcomes.

    def _choose_outcome(self, outcome_id: str) -> None:
        self.draft.outcome_id = outcome_id
        self.draft.names_outcome = self.draft.shows_lines = self.draft.only_now = False

    def _add_outcome(self, typed: QueryDict) -> None:
        label, outcomes = clean_name(typed.get("new-outcome", "")), self.draft.outcomes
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
        if not opened.is_test:
            self._check_room(place, 1)
        self.draft.opened = opened

    def _check_room(self, place: str, more_lines: int) -> None:
        if self._lines_around(place) + more_lines > MAX_BOOK_LINES:
            problem = ngettext(
                "One list can have %(limit)s line at most. Put the rest in a section.",
                "One list can have %(limit)s lines at most. Put the rest in a section.",
                MAX_BOOK_LINES,
            )
            raise Refused(problem % {"limit": MAX_BOOK_LINES})

    def _lines_around(self, place: str) -> int:
        """Returns how many lines the place's whole list has, with those inside its Ifs."""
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
        part = opened.parse(parts[index])
        for kind in kinds_for(opened).values():
            if values := kind.values_of(part):
                opened.kind, opened.values = kind.name, values
        if self._hides_a_scenario(part):
            del opened.values["number"]

    def _hides_a_scenario(self, part: BookLine | Test) -> bool:
        """Returns whether its sentence hides the number of a scenario that nobody has met."""
        if isinstance(part, Unlock):
            return False
        reader = self.reader
        named = [each.name for each in part.mentions() if each.kind == "scenario"]
        return any(reader.name_if_met("scenario", n) != reader.name("scenario", n) for n in named)

    def _join(self, place: str) -> None:
        """Makes a condition need all of its tests, or any."""
        self.draft.at(place, create=True)

    def _edited(self, opened: Opened) -> list[StoredPart]:
        """Returns the list that holds the line or test which the drawer is editing."""
        parts = self.draft.at(opened.place, create=True)
        if opened.index is None or opened.index >= len(parts):
            raise place_is_gone()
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
        if kind == "if" and opened.can_hold_an_if:
            lines = self.draft.at(opened.place, create=True)
            lines.append({"if": {"all": []}})
            self.draft.opened = Opened(place=f"{opened.place}.{len(lines) - 1}.if.all")
            return
        opened.kind = kind if kind in kinds_for(opened) else ""
        opened.values, opened.slot = {"field": field} if field else {}, ""

    def _use_recent(self, opened: Opened, index: str) -> None:
        lines = {str(number): line for number, line in enumerate(self.recent)}
        if index in lines and not opened.is_test:
            self._put(opened, [dict(lines[index])])

    def fill(self, slot: str, value: str) -> None:
        """Fills a slot. The last one finishes the line, and shuts the drawer."""
        form, opened = self.form, self.draft.opened
        assert form
        assert opened
        form.fill(slot, value)
        if form.next_slot():
            opened.values, opened.slot = form.values, ""
            return
        try:
            parts = [as_json(opened.parse(part)) for part in form.stored_parts()]
        except ValidationError as error:
            raise Refused(faults_in(error)) from None
        self._put(opened, parts)

    def _put(self, opened: Opened, parts: list[StoredPart]) -> None:
        """Adds what the drawer built, or puts it in place of what the drawer was editing."""
        if not opened.is_test:
            self._check_room(opened.place, len(parts) - (opened.index is not None))
            others = [line for line in self.recent if line != parts[-1]]
            self.recent[:] = [dict(parts[-1]), *others][:RECENT_LINES]
        if opened.index is None:
            self.draft.at(opened.place, create=True).extend(parts)
        else:
            edited = self._edited(opened)
            once = {ONCE: True} if ONCE in edited[opened.index] else {}
            edited[opened.index : opened.index + 1] = [part | once for part in parts]
        self.draft.opened = None
