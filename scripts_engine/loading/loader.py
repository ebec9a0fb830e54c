"""Loads a pack from its folder, or raises every fault that can be seen without playing."""

import re
from collections.abc import Mapping as Files
from difflib import get_close_matches
from itertools import count, islice
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from scripts_engine.errors import Fault, PackError, Where
from scripts_engine.expressions import Scope
from scripts_engine.loading.links import broken_links
from scripts_engine.pack import Pack
from scripts_engine.scene import questions, rulings
from scripts_engine.source import MAX_BYTES, Mapping, Sequence, locate, parse_yaml, read_text

MAX_FILES = 100
MAX_FAULTS = 50
_MARKER = re.compile(r"<\w+>|\[key\]")  # in the path of one of pydantic's errors

Model = TypeVar("Model", bound=BaseModel)


def load_pack(folder: Path) -> Pack:
    paths = sorted(filter(_is_yaml, folder.glob("*")))
    where = Where(str(folder / "pack.yaml"), 1)
    if not folder.is_dir():
        raise PackError.at(Where(str(folder), 1), "This is not a folder.", "Name a pack's folder.")
    if not 0 < len(paths) <= MAX_FILES:
        problem = f"A pack has 1 to {MAX_FILES} YAML files, and this has {len(paths)}."
        raise PackError.at(where, problem, "See docs/packs.md.")
    files: dict[str, str] = {}
    for path in paths:
        files[str(path)] = read_text(folder, path)
        if sum(map(len, files.values())) > MAX_BYTES:
            raise PackError.at(where, f"This pack is over {MAX_BYTES:,} characters.", "Shorten it.")
    return parse_pack(files)


def _is_yaml(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith(".")


def parse_pack(files: Files[str, str]) -> Pack:
    """A pack from its files' names and texts. Any file may add to any section."""
    sections, tally = Mapping(Where(next(iter(files)), 1)), count(1)
    for file, text in files.items():
        _merge(sections, parse_yaml(text, file, tally))
    pack = validate(Pack, sections, sections.lines.get("about", sections.where))
    if faults := set(islice(broken_links(pack), MAX_FAULTS)):
        raise PackError(*sorted(faults))
    # The set-up page hangs on no game, so its faults can be found now.
    scope = Scope(pack, {})
    questions(pack.setup.args, scope)
    rulings(scope)
    return pack


def validate(model: type[Model], data: Mapping, where: Where) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = {_fault(data, details, where) for details in error.errors()}
        raise PackError(*sorted(faults)[:MAX_FAULTS]) from None


def _merge(sections: Mapping, file: Mapping) -> None:
    for name, section in file.items():
        if section is None:
            continue
        earlier = sections.setdefault(name, section)
        sections.lines.setdefault(name, file.lines[name])
        if earlier is section:
            continue
        if isinstance(earlier, Sequence) and isinstance(section, Sequence):
            earlier.lines |= {len(earlier) + n: where for n, where in section.lines.items()}
            earlier.extend(section)
        elif isinstance(earlier, Mapping) and isinstance(section, Mapping):
            for key in earlier.keys() & section.keys():
                problem = f"`{key}` is also declared at {_nearby(earlier.lines[key])}."
                raise PackError.at(section.lines[key], problem, "Rename or remove one.")
            earlier.lines |= section.lines
            earlier.update(section)
        else:
            problem = f"`{name}` has another shape at {_nearby(sections.lines[name])}."
            raise PackError.at(file.lines[name], problem, "Write both the same way.")


def _nearby(where: Where) -> str:
    return f"{Path(where.file).name}:{where.line}"


def _fault(data: Any, details: ErrorDetails, where: Where) -> Fault:
    where = locate(data, details["loc"], where)
    steps = [
        step for step in details["loc"] if isinstance(step, str) and not _MARKER.fullmatch(step)
    ]
    name = steps[-1] if steps else "pack"
    match details["type"]:
        case "pack":
            return Fault(where, details["ctx"]["problem"], details["ctx"]["remedy"])
        case "missing":
            return Fault(where, f"`{name}` is missing.", "Add it.")
        case "extra_forbidden":
            close = get_close_matches(name, Pack.model_fields, 1) if len(steps) == 1 else []
            remedy = f"Did you mean `{close[0]}`?" if close else "Check its spelling and indent."
            return Fault(where, f"`{name}` is not a key here.", remedy)
        case "string_type" if details["loc"][-1] == "[key]":
            return Fault(where, f"The key `{details['input']}` is not text.", "Quote it.")
        case "too_long":
            most = details["ctx"]["max_length"]
            return Fault(where, f"`{name}` has over {most:,} items.", "Shorten it.")
    message = details["msg"].removeprefix("Value error, ")
    return Fault(where, f"`{name}`: {message}.", "See docs/packs.md.")


def json_schema() -> dict[str, Any]:
    """The schema of one of a pack's files, for editors. No one file needs every section."""
    schema = Pack.model_json_schema()
    del schema["required"]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
