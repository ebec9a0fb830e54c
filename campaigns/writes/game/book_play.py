"""Keeps what a group has entered of a passage and plays it, as one change."""

from dataclasses import replace

from campaigns.models import Campaign
from campaigns.writes.game import book, book_moves, journal, play
from scripts_engine import Move
from scripts_engine.book import BookPassage


def keep_and_play(
    campaign: Campaign,
    revision: int,
    passage: BookPassage | None,
    move: Move,
    *,
    seen: int,
    author: str,
    is_gm: bool,
    tap: str,
) -> None:
    """Stores a passage in the book and makes a move, in one transaction.

    If the move is refused or stale, the book stays as it was. `seen` is the book's revision.
    """
    with journal.locked(campaign, revision, tap=tap, allow_newer_marks=True) as campaign:
        if passage:
            if move.name == "finish":
                book.check_after_scenario_unchanged(campaign, seen)
            seen = book.save_passage(campaign, passage, seen=seen, author=author, is_gm=is_gm)
        answers = {**move.answers, book_moves.BOOK_REVISION: [str(seen)]}
        play.make_move(campaign, revision, replace(move, answers=answers), author)
