"""Turns YAML text into PyYAML's events, in the same way with or without libyaml."""

import re
from collections.abc import Callable, Iterator

import yaml
from yaml.scanner import ScannerError

YamlParser = Callable[[str], Iterator[yaml.Event]]


class PythonLoader(yaml.SafeLoader):
    """Reads as libyaml does, for a PyYAML that lacks it, such as a browser's.

    Unaided, PyYAML ends the text in `{label: Which?}` at the `?`, refuses a tab between words, and
    takes a few things that libyaml refuses. A pack would then load on only one kind of device.
    """

    def __init__(self, stream: str) -> None:
        super().__init__(stream)
        self.seen_as: dict[str, str] = {}  # what `peek` shows the scanner in place of a character

    def peek(self, index: int = 0) -> str:
        character = super().peek(index)
        return self.seen_as.get(character, character)

    def scan_to_next_token(self) -> None:
        super().scan_to_next_token()
        # Where a key could start, a tab would be part of the indent.
        while self.peek() == "\t" and (self.flow_level or not self.allow_simple_key):
            self.forward()
            super().scan_to_next_token()

    def scan_plain(self) -> yaml.ScalarToken:
        self.seen_as = {"?": "x", "\t": " "}
        token = super().scan_plain()
        self.seen_as = {}
        if self.flow_level and (":?" in token.value or re.match(r":[,\[\]{}]", self.prefix(2))):
            raise self.error("found unexpected ':'")
        return token

    def scan_plain_spaces(self, indent: int, start_mark: yaml.Mark) -> list[str] | None:
        start = self.pointer
        spaces = super().scan_plain_spaces(indent, start_mark)
        _, *later_lines = self.buffer[start : self.pointer].split("\n")
        if any("\t" in line[:indent] for line in later_lines):
            raise self.error("found a tab character that violates indentation")
        return spaces

    def scan_block_scalar_indicators(self, start_mark: yaml.Mark) -> tuple[bool | None, int | None]:
        self.seen_as = {"\t": " ", "#": " "}
        indicators = super().scan_block_scalar_indicators(start_mark)
        self.seen_as = {}
        while self.peek() in " \t":
            self.forward()
        return indicators

    def scan_block_scalar_indentation(self) -> tuple[list[str], int, yaml.Mark]:
        indentation = super().scan_block_scalar_indentation()
        if self.peek() == "\t":
            raise self.error("found a tab character where an indentation space is expected")
        return indentation

    def error(self, problem: str) -> ScannerError:
        return ScannerError(problem=problem, problem_mark=self.get_mark())


LOADER = getattr(yaml, "CSafeLoader", PythonLoader)


def yaml_events(text: str) -> Iterator[yaml.Event]:
    return yaml.parse(text, LOADER)
