"""What one device has entered of a passage, and has not saved.

A draft has the game file's shape, but it may be unfinished: a condition may have no test yet, and a
line may be marked `once`. A place in it is a dotted path to a list, such as `outcomes.0.do.2.then`.
"""

import json
import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel

from campaigns.forms.builder.sentence import StoredPart, Values
from scripts_engine import Refused
from scripts_engine.book import (
    NO_LABEL,
    BookLine,
    BookPassage,
    Condition,
    Test,
    as_json,
    read_lines,
)

ONCE = "once"
_OUTCOME = r"outcomes\.[0-9]{1,2}\."
_LINES = rf"(start|after_scenario|{_OUTCOME}do)"
LINE_PLACE = re.compile(rf"{_LINES}(\.[0-9]{{1,2}}\.(then|else))?")
TEST_PLACE = re.compile(rf"(needs|due|{_OUTCOME}needs|{_LINES}\.[0-9]{{1,2}}\.if)\.(all|any)")
# The keys of lines and tests that hold a passage's number, each with the kind of that passage.
_KIND_NAMED_BY = {
    "unlock": "scenario",
    "close": "scenario",
    "scenario": "scenario",
    "read": "section",
    "section": "section",
}


class Opened(BaseModel):
    """The line or test that the drawer is building. It has no `kind` until one is picked."""

    place: str
    index: int | None = None  # of the one that it replaces
    kind: str = ""
    values: Values = {}
    slot: str = ""

    @property
    def is_test(self) -> bool:
        return bool(TEST_PLACE.fullmatch(self.place))

    @property
    def can_hold_an_if(self) -> bool:
        return not (self.is_test or self.place.endswith((".then", ".else")))

    def parse(self, part: StoredPart) -> BookLine | Test:
        """Returns a part of this place's list as the engine's line or test."""
        return condition_test_from(part) if self.is_test else line_from(part)


class Draft(BaseModel):
    base: StoredPart  # what the book said when this was begun
    entered: StoredPart
    outcome_id: str = ""  # the one that is chosen
    answers: dict[str, str] = {}  # to what the lines ask
    opened: Opened | None = None
    shows_lines: bool = False  # of an outcome that is known
    names_outcome: bool = False
    only_now: bool = False  # no change to a known outcome goes into the book

    @classmethod
    def of(cls, stored: StoredPart) -> Self:
        return cls(base=stored, entered=deepcopy(stored))

    @property
    def is_changed(self) -> bool:
        return _tidied(self.entered) != self.base

    @property
    def outcomes(self) -> list[StoredPart]:
        return list(self.entered.get("outcomes", []))

    @property
    def outcome(self) -> StoredPart | None:
        return outcome_in(self.entered, self.outcome_id)

    @property
    def outcome_place(self) -> str:
        ids = [id_of(outcome) for outcome in self.outcomes]
        return f"outcomes.{ids.index(self.outcome_id)}"

    @property
    def known_lines(self) -> list[StoredPart] | None:
        """Returns the lines that the book has for the chosen outcome, if it knows them."""
        return (outcome_in(self.base, self.outcome_id) or {}).get("do")

    @property
    def has_known_lines(self) -> bool:
        """Returns whether the chosen outcome's lines are known, and just as the book has them."""
        return self.known_lines is not None and self.known_lines == (self.outcome or {}).get("do")

    def at(self, place: str, *, create: bool = False) -> list[StoredPart]:
        """Returns the list at a place, or raises `Refused` if the draft has no such place.

        With `create` it is the draft's own list, added if it was missing. Otherwise it is a copy.
        """
        if not (LINE_PLACE.fullmatch(place) or TEST_PLACE.fullmatch(place)):
            raise place_is_gone()
        *path, last = place.split(".")
        holder = self.entered if create else deepcopy(self.entered)
        for step in path:
            holder = _step_into(holder, step)
        if last in ("then", "else") and "if" not in holder:
            raise place_is_gone()
        if last in ("all", "any") and last not in holder:  # it is one or the other
            holder[last] = holder.pop("any" if last == "all" else "all", [])
        found: list[StoredPart] = holder.setdefault(last, [])
        return found

    def choose_the_only_outcome(self) -> None:
        """Chooses the draft's outcome, if it has only one and that has no label."""
        if len(self.outcomes) == 1 and not self.outcomes[0].get("label"):
            self.outcome_id = id_of(self.outcomes[0])

    def addresses(self) -> list[tuple[str, str]]:
        """Returns the kind and number of each passage that it names."""
        named = list(_addresses_in(self.entered))
        if self.opened and (number := self.opened.values.get("number")):
            named += [("scenario", number), ("section", number)]
        return named

    def catch_up(self, stored: StoredPart) -> bool:
        """Takes in what others have saved. Returns false, and takes none, if any of it clashes."""
        mine = _tidied(self.entered)
        if stored == self.base:
            return True
        if _merged(self.base, mine, stored) != _merged(self.base, stored, mine):
            return False
        self.overrule(stored)
        return True

    def overrule(self, stored: StoredPart) -> None:
        """Takes in what others have saved, but for the parts that this draft changes too."""
        parts = _merged(self.base, _tidied(self.entered), stored)
        order = dict.fromkeys(map(id_of, [*self.outcomes, *stored.get("outcomes", [])]))
        entered = {key: part for (key, _id), part in parts.items() if key != "outcomes"}
        outcomes = [parts["outcomes", each] for each in order if ("outcomes", each) in parts]
        if outcomes:
            entered["outcomes"] = outcomes
        self.base, self.entered = stored, deepcopy(entered)


