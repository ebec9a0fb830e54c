"""The book's moves as the forms of a repair, at the point in the past that it starts from."""

from collections.abc import Iterator
from contextlib import suppress

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.display.book.now import has_begun
from campaigns.saves import books
from campaigns.saves.position import Position
from scripts_engine import Move, Refused, stored_text
from scripts_engine.arguments import Question
from scripts_engine.book import BookReader, scenario_statuses
from scripts_engine.expressions import escape_bold
from scripts_engine.facts import IN_PLAY
from scripts_engine.play import preview_move
from scripts_engine.scene import Offer


def book_offers(then: Position, typed: Move | None) -> list[Offer]:
    """Returns the book's moves that a repair can put in an entry's place.

    `typed` is the move that is being replaced. If it read a section, each answer is offered.
    """
    if not has_begun(then) or then.scene.stop.ending:
        return []
    offers = []
    for label, move in _moves(then, typed):
        with suppress(Refused):  # an answer whose needs did not hold
            asked = preview_move(then.pack, then.state, move, books.for_move(then, move)).questions
            settled = [(name, answer) for name, [answer] in move.answers.items()]
            offers.append(Offer(move.name, label, settled=settled, questions=asked))
    offers.append(_by_number("unlock", "scenario", _("Unlock a scenario")))
    offers.append(_by_number("read", "section", _("Read a section")))
    return offers


def _by_number(move: str, argument: str, label: str) -> Offer:
    number = Question(argument, "text", pgettext("of a passage", "Number"))
    return Offer(move, label, questions=[number])


def _moves(then: Position, typed: Move | None) -> Iterator[tuple[str, Move]]:
    """Yields each move that needs no number typed, with its label."""
    reader = BookReader(then.scene.scope, books.for_page(then))
    if playing := stored_text(then.state.get(IN_PLAY)):
        yield from _endings(reader, playing)
    else:
        yield from _starts(reader)
    if typed and (sections := typed.answers.get("section")):
        yield from _readings(then, reader, sections[0])


def _endings(reader: BookReader, number: str) -> Iterator[tuple[str, Move]]:
    name = reader.name("scenario", number)
    for outcome in reader.book.scenario(number).outcomes:
        parts = {"passage": name, "outcome": escape_bold(outcome.label)}
        label = _("End %(passage)s: %(outcome)s") % parts
        yield label, Move("finish", {"outcome": [outcome.label]})


def _starts(reader: BookReader) -> Iterator[tuple[str, Move]]:
    for each in scenario_statuses(reader, only_unlocked=True):
        number = each.scenario.number
        label = _("Start %(passage)s") % {"passage": reader.name("scenario", number)}
        yield label, Move("play", {"scenario": [number]})


def _readings(then: Position, reader: BookReader, number: str) -> Iterator[tuple[str, Move]]:
    name = reader.name("section", number)
    section = books.with_lines(then.campaign, [("section", number)]).section(number)
    for outcome in section.outcomes:
        parts = {"passage": name, "outcome": escape_bold(outcome.label)}
        label = _("Read %(passage)s: %(outcome)s") if outcome.label else _("Read %(passage)s")
        yield label % parts, Move("read", {"section": [number], "outcome": [outcome.label]})
