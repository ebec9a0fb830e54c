"""Reads a pack or the rules reference, and finds the faults that show without playing."""

from scripts_engine.loading.clashes import RESERVED_ARGUMENTS, RESERVED_MOVES
from scripts_engine.loading.links import references, unknown
from scripts_engine.loading.lint import lint_warnings
from scripts_engine.loading.loader import (
    Files,
    id_given_in,
    is_yaml,
    json_schema,
    load_about,
    load_pack,
    parse_pack,
    read_files,
)
from scripts_engine.loading.topics import Topic, load_topics

__all__ = [
    "RESERVED_ARGUMENTS",
    "RESERVED_MOVES",
    "Files",
    "Topic",
    "id_given_in",
    "is_yaml",
    "json_schema",
    "lint_warnings",
    "load_about",
    "load_pack",
    "load_topics",
    "parse_pack",
    "read_files",
    "references",
    "unknown",
]
