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
    by_number = [
        ("unlock", "scenario", _("Unlock a scenario")),
        ("read", "section", _("Read a section")),
    ]
    for name, argument, label in by_number:
        offers.append(
            Offer(
                name,
                label,
                questions=[Question(argument, "text", pgettext("of a passage", "Number"))],
            )
        )
    return offers


def _moves(then: Position, typed: Move | None) -> Iterator[tuple[str, Move]]:
    reader = BookReader(then.scene.scope, books.for_page(then))
    if playing := stored_text(then.state.get(IN_PLAY)):
        for outcome in reader.book.scenario(playing).outcomes:
            parts = {
                "passage": reader.name("scenario", playing),
                "outcome": escape_bold(outcome.label),
            }
            yield (
                _("End %(passage)s: %(outcome)s") % parts,
                Move("finish", {"outcome": [outcome.label]}),
            )
    for each in [] if playing else scenario_statuses(reader, only_unlocked=True):
        number = each.scenario.number
        label = _("Start %(passage)s") % {"passage": reader.name("scenario", number)}
        yield label, Move("play", {"scenario": [number]})
    for number in typed.answers.get("section", [])[:1] if typed else []:
        for outcome in (
            books.with_lines(then.campaign, [("section", number)]).section(number).outcomes
        ):
            parts = {
                "passage": reader.name("section", number),
                "outcome": escape_bold(outcome.label),
            }
            label = _("Read %(passage)s: %(outcome)s") if outcome.label else _("Read %(passage)s")
            yield label % parts, Move("read", {"section": [number], "outcome": [outcome.label]})
