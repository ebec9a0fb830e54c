"""A group's own fields. Each is two facts: its definition, under `field.NAME`, and its value.

Their names start with an underscore, which no pack's can, so no expression reads them.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from json import dumps
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from scripts_engine.arguments import MAX_LINE
from scripts_engine.errors import Refused
from scripts_engine.expressions import Operand, Scope, TypedText, WholeNumber
from scripts_engine.facts.fact import DeclaredFact, View
from scripts_engine.facts.gear import GearList
from scripts_engine.facts.item_text import MAX_LIST_ITEMS
from scripts_engine.facts.lists import MAX_STATES, STRIKING
from scripts_engine.facts.own_counters import OwnTrack
from scripts_engine.facts.own_lists import DECK_STATES, OwnDeck
from scripts_engine.facts.tracks import MAX_SLOTS, NO_END
from scripts_engine.facts.values import ChoiceValue, TextValue, TickValue
from scripts_engine.json_types import Json, stored_mapping, stored_number
from scripts_engine.language import _, ngettext
from scripts_engine.spelling import name_key, tidy
from scripts_engine.state import Key, State

FIELD = "field"
FIELD_ID = re.compile(r"[^\W_][\w-]{0,49}")  # what a game file calls a field, and so its name
MAX_FIELDS = 200
MAX_LABEL = 60
MAX_OPTIONS = 50
MAX_BOXES = MAX_SLOTS - 1

FieldKind = Literal["counter", "tick", "choice", "text", "list", "checklist", "deck"]
ShortText = Annotated[str, AfterValidator(tidy), Field(min_length=1, max_length=MAX_LABEL)]
LongText = Annotated[str, AfterValidator(tidy), Field(min_length=1, max_length=MAX_LINE)]
Count = Annotated[int, Field(ge=0, le=NO_END)]


class OwnChoice(ChoiceValue):
    def in_range(self, scope: Scope, key: Key, value: Json) -> bool:
        """Accepts any word. Its words may have been changed since it was marked."""
        return isinstance(value, str)

    def words(self, scope: Scope, key: Key, value: Json) -> str:
        return scope.words(value and TypedText(value))


class FieldGroup(NamedTuple):
    """Fields that are drawn together, and so have an order among themselves."""

    per_seat: bool
    view: View


class FieldDefinition(BaseModel):
    """What `field.NAME` holds. A layout is a list of these."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    label: ShortText
    kind: FieldKind
    order: WholeNumber = 0
    per_seat: bool = False
    lasts: Literal["campaign", "battle"] = "campaign"
    view: View | None = None
    # A counter's.
    start: WholeNumber = 0
    low: WholeNumber | None = None
    high: WholeNumber | None = None
    # The id of another of the character's counters, whose number replaces `start`, or `high`.
    start_from: str = Field("", max_length=MAX_LABEL)
    high_from: str = Field("", max_length=MAX_LABEL)
    style: Literal["counter", "bar", "boxes", "slots"] = "counter"
    events: list[tuple[WholeNumber, ShortText]] = Field([], max_length=MAX_OPTIONS)
    # A choice's words, or a checklist's states.
    options: list[ShortText] = Field([], max_length=MAX_OPTIONS)
    # A list's.
    items: list[LongText] = Field([], max_length=MAX_LIST_ITEMS)
    counted: bool = False
    counts: list[Count] = Field([], max_length=MAX_LIST_ITEMS)  # of `items`, unless each is 1
    # A deck's.
    bag: bool = False
    sections: bool = False

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.kind == "deck" and self.per_seat:
            raise ValueError(_("A deck belongs to the whole party."))
        if self.sources and not self.can_be_a_source:
            raise ValueError(
                _("Only a character’s counter can take a number from another counter.")
            )
        if self.kind == "counter":
            self._check_counter()
        if self.kind in ("choice", "checklist"):
            self._check_options()
        if self.counts and not (self.is_counted and len(self.counts) == len(self.items)):
            raise ValueError(_("Only a counted list has counts, and it needs one for each item."))
        return self

    def _check_counter(self) -> None:
        low = -NO_END if self.low is None else self.low
        high = NO_END if self.high is None else self.high
        if low >= high:
            raise ValueError(_("The lowest value must be less than the highest."))
        if not low <= self.start <= high:
            raise ValueError(_("The starting value must be between the lowest and the highest."))
        if self.style == "boxes" and self.high_from:
            raise ValueError(_("Boxes need the same highest value for everyone. Choose a bar."))
        if self.style == "bar" and not self.high_from and (self.high is None or self.high < 1):
            raise ValueError(_("A bar needs a highest value that is above 0."))
        if self.style == "boxes" and not 0 <= low < high <= MAX_BOXES:
            problem = _("For boxes, the lowest and highest values must be from 0 to %(limit)s.")
            raise ValueError(problem % {"limit": MAX_BOXES})

    def _check_options(self) -> None:
        most = MAX_STATES if self.kind == "checklist" else MAX_OPTIONS
        if not 2 <= len(self.options) <= most:
            if self.kind == "checklist":
                problem = ngettext(
                    "A checklist needs 2 to %(limit)s word, with commas between them.",
                    "A checklist needs 2 to %(limit)s words, with commas between them.",
                    most,
                )
            else:
                problem = ngettext(
                    "A choice needs 2 to %(limit)s word, with commas between them.",
                    "A choice needs 2 to %(limit)s words, with commas between them.",
                    most,
                )
            raise ValueError(problem % {"limit": most})
        if len(set(map(name_key, self.options))) < len(self.options):
            raise ValueError(_("One of the words is given twice."))

    @property
    def identity(self) -> tuple[bool, str]:
        """Returns what no two fields of a campaign may share."""
        return self.per_seat, name_key(self.label)

    @property
    def sources(self) -> list[str]:
        """Returns the names of the counters from which it takes its start and its top."""
        return [f"_{field_id}" for field_id in (self.start_from, self.high_from) if field_id]

    @property
    def can_be_a_source(self) -> bool:
        return self.kind == "counter" and self.per_seat

    def without_source(self, name: str) -> Self:
        """Returns the counter as it is once that other counter is gone: with its own numbers."""
        parts = ("start_from", "high_from")
        changes = {part: "" for part in parts if f"_{getattr(self, part)}" == name}
        if "high_from" in changes and self.style == "bar" and (self.high or 0) < 1:
            changes["style"] = "counter"
        return self.model_copy(update=changes)

    @property
    def is_counted(self) -> bool:
        return self.kind == "list" and self.counted

    @property
    def drawn_in(self) -> View:
        return self.view or ("now" if self.kind == "counter" else "campaign")

    @property
    def group(self) -> FieldGroup:
        return FieldGroup(self.per_seat, self.drawn_in)

    def fact(self) -> DeclaredFact:
        # Built without validation, which would read what was typed as a pack's expressions.
        common: dict[str, Any] = {
            "label": self.label,
            "per": "seat" if self.per_seat else None,
            "mark": True,
            "lasts": self.lasts,
            "view": self.drawn_in,
        }
        match self.kind:
            case "counter":
                return self._counter(common)
            case "tick":
                return TickValue.model_construct(start=False, **common)
            case "choice":
                return OwnChoice.model_construct(one_of=Operand.literal(self.options), **common)
            case "text":
                return TextValue.model_construct(typed=True, **common)
            case "list" | "checklist":
                return self._list(common)
            case "deck":
                return OwnDeck.model_construct(
                    names=self.items,
                    states=DECK_STATES,
                    bag=self.bag,
                    sections=self.sections,
                    **common,
                )

    def _counter(self, common: dict[str, Any]) -> OwnTrack:
        return OwnTrack.model_construct(
            start=Operand.literal(self.start),
            min=-NO_END if self.low is None else self.low,
            max=Operand.literal(self.high),
            start_from=self.start_from,
            high_from=self.high_from,
            style=self.style,
            event_labels=dict(self.events),
            **common,
        )

    def _list(self, common: dict[str, Any]) -> GearList:
        return GearList.model_construct(
            names=self.items,
            counts=self.counts,
            counted=self.is_counted,
            states=self.options if self.kind == "checklist" else STRIKING,
            **common,
        )


