"""Loads a pack from its folder, or raises every fault that can be seen without playing."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from itertools import count, islice
from pathlib import Path, PurePath
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from scripts_engine.errors import Fault, PackError, Where
from scripts_engine.expressions import Scope
from scripts_engine.loading.clashes import clashes
from scripts_engine.loading.cycles import cycles
from scripts_engine.loading.die_tables import table_faults
from scripts_engine.loading.fights import fight_faults
from scripts_engine.loading.links import broken_links, nearby, unknown
from scripts_engine.loading.marks import marks_in_decisions
from scripts_engine.pack import About, Pack
from scripts_engine.scene import questions, rulings
from scripts_engine.source import MAX_BYTES, YamlList, YamlMapping, locate, parse_yaml, read_text
from scripts_engine.yaml_parser import YamlParser, yaml_events

Files = Mapping[str, str]  # texts, by their files' names

NO_FILES: Files = {}
FIRST_FILE = "pack.yaml"
MAX_FILES = 100
MAX_FAULTS = 50
_NOT_A_KEY = re.compile(r"<\w+>|\[key\]")  # the steps that pydantic adds to an error's path

Model = TypeVar("Model", bound=BaseModel)


def load_pack(folder: Path, shared: Files = NO_FILES, parser: YamlParser = yaml_events) -> Pack:
    return parse_pack(read_files(folder), shared, parser)


def load_about(folder: Path, parser: YamlParser = yaml_events) -> About:
    """Returns the `about` in a folder's pack.yaml, and reads none of its other files."""
    path = folder / FIRST_FILE
    document = parse_yaml(read_text(folder, path), str(path), parser=parser)
    return validate(About, document.get("about", {}), document.where)


def read_files(folder: Path) -> Files:
    """Returns the names and texts of a folder's YAML files."""
    if not folder.is_dir():
        raise PackError.at(Where(str(folder), 1), "This is not a folder.", "Name a pack's folder.")
    where = Where(str(folder / FIRST_FILE), 1)
    paths = sorted(filter(is_yaml, folder.glob("*")))
    _check_count(len(paths), where)
    files: dict[str, str] = {}
    for path in paths:
        files[str(path)] = read_text(folder, path)
        _check_size(files, where)
    return files


def id_given_in(text: str, file: str) -> str:
    """Returns the `about.id` in one file of a pack that may not load, or nothing."""
    try:
        about = parse_yaml(text, file).get("about")
    except PackError:
        return ""
    given = about.get("id") if isinstance(about, dict) else None
    return str(given) if isinstance(given, str) else ""


def is_yaml(path: PurePath) -> bool:
    return path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith(".")


def _check_count(files: int, where: Where) -> None:
    if not 0 < files <= MAX_FILES:
        problem = f"A pack has 1 to {MAX_FILES} YAML files, and this has {files}."
        raise PackError.at(where, problem, "See docs/packs.md.")


def _check_size(files: Files, where: Where) -> None:
    if sum(map(len, files.values())) > MAX_BYTES:
        raise PackError.at(where, f"This pack is over {MAX_BYTES:,} characters.", "Shorten it.")


def parse_pack(files: Files, shared: Files = NO_FILES, parser: YamlParser = yaml_events) -> Pack:
    """Returns a pack from its files' names and texts, and those that the host lets any pack
    `include`.
    """
    where = Where(_first_file(files), 1)
    _check_count(len(files), where)
    _check_size(files, where)
    pack = validate(Pack, _sections(files, shared, parser, where), where)
    if faults := set(islice(_faults(pack), MAX_FAULTS)):
        raise PackError(*sorted(faults))
    # The set-up page hangs on no game, so its faults can be found now.
    scope = Scope(pack, {})
    questions(pack.setup.args, scope)
    rulings(scope)
    return pack


def _first_file(files: Files) -> str:
    """Returns the file to blame for what the whole pack lacks."""
    usual = (file for file in files if Path(file).stem.lower() == Path(FIRST_FILE).stem)
    return next(usual, min(files, default=FIRST_FILE))


def _faults(pack: Pack) -> Iterator[Fault]:
    for check in (clashes, cycles, broken_links, table_faults, fight_faults, marks_in_decisions):
        yield from check(pack)


