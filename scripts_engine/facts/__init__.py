"""The kinds of fact. Each is one class: how it starts, what it accepts, how it is worded."""

from scripts_engine.facts.blanks import BlankCell, DeclaredBlank, Space
from scripts_engine.facts.boards import Board, MoveName, Piece, is_places
from scripts_engine.facts.cards import Card, CardFace, Seating
from scripts_engine.facts.fact import CardName, DeclaredFact, Shown, Task, View
from scripts_engine.facts.item_text import (
    NewItem,
    check_item_count,
    read_items,
    read_range,
    tidy_lines,
)
from scripts_engine.facts.lists import (
    ItemList,
    ListItem,
    ShownItem,
    ShownList,
    is_added_item,
    is_item,
)
from scripts_engine.facts.own import (
    FIELD,
    MAX_FIELDS,
    MAX_LABEL,
    MAX_OPTIONS,
    FieldDefinition,
    check_field_count,
    definitions,
    is_definition,
    is_own,
    own_fact,
    own_facts,
)
from scripts_engine.facts.own_limits import check_growth
from scripts_engine.facts.places import (
    check_far_end,
    counted_with,
    in_order,
    is_place,
    obstacle,
    place_words,
)
from scripts_engine.facts.seats import SEAT_NAME, UP_NEXT_FACT, check_seat_name
from scripts_engine.facts.stickers import ShownSticker, Sticker, printed_code
from scripts_engine.facts.tracks import VERSION_2_RULES, ShownTrack, Slot, Track
from scripts_engine.facts.values import (
    AnyValue,
    ShownValue,
    WorkedOutValue,
    is_line,
)

__all__ = [
    "FIELD",
    "MAX_FIELDS",
    "MAX_LABEL",
    "MAX_OPTIONS",
    "SEAT_NAME",
    "UP_NEXT_FACT",
    "VERSION_2_RULES",
    "AnyValue",
    "BlankCell",
    "Board",
    "Card",
    "CardFace",
    "CardName",
    "DeclaredBlank",
    "DeclaredFact",
    "FieldDefinition",
    "ItemList",
    "ListItem",
    "MoveName",
    "NewItem",
    "Piece",
    "Seating",
    "Shown",
    "ShownItem",
    "ShownList",
    "ShownSticker",
    "ShownTrack",
    "ShownValue",
    "Slot",
    "Space",
    "Sticker",
    "Task",
    "Track",
    "View",
    "WorkedOutValue",
    "check_far_end",
    "check_field_count",
    "check_growth",
    "check_item_count",
    "check_seat_name",
    "counted_with",
    "definitions",
    "in_order",
    "is_added_item",
    "is_definition",
    "is_item",
    "is_line",
    "is_own",
    "is_place",
    "is_places",
    "obstacle",
    "own_fact",
    "own_facts",
    "place_words",
    "printed_code",
    "read_items",
    "read_range",
    "tidy_lines",
]
