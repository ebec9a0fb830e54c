"""Cuts a file of JSON into its fields and their items, and builds none of them.

Python's objects take many times the room of their text, so a whole file is never parsed at once.
The standard library's decoder does the parsing. ijson's pure Python backend, which the pocket
edition would need, takes about 20 times as long and does not give an error's line.
"""

import io
import json
import re
from collections.abc import Iterator

from campaigns import limits

WINDOW_CHARACTERS = 2 * limits.ENTRY_BYTES  # the longest item, with room for an editor's spacing
MAX_FIELDS = 50

_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()


class InvalidJson(Exception):
    """The text is not a JSON object, from this line on."""

    def __init__(self, line: int) -> None:
        self.line = line


class TooManyItems(Exception):
    """A list has more items than any campaign has entries."""


def split_fields(content: bytes) -> dict[str, str | list[str]]:
    """Returns the JSON text of each field, or of each of its items if it is a list."""
    reader = _Reader(content)
    fields: dict[str, str | list[str]] = {}
    for _ in reader.items("{", "}"):
        if reader.peek() != '"' or len(fields) == MAX_FIELDS:
            raise reader.error()
        name = json.loads(reader.value())
        reader.expect(":")
        fields[name] = _list(reader) if reader.peek() == "[" else reader.value()
    if reader.peek():
        raise reader.error()
    return fields


def _list(reader: "_Reader") -> list[str]:
    items = []
    for _ in reader.items("[", "]"):
        reader.items_left -= 1
        if reader.items_left < 0:
            raise TooManyItems
        items.append(reader.value())
    return items


class _Reader:
    """A window that slides over the text."""

    def __init__(self, content: bytes) -> None:
        encoding = json.detect_encoding(content)
        self.source = io.TextIOWrapper(io.BytesIO(content), encoding, newline="")
        self.text = ""
        self.at = 0
        self.lines_passed = 0
        self.is_all_read = False
        # Entries, as many moves to enter again, and what the group has written.
        self.items_left = 2 * limits.ENTRIES_A_CAMPAIGN + 10 * limits.NOTES_A_CAMPAIGN

    def peek(self) -> str:
        """Returns the next character that is not spacing, and reads a full window after it."""
        while True:
            self.at = _SPACE.match(self.text, self.at).end()  # type: ignore[union-attr]
            if self.is_all_read or len(self.text) - self.at >= WINDOW_CHARACTERS:
                return self.text[self.at : self.at + 1]
            more = self.source.read(WINDOW_CHARACTERS)
            self.is_all_read = not more
            self.lines_passed += self.text.count("\n", 0, self.at)
            self.text = self.text[self.at :] + more
            self.at = 0

    def expect(self, character: str) -> None:
        if self.peek() != character:
            raise self.error()
        self.at += 1

    def items(self, opening: str, closing: str) -> Iterator[None]:
        """Stops at each item of a list or an object, for the caller to read it."""
        self.expect(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self.at += 1
                yield
        self.expect(closing)

    def value(self) -> str:
        self.peek()
        start = self.at
        try:
            _, self.at = _DECODER.raw_decode(self.text, start)
        except json.JSONDecodeError as error:
            self.at = error.pos
            raise self.error() from None
        return self.text[start : self.at]

    def error(self) -> InvalidJson:
        return InvalidJson(self.lines_passed + self.text.count("\n", 0, self.at) + 1)
