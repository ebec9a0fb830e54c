"""Reads a pack or the rules reference, and finds the faults that show without playing."""

from scripts_engine.loading.links import RESERVED_ARGUMENTS, references, unknown
from scripts_engine.loading.loader import json_schema, load_pack, parse_pack
from scripts_engine.loading.topics import Topic, load_topics

__all__ = [
    "RESERVED_ARGUMENTS",
    "Topic",
    "json_schema",
    "load_pack",
    "load_topics",
    "parse_pack",
    "references",
    "unknown",
]