def _sections(files: Files, shared: Files, parser: YamlParser, where: Where) -> YamlMapping:
    """Returns what all the files declare, in the order of their names.

    Any may add to any section.
    """
    tally = count(1)
    documents = {file: parse_yaml(text, file, tally, parser) for file, text in files.items()}
    for file in _included(documents, shared):
        documents[file] = parse_yaml(shared[file], file, tally, parser)
    sections = YamlMapping(where)
    for file in sorted(documents, key=lambda file: Path(file).name):
        _merge(sections, documents[file])
    if not documents[where.file] and "about" not in sections:
        raise PackError.at(where, "This file is empty.", "Begin it with `about` and `setup`.")
    return sections


def _included(documents: dict[str, YamlMapping], shared: Files) -> set[str]:
    """Takes out each `include`, and gives the files named. A pack's own of that name wins."""
    offered = {Path(file).stem: file for file in shared}
    own = {Path(file).stem for file in documents}
    included = set()
    for document in documents.values():
        names = document.pop("include", None) or []
        for name in map(str, names if isinstance(names, list) else [names]):
            if name in own:
                continue
            if name not in offered:
                raise PackError(unknown("shared file", name, document.lines["include"], offered))
            included.add(offered[name])
    return included


def validate(model: type[Model], data: YamlMapping, where: Where) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = {_fault(data, details, where) for details in error.errors()}
        raise PackError(*sorted(faults)[:MAX_FAULTS]) from None


def _merge(sections: YamlMapping, file: YamlMapping) -> None:
    for name, section in file.items():
        if section is None:
            continue
        earlier = sections.setdefault(name, section)
        sections.lines.setdefault(name, file.lines[name])
        if earlier is section:
            continue
        if isinstance(earlier, YamlList) and isinstance(section, YamlList):
            earlier.lines |= {len(earlier) + n: where for n, where in section.lines.items()}
            earlier.extend(section)
        elif isinstance(earlier, YamlMapping) and isinstance(section, YamlMapping):
            _check_no_repeats(earlier, section)
            earlier.lines |= section.lines
            earlier.update(section)
        else:
            problem = f"`{name}` has another shape at {nearby(sections.lines[name])}."
            raise PackError.at(file.lines[name], problem, "Make both a list, or both a mapping.")


def _check_no_repeats(earlier: YamlMapping, section: YamlMapping) -> None:
    for key in section:
        if key in earlier:
            problem = f"`{key}` is also declared at {nearby(earlier.lines[key])}."
            raise PackError.at(section.lines[key], problem, "Rename or remove one.")


def _fault(data: object, details: ErrorDetails, where: Where) -> Fault:
    where = locate(data, details["loc"], where)
    steps = [step for step in details["loc"] if isinstance(step, str)]
    keys = [step for step in steps if not _NOT_A_KEY.fullmatch(step)]
    name = keys[-1] if keys else "pack"
    match details["type"]:
        case "pack":
            context = details["ctx"]
            # A field that spans several lines may know which of them is at fault.
            line = max(where.line, context.get("line", 0))
            return Fault(Where(where.file, line), context["problem"], context["remedy"])
        case "missing":
            return Fault(where, f"`{name}` is missing.", "Add it.")
        case "extra_forbidden":
            close = get_close_matches(name, Pack.model_fields, 1) if len(keys) == 1 else []
            remedy = f"Did you mean `{close[0]}`?" if close else "Check its spelling and indent."
            return Fault(where, f"`{name}` is not a key here.", remedy)
        case "string_type" if details["loc"][-1] == "[key]":
            return Fault(where, f"The key `{details['input']}` is not text.", "Quote it.")
        case "too_long":
            most = details["ctx"]["max_length"]
            return Fault(where, f"`{name}` has over {most:,} items.", "Shorten it.")
    message = details["msg"].removeprefix("Value error, ")
    return Fault(where, f"`{name}`: {message}.", "See docs/packs.md.")


def json_schema() -> dict[str, object]:
    """Returns the schema of one of a pack's files, for editors. No one file needs every section."""
    schema = Pack.model_json_schema()
    del schema["required"]
    schema["properties"]["include"] = {"type": ["array", "string"], "items": {"type": "string"}}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
