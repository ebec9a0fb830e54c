"""A group's own fields. Each is two facts: its definition, under `field.NAME`, and its value.

Their names start with an underscore, which no pack's can, so no expression reads them.
"""

from functools import lru_cache
from json import dumps
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from scripts_engine.arguments import MAX_LINE
from scripts_engine.expressions import Operand, Scope, Typed, Whole, verbatim
from scripts_engine.facts.fact import DeclaredFact, View
from scripts_engine.facts.lists import MAX_LIST_ITEMS, MAX_STATES, STRIKING, ItemList
from scripts_engine.facts.tracks import NO_END, Track
from scripts_engine.facts.values import ChoiceValue, TextValue, TickValue
from scripts_engine.spelling import tidy
from scripts_engine.state import Key, State

FIELD = "field"
MAX_FIELDS = 200
MAX_LABEL = 60
MAX_OPTIONS = 50

FieldKind = Literal["counter", "tick", "choice", "text", "list", "checklist"]
ShortText = Annotated[str, AfterValidator(tidy), Field(min_length=1, max_length=MAX_LABEL)]
LongText = Annotated[str, AfterValidator(tidy), Field(min_length=1, max_length=MAX_LINE)]


class OwnTrack(Track):
    event_labels: dict[int, str] = {}

    def event_at(self, scope: Scope, key: Key, slot: int) -> str:
        return verbatim(self.event_labels.get(slot, ""))

    def allows(self, scope: Scope, key: Key, value: Any) -> bool:
        """Its ends may have been moved since it was marked."""
        return value is None or (type(value) is int and abs(value) <= NO_END)


class OwnChoice(ChoiceValue):
    def in_range(self, scope: Scope, key: Key, value: Any) -> bool:
        """Its words may have been changed since it was marked."""
        return isinstance(value, str)

    def words(self, scope: Scope, key: Key, value: Any) -> str:
        return scope.words(value and Typed(value))


class OwnList(ItemList):
    def starting_id(self, place: int, name: Any) -> str:
        return f"_{place}"

    def is_state(self, held: Any) -> bool:
        """Its states may have been changed since it was marked."""
        return isinstance(held, str)

    def state_words(self, scope: Scope, state: str) -> str:
        return verbatim(state)


class FieldDefinition(BaseModel):
    """What `field.NAME` holds. A layout is a list of these."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    label: ShortText
    kind: FieldKind
    order: Whole = 0
    per_seat: bool = False
    lasts: Literal["campaign", "battle"] = "campaign"
    view: View | None = None
    # A counter's.
    start: Whole = 0
    low: Whole | None = None
    high: Whole | None = None
    style: Literal["counter", "bar", "boxes", "slots"] = "counter"
    events: list[tuple[Whole, ShortText]] = Field([], max_length=MAX_OPTIONS)
    # A choice's words, or a checklist's states.
    options: list[ShortText] = Field([], max_length=MAX_OPTIONS)
    # A list's.
    items: list[LongText] = Field([], max_length=MAX_LIST_ITEMS)
    counted: bool = False

    def fact(self) -> DeclaredFact:
        # Built without validation, which would read what was typed as a pack's expressions.
        common: dict[str, Any] = {
            "label": self.label,
            "per": "seat" if self.per_seat else None,
            "mark": True,
            "lasts": self.lasts,
            "view": self.view or ("now" if self.kind == "counter" else "campaign"),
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

    def _counter(self, common: dict[str, Any]) -> OwnTrack:
        return OwnTrack.model_construct(
            start=Operand.literal(self.start),
            min=-NO_END if self.low is None else self.low,
            max=Operand.literal(self.high),
            style=self.style,
            event_labels=dict(self.events),
            **common,
        )

    def _list(self, common: dict[str, Any]) -> OwnList:
        is_checklist = self.kind == "checklist"
        return OwnList.model_construct(
            items=Operand.literal(self.items),
            counted=self.counted and not is_checklist,
            states=self.options[:MAX_STATES] if is_checklist and self.options else STRIKING,
            **common,
        )


def is_own(name: str) -> bool:
    return name.startswith("_")


def own_fact(state: State, name: str) -> DeclaredFact | None:
    stored = state.get(f"{FIELD}.{name}")
    return _fact(dumps(stored)) if stored else None


def own_facts(state: State) -> dict[str, DeclaredFact]:
    """The group's fields, in the order that they gave them."""
    stored = {key: each for key, each in state.items() if key.startswith(f"{FIELD}.") and each}
    facts = {}
    for key in sorted(stored, key=lambda key: (stored[key].get("order", 0), key)):
        name = Key.parse(key).name
        facts[name] = _fact(dumps(stored[key]))
    return facts


def is_definition(key: Key, stored: Any) -> bool:
    """Could `field.NAME` hold this? A field that was removed holds nothing."""
    try:
        if stored is not None:
            FieldDefinition.model_validate_json(dumps(stored), strict=True)
    except ValidationError:
        return False
    return is_own(key.name) and not key.owner and not key.item


@lru_cache(maxsize=1024)
def _fact(definition: str) -> DeclaredFact:
    return FieldDefinition.model_validate_json(definition).fact()
