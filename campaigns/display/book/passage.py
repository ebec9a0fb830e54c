"""What one scenario or section says, as sentences. An outcome that was not had stays unsaid."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from campaigns.display.book.rows import is_in_play
from scripts_engine import name_key
from scripts_engine.book import (
    BookLine,
    BookOutcome,
    BookPassage,
    BookReader,
    BookScenario,
    BookSection,
    Condition,
    If,
    Mention,
    capitalised,
    mentions_in,
    parts_of,
)
from scripts_engine.expressions import escape_bold
from scripts_engine.facts import RECORDS


@dataclass(frozen=True)
class ShownLine:
    text: str
    icon: str = ""
    is_inner: bool = False  # inside an If
    is_broken: bool = False
    is_hidden: bool = False  # it stands for the lines inside an If
    holds: bool | None = None  # for a test: is it true now?
    mentions: tuple[Mention, ...] = ()  # an If has those of the lines inside it too


@dataclass(frozen=True)
class PassagePart:
    heading: str
    sentences: list[ShownLine]
    remark: str = ""


@dataclass(frozen=True)
class ShownPassage:
    note: str
    parts: list[PassagePart]
    hides_some: bool

    @property
    def lines(self) -> list[ShownLine]:
        return [line for part in self.parts for line in part.sentences]

    @property
    def has_a_broken_line(self) -> bool:
        return any(line.is_broken for line in self.lines)


def shown(reader: BookReader, passage: BookPassage, *, with_unread: bool) -> ShownPassage:
    """Returns a passage in sentences, without the parts that the group has yet to reach."""
    record = RECORDS[passage.kind].of(reader.scope, passage.number)
    had = {name_key(outcome) for outcome in record.outcomes}
    is_begun = with_unread or bool(had)
    parts, hides_some = [], False
    if isinstance(passage, BookScenario):
        is_begun |= is_in_play(reader.scope.state, passage.number)
        if passage.needs:
            parts.append(condition(reader, _("What it needs"), passage.needs))
        if passage.start and is_begun:
            parts.append(PassagePart(_("When it starts"), list(sentences(reader, passage.start))))
        hides_some = bool(passage.start) and not is_begun
    elif isinstance(passage, BookSection) and passage.due and is_begun:
        parts.append(condition(reader, _("When to read it"), passage.due))
    for outcome in passage.outcomes:
        if with_unread or name_key(outcome.id) in had:
            if outcome.needs:
                heading = _("What “%(answer)s” needs") % {"answer": escape_bold(outcome.label)}
                parts.append(condition(reader, heading, outcome.needs))
            parts.append(_outcome(reader, outcome))
        else:
            hides_some |= outcome.lines is not None
    hides_some |= any(each.is_hidden for part in parts for each in part.sentences)
    has_note = is_begun or isinstance(passage, BookScenario)
    return ShownPassage(passage.note if has_note else "", parts, hides_some)


def sentences(
    reader: BookReader, lines: Iterable[BookLine], *, is_inner: bool = False
) -> Iterator[ShownLine]:
    """Yields a sentence for each of a book's lines.

    A save does not hold which way an If went, so only an editor's reader gets its lines.
    """
    for line in lines:
        if isinstance(line, If) and not (reader.shows_unmet or line.problem(reader)):
            yield from _without_its_lines(reader, line)
            continue
        if problem := line.problem(reader):
            said = _broken(problem, is_inner=is_inner)
        else:
            said = ShownLine(line.sentence(reader), line.icon, is_inner)
        yield replace(said, mentions=tuple(mentions_in(parts_of([line]))))
        if isinstance(line, If) and reader.shows_unmet:
            yield from sentences(reader, line.then, is_inner=True)
            if line.otherwise:
                inside = tuple(mentions_in(line.otherwise))
                yield ShownLine(_("Otherwise:"), line.icon, mentions=inside)
                yield from sentences(reader, line.otherwise, is_inner=True)


def _without_its_lines(reader: BookReader, line: If) -> Iterator[ShownLine]:
    tested = tuple(mentions_in(line.condition.tests))
    yield ShownLine(line.sentence(reader), line.icon, mentions=tested)
    hidden = _("These lines are hidden. History shows the ones that you have played.")
    yield ShownLine(hidden, is_inner=True, is_hidden=True, mentions=tested)
    for inner in line.then + line.otherwise:
        if problem := inner.problem(reader):
            yield _broken(problem, is_inner=True)


def _outcome(reader: BookReader, outcome: BookOutcome) -> PassagePart:
    heading = escape_bold(outcome.label) or _("What it does")
    if outcome.lines is None:
        return PassagePart(heading, [], _("Loremark does not know yet what this does."))
    remark = "" if outcome.lines else _("Nothing happens.")
    return PassagePart(heading, list(sentences(reader, outcome.lines)), remark)


def condition(reader: BookReader, heading: str, wanted: Condition) -> PassagePart:
    """Returns a condition as sentences, each with whether its test holds now."""
    tests = []
    for test in wanted.tests:
        if problem := test.problem(reader):
            said = _broken(problem)
        else:
            said = ShownLine(capitalised(test.wanted(reader)) + ".", holds=test.holds(reader))
        tests.append(replace(said, mentions=tuple(test.mentions())))
    remark = _("All of these have to be true.") if wanted.all_of else _("One of these is enough.")
    return PassagePart(heading, tests, remark if len(tests) > 1 else "")


def _broken(problem: str, *, is_inner: bool = False) -> ShownLine:
    text = _("**This line is broken.** %(problem)s") % {"problem": problem}
    return ShownLine(text, "warning", is_inner, is_broken=True)
