"""The lines that steer the story: unlock, close, read, remind, draw and end."""

from collections.abc import Iterator
from typing import ClassVar, Self

from pydantic import Field, model_validator

from scripts_engine.book.line import BookLine
from scripts_engine.book.reader import BookReader, BrokenLine, Mention
from scripts_engine.book.run import BookRun
from scripts_engine.book.typed import FieldId, Number, Sentence
from scripts_engine.errors import Refused
from scripts_engine.expressions import escape_bold
from scripts_engine.facts import (
    MAX_DATES,
    NO_END,
    Date,
    OwnDeck,
    ScenarioRecord,
    SectionRecord,
    Track,
)
from scripts_engine.language import _, ngettext
from scripts_engine.spelling import numeral


class Unlock(BookLine):
    icon: ClassVar[str] = "unlock"

    unlock: Number

    def sentence(self, reader: BookReader) -> str:
        return _("Unlock **%(scenario)s**.") % {"scenario": reader.name("scenario", self.unlock)}

    def apply(self, run: BookRun) -> None:
        record = ScenarioRecord.of(run, run.reader.book.spelled("scenario", self.unlock))
        if record.state == "locked":
            run.write_all(record.changed(state="unlocked", met=True, move=run.cause))
            run.say(self.sentence(run.reader))

    def mentions(self) -> Iterator[Mention]:
        yield Mention("scenario", self.unlock)


class Close(BookLine):
    icon: ClassVar[str] = "barred"

    close: Number

    def sentence(self, reader: BookReader) -> str:
        name = reader.name_if_met("scenario", self.close)
        return _("Close **%(scenario)s**.") % {"scenario": name}

    def apply(self, run: BookRun) -> None:
        record = ScenarioRecord.of(run, run.reader.book.spelled("scenario", self.close))
        if record.state in ("locked", "unlocked"):
            run.write_all(record.changed(state="closed", move=run.cause))
            run.say(self.sentence(run.reader))

    def mentions(self) -> Iterator[Mention]:
        yield Mention("scenario", self.close)


class MakeDue(BookLine):
    """Makes a section due: now, or once a counter such as Week has gone so many further."""

    icon: ClassVar[str] = "book"

    read: Number
    wait: int | None = Field(None, alias="in", ge=0, le=NO_END)
    counter: FieldId | None = Field(None, alias="of")

    @model_validator(mode="after")
    def _waits_for_a_counter(self) -> Self:
        if (self.wait is None) != (self.counter is None):
            raise ValueError(_("To read a section later, a line needs both in and of."))
        return self

    def sentence(self, reader: BookReader) -> str:
        parts = {"section": reader.name("section", self.read)}
        if not self.counter:
            return _("Read **%(section)s** now.") % parts
        if reader.field(self.counter, Track).per:
            raise BrokenLine(_("A date needs a counter that the whole party shares."))
        parts |= {"counter": reader.label(self.counter), "number": numeral(self.wait or 0)}
        return _("Read **%(section)s** when **%(counter)s** has gone up by %(number)s.") % parts

    def apply(self, run: BookRun) -> None:
        date, text = Date(source=run.source, move=run.cause), ""
        if self.counter:
            start = run.reader.number(self.counter)
            at = min(NO_END, start + (self.wait or 0))
            date = Date(counter=self.counter, at=at, source=run.source, move=run.cause)
            parts = {"counter": run.reader.label(self.counter), "number": numeral(at)}
            text = _(
                "That is when %(counter)s reaches %(number)s. "
                "The count starts from %(start)s, before any later line changes %(counter)s."
            ) % (parts | {"start": numeral(start)})
        record = SectionRecord.of(run, run.reader.book.spelled("section", self.read))
        if not any(map(date.is_like, record.dates)):
            if len(record.dates) >= MAX_DATES:
                problem = ngettext(
                    "A section can be on the calendar %(limit)s time at most.",
                    "A section can be on the calendar %(limit)s times at most.",
                    MAX_DATES,
                )
                raise Refused(problem % {"limit": MAX_DATES})
            run.write_all(record.changed(dates=[*record.dates, date]))
        run.say(self.sentence(run.reader), text)

    def mentions(self) -> Iterator[Mention]:
        yield Mention("section", self.read)
        if self.counter:
            yield Mention("field", self.counter)


class Remind(BookLine):
    icon: ClassVar[str] = "hand"

    remind: Sentence

    def sentence(self, reader: BookReader) -> str:
        return _("Remind us: “%(words)s”") % {"words": escape_bold(self.remind)}

    def apply(self, run: BookRun) -> None:
        run.todo.append(escape_bold(self.remind))


class AskForDraw(BookLine):
    icon: ClassVar[str] = "cards"

    draw: FieldId

    def sentence(self, reader: BookReader) -> str:
        deck = reader.field(self.draw, OwnDeck)
        return _("Draw from **%(deck)s**.") % {"deck": escape_bold(deck.label)}

    def apply(self, run: BookRun) -> None:
        task = self.sentence(run.reader)
        run.todo.append(task)
        # With the move's id, so that it does not take the place of a draw that is still owed.
        run.chores[task] = f"draw/{run.move_id}/{self.draw}"

    def mentions(self) -> Iterator[Mention]:
        yield Mention("field", self.draw)


def deck_asked_for(chore: str) -> str:
    """Returns the id of the deck that a line of the to-do list asks for a draw from, if it does."""
    return chore.split("/", 2)[-1] if chore.startswith("draw/") else ""


class End(BookLine):
    """Ends the campaign, once the rest of the move is done."""

    icon: ClassVar[str] = "flag"

    end: Sentence

    def sentence(self, reader: BookReader) -> str:
        return _("The campaign ends: **%(ending)s**.") % {"ending": escape_bold(self.end)}

    def apply(self, run: BookRun) -> None:
        run.ending = self.end
        run.say(self.sentence(run.reader))
