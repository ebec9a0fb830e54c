"""Runs a tabletop campaign's numbered passages from a YAML pack. It knows no game and no web.

The names here are the ground that every package stands on: the state, the two errors, and spelling.
"""

from scripts_engine.errors import PackError, Refused, Where
from scripts_engine.json_types import (
    Json,
    stored_list,
    stored_mapping,
    stored_number,
    stored_text,
    stored_texts,
)
from scripts_engine.language import in_quotes, labelled, use_translations
from scripts_engine.source import MAX_TEXT, decoded
from scripts_engine.spelling import as_number, listed, name_key, search_key, slug, tidy
from scripts_engine.squares import UNPLACED, Area, Square
from scripts_engine.state import (
    AT,
    BATTLE,
    MAX_SEATS,
    SEATS,
    STOP,
    TO_ACT,
    UP_NEXT,
    Answers,
    Change,
    Key,
    Move,
    Outcome,
    Reading,
    State,
    Tested,
    ValueChange,
    differences,
    when_absent,
)
from scripts_engine.yaml_parser import YamlParser, yaml_events

__all__ = [
    "AT",
    "BATTLE",
    "MAX_SEATS",
    "MAX_TEXT",
    "SEATS",
    "STOP",
    "TO_ACT",
    "UNPLACED",
    "UP_NEXT",
    "Answers",
    "Area",
    "Change",
    "Json",
    "Key",
    "Move",
    "Outcome",
    "PackError",
    "Reading",
    "Refused",
    "Square",
    "State",
    "Tested",
    "ValueChange",
    "Where",
    "YamlParser",
    "as_number",
    "decoded",
    "differences",
    "in_quotes",
    "labelled",
    "listed",
    "name_key",
    "search_key",
    "slug",
    "stored_list",
    "stored_mapping",
    "stored_number",
    "stored_text",
    "stored_texts",
    "tidy",
    "use_translations",
    "when_absent",
    "yaml_events",
]
