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
_NAMING = {"unlock": "scenario", "close": "scenario", "read": "section"}
_NAMING |= {"scenario": "scenario", "section": "section"}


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
        return f"outcomes.{[*map(id_of, self.outcomes)].index(self.outcome_id)}"

    @property
    def known_lines(self) -> list[StoredPart] | None:
        """Returns the lines that the book has for the chosen outcome, if it knows them."""
        return (outcome_in(self.base, self.outcome_id) or {}).get("do")

    @property
    def has_known_lines(self) -> bool:
        """Returns whether the chosen outcome's lines are known, and just as the book has them."""
        return self.known_lines is not None and self.known_lines == (self.outcome or {}).get("do")

    def at(self, place: str, *, makes: bool = False) -> list[StoredPart]:
        """Returns the list at a place. Unless it `makes` one, a missing list stays missing."""
        gone = Refused(_("That part of the page has changed. Try again."))
        if not (LINE_PLACE.fullmatch(place) or TEST_PLACE.fullmatch(place)):
            raise gone
        *way, last = place.split(".")
        holder: Any = self.entered if makes else deepcopy(self.entered)
        for step in way:
            if not step.isdigit():
                holder = (
                    holder.setdefault(step, {}) if step in ("needs", "due") else holder.get(step)
                )
            else:
                holder = holder[int(step)] if int(step) < len(holder) else None
            if holder is None:
                raise gone
        if last in ("then", "else") and "if" not in holder:
            raise gone
        if last in ("all", "any") and last not in holder:  # it is one or the other
            holder[last] = holder.pop("any" if last == "all" else "all", [])
        found: list[StoredPart] = holder.setdefault(last, [])
        return found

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
        self.entered = {key: part for (key, _id), part in parts.items() if key != "outcomes"}
        if outcomes := [parts["outcomes", each] for each in order if ("outcomes", each) in parts]:
            self.entered["outcomes"] = outcomes
        self.base, self.entered = stored, deepcopy(self.entered)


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
            if key != "do" and not (tests_in(held) if key in ("needs", "due") else held):
                del holder[key]
    return passage


def _parts(passage: StoredPart) -> dict[tuple[str, str], Any]:
    parts = {(key, ""): part for key, part in passage.items() if key != "outcomes"}
    return parts | {("outcomes", id_of(each)): each for each in passage.get("outcomes", [])}


def _merged(base: StoredPart, winner: StoredPart, loser: StoredPart) -> dict[tuple[str, str], Any]:
    """Returns the parts of a passage with the changes of both. Each outcome is one part."""
    old, first, second = _parts(base), _parts(winner), _parts(loser)
    merged = {
        key: (second if first.get(key) == old.get(key) else first).get(key)
        for key in first | second
    }
    return {key: part for key, part in merged.items() if part is not None}


def _addresses_in(part: object) -> Iterator[tuple[str, str]]:
    if isinstance(part, dict):
        yield from ((_NAMING[key], part[key]) for key in part.keys() & _NAMING.keys())
        part = list(part.values())
    if isinstance(part, list):
        for each in part:
            yield from _addresses_in(each)
