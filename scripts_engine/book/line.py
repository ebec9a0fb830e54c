"""What every line of a book can do."""

from collections.abc import Iterator
from typing import ClassVar

from scripts_engine.book.reader import BookReader, BrokenLine, Mention
from scripts_engine.book.run import BookRun
from scripts_engine.effects import BaseEffect, Run
from scripts_engine.expressions import Locals
from scripts_engine.language import _


class BookLine(BaseEffect):
    """An effect that a group entered. It holds only data, so nothing typed can be an expression."""

    icon: ClassVar[str]

    def attempt(self, run: Run, local: Locals) -> None:
        assert isinstance(run, BookRun)
        if problem := self.problem(run.reader):
            run.say(_("A broken line was left out."), problem)
        else:
            self.apply(run)

    def problem(self, reader: BookReader) -> str:
        """Returns why it is broken, if it is."""
        try:
            self.sentence(reader)
        except BrokenLine as broken:
            return str(broken)
        return ""

    def sentence(self, reader: BookReader) -> str:
        """Returns the line as a player reads it. Raises `BrokenLine`."""
        raise NotImplementedError

    def apply(self, run: BookRun) -> None:
        """Makes its change, and says what that was."""
        raise NotImplementedError

    def mentions(self) -> Iterator[Mention]:
        yield from ()
