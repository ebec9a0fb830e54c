"""What commands print: text that cannot control a terminal, and commands to paste into one."""

import io
import os
import re
import shlex
import subprocess
import sys
from typing import TextIO

from django.conf import settings

CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # all but a tab and a newline


class PlainText(io.TextIOWrapper):
    """A stream that spells out control characters, in the way that JSON and YAML read back."""

    def write(self, text: str) -> int:
        super().write(CONTROL_CHARACTER.sub(lambda found: f"\\u{ord(found[0]):04x}", text))
        return len(text)


def print_only_text() -> None:
    """Keeps control characters in a pack, an export or a name from reaching the terminal."""
    os.environ.update(DJANGO_COLORS="nocolor", PYTHON_COLORS="0")  # colours would be spelt out too
    sys.stdout = sys.__stdout__ = _as_plain_text(sys.stdout)  # type: ignore[misc, assignment]
    sys.stderr = sys.__stderr__ = _as_plain_text(sys.stderr)  # type: ignore[misc, assignment]


def _as_plain_text(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    encoding, is_by_line = stream.encoding, stream.line_buffering or stream.write_through
    # A console may lack a name's letters.
    return PlainText(stream.detach(), encoding, "backslashreplace", line_buffering=is_by_line)


def command_line(command: str, *arguments: object) -> str:
    """Returns a `loremark` command that works on this data folder, in whichever shell it is run."""
    words = ["loremark", command, "--data-dir", str(settings.DATA_DIR), *map(str, arguments)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
