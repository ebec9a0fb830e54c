"""Reads YAML into plain data that remembers its lines.

PyYAML's own loaders read Section `103.10` as `103.1` and `no` as false, drop repeated keys,
and recurse without limit, so the data is built here from the parser's events.
"""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from sys import intern
from typing import Any, Self

import yaml

from scripts_engine.errors import PackError, Where
from scripts_engine.yaml_parser import YamlParser, yaml_events

MAX_BYTES = 1_000_000
MAX_DEPTH = 30
MAX_NODES = 60_000
MAX_TEXT = 5_000
NOWHERE = Where("", 0)

_CONSTANTS = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("null", "Null", "NULL", "~", ""), None),
}
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}")
_CONTROL_CODE = yaml.reader.Reader.NON_PRINTABLE
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")  # which an escape in quotes can make
_KEY = re.compile(r"""[ -]*([\w.(), -]+|'[^']*')""")


class SourceText(str):
    """Text from a pack, and the line that it stands on."""

    __slots__ = ("where",)
    where: Where

    @classmethod
    def at(cls, text: str, where: Where) -> Self:
        located = cls(text)
        located.where = where
        return located


class KeyWhere(Where):
    """A key's line, with those of the keys under it: a bare number does not know its own."""

    under: dict[str, int]


class YamlMapping(dict[Any, Any]):
    """A YAML mapping, with the line of each key."""

    __slots__ = ("lines", "where")

    def __init__(self, where: Where) -> None:
        self.where = where
        self.lines: dict[object, Where] = {}


class YamlList(list[Any]):
    """A YAML list, with the line of each item."""

    __slots__ = ("lines", "where")

    def __init__(self, where: Where) -> None:
        self.where = where
        self.lines: dict[int, Where] = {}


def where_of(item: object, otherwise: Where = NOWHERE) -> Where:
    """Returns the line of an id, or of any text, list or mapping that was read from a pack."""
    return getattr(item, "where", otherwise)


def where_under(name: str, *keys: str) -> Where:
    """Returns the line of the first of these keys that the declaration called `name` has."""
    where = where_of(name)
    lines = where.under if isinstance(where, KeyWhere) else {}
    for key in keys:
        if key in lines:
            return Where(where.file, lines[key])
    return Where(where.file, where.line)


def read_text(folder: Path, path: Path) -> str:
    """Returns the text of one of a pack's files.

    Refuses one that is outside the folder, or too big.
    """
    where = Where(str(path), 1)
    try:
        if not (path.is_file() and path.resolve().is_relative_to(folder.resolve())):
            raise PackError.at(where, "This is not a file in the pack.", "Copy the file in.")
        if path.stat().st_size > MAX_BYTES:
            raise PackError.at(where, f"This is over {MAX_BYTES:,} bytes.", "Make it smaller.")
        return decoded(str(path), path.read_bytes())
    except OSError as error:
        raise PackError.at(where, f"{error.strerror}.", "Make the file readable.") from None


def decoded(file: str, content: bytes) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        where = Where(file, error.object.count(b"\n", 0, error.start) + 1)
        raise PackError.at(where, "This is not UTF-8 text.", "Save it as UTF-8.") from None


def parse_yaml(
    text: str, file: str, tally: Iterator[int] | None = None, parser: YamlParser = yaml_events
) -> YamlMapping:
    """Returns one YAML document, a mapping. Files that share a `tally` share the limit on items."""
    # Files that were joined into one have a byte-order mark where each began.
    text = text.removeprefix("\ufeff").replace("\n\ufeff", "\n")
    if code := _CONTROL_CODE.search(text):
        up_to_it = text[: code.start()] + "."  # the dot keeps an empty last line
        where = Where(file, len(up_to_it.splitlines()))
        raise PackError.at(where, "This contains a control character.", "Remove it.")
    builder = _Builder(parser(text), file, tally or count(1))
    try:
        document = builder.document()
    except yaml.MarkedYAMLError as error:
        line, problem, remedy = _diagnose(error, text.splitlines(), builder)
        raise PackError.at(Where(file, line + 1), f"Bad YAML: {problem}.", remedy) from None
    if document is None:
        return YamlMapping(Where(file, 1))
    if not isinstance(document, YamlMapping):
        raise PackError.at(
            Where(file, 1), "This file has no sections.", "Write `section: …` lines."
        )
    return document


def locate(data: Any, path: Iterable[Any], where: Where) -> Where:
    """Returns the line of the deepest part of `path` that exists in `data`."""
    for step in path:
        if step in getattr(data, "lines", ()):
            where, data = data.lines[step], data[step]
    return where


