"""The shipped packs' YAML, parsed by the build.

A browser has no libyaml, and parsing them in Python would be a third of every start.
"""

import hashlib
import pickle
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from scripts_engine import yaml_events

FOLDER = "events"


def _name(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


@cache
def _line(number: int) -> yaml.Mark:
    """libyaml's own marks cannot be read back without it."""
    return yaml.Mark("", 0, number, 0, None, 0)


def record(fixtures: Path, package: Path) -> None:
    (package / FOLDER).mkdir()
    for path in fixtures.rglob("*.yaml"):
        text = path.read_text(encoding="utf-8-sig")
        events = list(yaml_events(text))
        for event in events:
            event.start_mark = _line(event.start_mark.line)
            event.end_mark = _line(event.end_mark.line)
        (package / FOLDER / _name(text)).write_bytes(pickle.dumps(events))


def replay() -> None:
    """From now on, PyYAML parses only a text that the build has not."""
    parse = yaml.parse

    def remembering(text: str, loader: Any) -> Iterator[Any]:
        recorded = Path(__file__).parent / FOLDER / _name(text)
        return (
            iter(pickle.loads(recorded.read_bytes())) if recorded.exists() else parse(text, loader)
        )

    yaml.parse = remembering  # type: ignore[assignment]
