"""Exports of the campaigns that are slow to play through a server. Each is made once a run."""

from functools import cache
from tempfile import TemporaryDirectory

from benchmarks.devices import WrongAnswer
from tests.server import command


@cache
def long_journal(moves: int) -> bytes:
    return _export_of(f"long_journal({moves})")


@cache
def settlement() -> bytes:
    return _export_of("settlement()")


def _export_of(call: str) -> bytes:
    with TemporaryDirectory(prefix="loremark-benchmark-") as folder:
        code = f"from benchmarks import workshop; workshop.{call}"
        for words in (["migrate"], ["shell", "--command", code], ["export", "1"]):
            done = command(folder, *words, timeout=600)
            if done.returncode:
                raise WrongAnswer(done.stderr)
    content: bytes = done.stdout.encode()
    return content
