"""Splits a draft that is being played into what the book keeps, and what is for this time only."""

import json
from copy import deepcopy
from typing import NamedTuple

from campaigns.forms.builder.draft import ONCE, Draft, finished, finished_lines, id_of, outcome_in
from campaigns.forms.builder.sentence import StoredPart
from scripts_engine import book
from scripts_engine.book import OUTCOME_ID


class Played(NamedTuple):
    passage: StoredPart  # as the book is to have it
    answers: dict[str, list[str]]  # of the move


def played(draft: Draft, *, is_gm: bool) -> Played:
    """Returns the passage to store and the move's answers, from a draft.

    Only the chosen outcome's lines are kept: any others were entered under the wrong one.
    """
    passage = deepcopy(draft.entered)
    kept = _lines_to_keep(draft, is_gm=is_gm)
    for outcome in passage["outcomes"]:
        before = outcome_in(draft.base, id_of(outcome)) or {}
        lines = kept if id_of(outcome) == draft.outcome_id else before.get("do")
        outcome.pop("do", None)
        if lines is not None:
            outcome["do"] = lines
    answers = {name: [typed] for name, typed in draft.answers.items()}
    if draft.outcome is not None:
        answers[OUTCOME_ID] = [draft.outcome_id]
        answers |= _for_this_time(draft.outcome.get("do", []), kept or [])
    return Played(finished(passage), answers)


def changes_the_book(draft: Draft, *, is_gm: bool) -> bool:
    return draft.known_lines is None or (is_gm and not draft.only_now)


def _lines_to_keep(draft: Draft, *, is_gm: bool) -> list[StoredPart] | None:
    """Returns the lines that the book is to have for the chosen outcome, or `None` for unknown."""
    lines = (draft.outcome or {}).get("do")
    if lines is None or not changes_the_book(draft, is_gm=is_gm):
        return draft.known_lines
    kept = [line for line in lines if ONCE not in line]
    are_all_for_once = bool(lines) and not kept
    return None if are_all_for_once and draft.known_lines is None else kept


def _for_this_time(shown: list[StoredPart], kept: list[StoredPart]) -> dict[str, list[str]]:
    """Returns the move's answers that carry the lines which the book does not keep.

    If those only follow the book's lines, the move leaves the rest to the book, where a repair can
    mend them.
    """
    shown, kept = finished_lines(shown), finished_lines(kept)
    if shown[: len(kept)] != kept:
        return {book.ONCE: [json.dumps(shown)], book.INSTEAD: ["yes"]}
    return {book.ONCE: [json.dumps(shown[len(kept) :])]} if shown != kept else {}
