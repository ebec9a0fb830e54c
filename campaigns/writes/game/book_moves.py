"""Refuses one of the book's moves as stale if it would no longer do what its page showed."""

from contextlib import suppress
from random import Random

from django.utils.translation import gettext as _

from campaigns.saves import books
from campaigns.saves.position import Position, Save
from campaigns.writes.game import book, journal, replays
from scripts_engine import Move, Refused, slug
from scripts_engine.arguments import single_answer, whole_number
from scripts_engine.book import Book
from scripts_engine.facts import NO_END
from scripts_engine.play import preview_move

PATH = "path"  # which way the preview's Ifs went
BOOK_REVISION = "book-revision"  # the one that the preview was made from


def as_previewed(position: Position, revision: int, move: Move, author: str) -> Move:
    """Returns the move without the fields that describe its preview. The caller holds the lock.

    With no `path`, the preview is taken to be of `revision` and the author's own later marks.
    """
    answers = dict(move.answers)
    path, book_revision = answers.pop(PATH, None), answers.pop(BOOK_REVISION, None)
    move = Move(move.name, answers)
    if book_revision:
        _check_lines(position, move, whole_number(single_answer(book_revision), 0, NO_END))
    if path is not None:
        now, shown = _path(position, move, books.for_move(position, move)), "".join(path)
    else:
        seen = _without_others_marks(position, revision, author)
        if seen is position:
            return move
        excerpt = books.for_move(position, move)
        now = shown = _path(position, move, excerpt)
        with suppress(Refused):  # it could not have been made then, so nothing was shown
            shown = _path(seen, move, excerpt)
    if now != shown:
        problem = _(
            "Something has changed, so one of these lines would now go another way. "
            "Check what will happen, and then try again."
        )
        raise journal.Stale(problem)
    return move


def _path(position: Position, move: Move, excerpt: Book) -> str:
    """Returns which way a move's Ifs would go. A draw runs none, so any card will do."""
    return preview_move(position.pack, position.state, move, excerpt, Random(0)).path


def _check_lines(position: Position, move: Move, seen: int) -> None:
    campaign = position.campaign
    if seen == campaign.book_revision:
        return
    for row in books.rows_at(campaign, books.addressed_by(position, move)):
        book.check_unchanged(row, seen)
    if slug(move.name) == "finish":
        book.check_after_scenario_unchanged(campaign, seen)


def _without_others_marks(position: Position, revision: int, author: str) -> Position:
    """Returns the game as it would stand if only this author had marked it since a revision."""
    campaign = position.campaign
    missed = campaign.revision - revision  # only marks, or the move would be stale already
    marks = campaign.latest(missed) if missed else []
    if all(mark.author == author for mark in marks):
        return position
    save = position.save.copy()
    for mark in reversed(marks):
        save.revert(mark)
    seen = position.at(save)
    for mark in marks:
        if mark.author == author:
            with suppress(Refused):
                seen = seen.at(Save(dict(replays.replay(seen, mark).state)))
    return seen