class _Builder:
    def __init__(self, events: Iterator[object], file: str, tally: Iterator[int]) -> None:
        self.events = events
        self.file = file
        self.tally = tally
        self.line = NOWHERE  # the last one reached, which all that stands on it shares
        self.brackets: list[Any] = []  # where each bracket that is still open starts
        self.long_quote: Any = None  # the last quoted text that ran over a line's end

    def document(self) -> Any:
        starts = (event for event in self.events if isinstance(event, yaml.NodeEvent))
        document = next((self.node(event, 1) for event in starts), None)
        if extra := next(starts, None):
            raise PackError.at(self.where(extra), "A second document starts.", "Remove `---`.")
        return document

    def where(self, event: Any) -> Where:
        number = event.start_mark.line + 1
        if number != self.line.line:
            self.line = Where(self.file, number)
        return self.line

    def node(self, event: Any, depth: int) -> Any:
        where = self.where(event)
        if next(self.tally) > MAX_NODES:
            raise PackError.at(where, f"This pack has over {MAX_NODES:,} items.", "Shorten it.")
        if depth > MAX_DEPTH:
            raise PackError.at(where, f"This is nested over {MAX_DEPTH} deep.", "Use a script.")
        if isinstance(event, yaml.AliasEvent) or event.tag:
            problem = "YAML aliases and tags are not allowed."
            raise PackError.at(where, problem, "Quote text that starts with * or !.")
        if isinstance(event, yaml.ScalarEvent):
            start, end = event.start_mark, event.end_mark
            if event.style in ("'", '"') and start and end and start.line < end.line:
                self.long_quote = event
            return _scalar(event, where)
        if event.flow_style:
            self.brackets.append(event.start_mark)
        if isinstance(event, yaml.SequenceStartEvent):
            return self.sequence(YamlList(where), depth)
        return self.mapping(YamlMapping(where), depth)

    def children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event
        del self.brackets[-1:]  # No block stands inside brackets, so this was the innermost.

    def sequence(self, items: YamlList, depth: int) -> YamlList:
        for event in self.children():
            items.lines[len(items)] = self.where(event)
            items.append(self.node(event, depth + 1))
        return items

    def mapping(self, items: YamlMapping, depth: int) -> YamlMapping:
        for event in self.children():
            key = self.node(event, depth + 1)
            where = self.where(event)
            if not isinstance(key, str | int):
                raise PackError.at(where, "A key must be a word.", "Quote text that holds { }.")
            if key in items:
                raise PackError.at(where, f"`{key}` is given twice.", "Rename or remove one.")
            items.lines[key] = where
            items[key] = value = self.node(next(self.events), depth + 1)
            if isinstance(key, SourceText) and isinstance(value, YamlMapping):
                key.where = heading = KeyWhere(*where)
                heading.under = {intern(str(each)): at.line for each, at in value.lines.items()}
        return items


def _diagnose(error: Any, lines: list[str], builder: _Builder) -> tuple[int, str, str]:
    """Returns the line at fault, from 0, with its problem and remedy.

    A parser notices a mistake late.
    """
    noticed, context = error.problem_mark, error.context or ""
    line = lines[noticed.line] if noticed.line < len(lines) else ""
    before = line[: noticed.column]
    unclosed_quote = "a quote opens here and is not closed", "Close it."
    if builder.long_quote and builder.long_quote.end_mark.line == noticed.line:
        return builder.long_quote.start_mark.line, *unclosed_quote
    if context.endswith("a quoted scalar"):
        return error.context_mark.line, *unclosed_quote
    if line[noticed.column :].startswith("\t"):
        return noticed.line, "this line holds a tab", "Use plain spaces."
    if builder.brackets:
        opened = builder.brackets[-1].line
        if opened < noticed.line and _indent(line) <= _indent(lines[opened]):
            return opened, "a bracket opens here and is not closed", "Close it."
        remedy = "Check the brackets and commas, and quote text that holds any."
        return min(noticed.line, len(lines) - 1), error.problem, remedy
    if context.endswith("a simple key"):
        remedy = "Write `key: value`, or indent it if it goes on from the line above."
        return error.context_mark.line, "this line has no key", remedy
    starts_line = not before.strip() and "block" in context
    if starts_line or (error.problem.startswith("mapping values") and _KEY.fullmatch(before)):
        remedy = "Line it up with its neighbours, and check that the key above has its colon."
        return noticed.line, "the indent of this line does not fit those above", remedy
    remedy = "Quote the whole of a text that starts with {, [, * or a quote, or holds ': '."
    return min(noticed.line, len(lines) - 1), error.problem, remedy


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _scalar(event: Any, where: Where) -> Any:
    if not event.style and event.value in _CONSTANTS:
        return _CONSTANTS[event.value]
    if not event.style and _WHOLE_NUMBER.fullmatch(event.value):
        return int(event.value)
    if _UNSTORABLE.search(event.value):
        raise PackError.at(where, "This contains a control character.", "Remove it.")
    if len(event.value) > MAX_TEXT:
        raise PackError.at(where, f"This text is over {MAX_TEXT:,} characters.", "Split it up.")
    return SourceText.at(event.value, where)