def place_is_gone() -> Refused:
    return Refused(_("That part of the page has changed. Try again."))


def _step_into(holder: Any, step: str) -> Any:
    """Returns what one step of a place names. A missing condition is added."""
    if step.isdigit():
        found = holder[int(step)] if int(step) < len(holder) else None
    elif step in ("needs", "due"):
        found = holder.setdefault(step, {})
    else:
        found = holder.get(step)
    if found is None:
        raise place_is_gone()
    return found


def editable(passage: BookPassage) -> StoredPart:
    """Returns a passage as a draft holds it, with the outcomes that it has by default."""
    return as_json(passage) | {"outcomes": [as_json(each) for each in passage.outcomes]}


def id_of(outcome: StoredPart) -> str:
    return str(outcome.get("id") or outcome.get("label") or NO_LABEL)


def outcome_in(passage: StoredPart, outcome_id: str) -> StoredPart | None:
    return next((each for each in passage.get("outcomes", []) if id_of(each) == outcome_id), None)


def tests_in(condition: StoredPart | None) -> list[StoredPart]:
    return [*(condition or {}).get("all", []), *(condition or {}).get("any", [])]


def finished(passage: StoredPart) -> StoredPart:
    """Returns a draft's passage as a game file has it, or refuses an If that tests nothing."""
    passage = _tidied(passage)
    for holder in (passage, *passage.get("outcomes", [])):
        for key in holder.keys() & {"do", "start", "after_scenario"}:
            holder[key] = finished_lines(holder[key])
    return passage


def finished_lines(lines: list[StoredPart]) -> list[StoredPart]:
    if any("if" in line and not tests_in(line["if"]) for line in lines):
        raise Refused(_("An If has no condition yet. Add a condition, or remove the If."))
    return [as_json(line_from(line)) for line in lines]


def line_from(line: StoredPart) -> BookLine:
    return read_lines(json.dumps([without_once(line)]))[0]


def without_once(line: StoredPart) -> StoredPart:
    return {key: part for key, part in line.items() if key != ONCE}


def condition_test_from(test: StoredPart) -> Test:
    return Condition.model_validate({"all": [test]}).tests[0]


def _tidied(passage: StoredPart) -> StoredPart:
    """Returns a copy without what is blank. An outcome's empty `do` means Nothing, and stays."""
    passage = deepcopy(passage)
    for holder in (passage, *passage.get("outcomes", [])):
        for key, held in list(holder.items()):
            content = tests_in(held) if key in ("needs", "due") else held
            if not content and key != "do":
                del holder[key]
    return passage


def _parts(passage: StoredPart) -> dict[tuple[str, str], Any]:
    """Returns a passage's parts by their key and, for an outcome, its id."""
    parts = {(key, ""): part for key, part in passage.items() if key != "outcomes"}
    return parts | {("outcomes", id_of(each)): each for each in passage.get("outcomes", [])}


def _merged(base: StoredPart, winner: StoredPart, loser: StoredPart) -> dict[tuple[str, str], Any]:
    """Returns the parts of a passage with the changes of both. Each outcome is one part."""
    old, first, second = _parts(base), _parts(winner), _parts(loser)
    merged = {}
    for key in first | second:
        has_changed_it = first.get(key) != old.get(key)
        part = first.get(key) if has_changed_it else second.get(key)
        if part is not None:
            merged[key] = part
    return merged


def _addresses_in(part: object) -> Iterator[tuple[str, str]]:
    if isinstance(part, dict):
        for key in part.keys() & _KIND_NAMED_BY.keys():
            yield _KIND_NAMED_BY[key], part[key]
        part = list(part.values())
    if isinstance(part, list):
        for each in part:
            yield from _addresses_in(each)