def is_own(name: str) -> bool:
    return name.startswith("_")


def own_fact(state: State, name: str) -> DeclaredFact | None:
    stored = state.get(f"{FIELD}.{name}")
    return _fact(dumps(stored)) if stored else None


def own_facts(state: State) -> dict[str, DeclaredFact]:
    return {name: _fact(stored) for name, stored in _stored_definitions(state)}


def definitions(state: State) -> dict[str, FieldDefinition]:
    """Returns the definitions of the group's own fields, in order, by name."""
    return {
        name: FieldDefinition.model_validate_json(stored)
        for name, stored in _stored_definitions(state)
    }


def _stored_definitions(state: State) -> Iterator[tuple[str, str]]:
    """Yields each field's name and its definition as JSON, in the group's order."""
    keys = [key for key, each in state.items() if key.startswith(f"{FIELD}.") and each]
    stored = {key: stored_mapping(state[key]) for key in keys}
    for key in sorted(stored, key=lambda key: (stored_number(stored[key].get("order")), key)):
        yield Key.parse(key).name, dumps(stored[key])


def check_field_count(count: int) -> None:
    if count > MAX_FIELDS:
        problem = ngettext(
            "A campaign holds %(limit)s field of its own at most.",
            "A campaign holds %(limit)s fields of its own at most.",
            MAX_FIELDS,
        )
        raise Refused(problem % {"limit": MAX_FIELDS})


def is_definition(key: Key, stored: Json) -> bool:
    """Returns whether `field.NAME` could hold this. A removed field holds nothing."""
    try:
        if stored is not None:
            FieldDefinition.model_validate_json(dumps(stored), strict=True)
    except ValidationError:
        return False
    return is_own(key.name) and not key.owner and not key.item


@lru_cache(maxsize=1024)
def _fact(definition: str) -> DeclaredFact:
    return FieldDefinition.model_validate_json(definition).fact()
