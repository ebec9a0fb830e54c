"""The shipped packs' YAML, parsed by the build.

A browser has no libyaml, and parsing them in Python would be a third of every start.
"""

import hashlib
import pickle
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import yaml

from scripts_engine import yaml_events

FOLDER = "events"


def _name(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


@cache
def _line(number: int) -> yaml.Mark:
    """A mark for a line. libyaml's own marks cannot be unpickled without libyaml."""
    return yaml.Mark("", 0, number, 0, None, 0)


def fill(fixtures: Path, package: Path) -> None:
    """Writes the events of each YAML file under `fixtures` into the built `package`."""
    (package / FOLDER).mkdir()
    for path in fixtures.rglob("*.yaml"):
        text = path.read_text(encoding="utf-8-sig")
        parsed = list(yaml_events(text))
        for event in parsed:
            assert event.start_mark
            assert event.end_mark
            event.start_mark = _line(event.start_mark.line)
            event.end_mark = _line(event.end_mark.line)
        (package / FOLDER / _name(text)).write_bytes(pickle.dumps(parsed))


def events(text: str) -> Iterator[yaml.Event]:
    """Returns a text's YAML events, from the build's cache or else from PyYAML."""
    kept = Path(__file__).parent / FOLDER / _name(text)
    return iter(pickle.loads(kept.read_bytes())) if kept.exists() else yaml_events(text)
