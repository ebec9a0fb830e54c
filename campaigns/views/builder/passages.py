"""What the pages that play a passage and the page that edits one both show of it."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from campaigns.display.builder.lists import line_list
from campaigns.forms.builder.draft import id_of, tests_in
from campaigns.forms.builder.sentence import StoredPart
from campaigns.saves.position import Position
from campaigns.views.builder.workbench import Workbench
from scripts_engine import tidy
from scripts_engine.book import MAX_NUMBER_LENGTH, BookReader, Condition


class OutcomeButton(NamedTuple):
    id: str
    label: str
    is_chosen: bool
    barred: str  # why its needs do not hold


def why_no_book(position: Position) -> str:
    if position.pack.book:
        return ""
    return _("This game has its own rules, so it has no book for you to enter.")


def why_no_passage(position: Position, number: str) -> str:
    """Returns why a page cannot be about this number, if it cannot."""
    if why := why_no_book(position):
        return why
    if not 0 < len(tidy(number)) <= MAX_NUMBER_LENGTH:
        return _("A number has 1 to %(limit)s characters.") % {"limit": MAX_NUMBER_LENGTH}
    return ""


def choose_the_only_outcome(bench: Workbench) -> None:
    """Chooses the draft's outcome, if it has only one and that has no label."""
    outcomes = bench.draft.outcomes
    if len(outcomes) == 1 and not outcomes[0].get("label"):
        bench.draft.outcome_id = id_of(outcomes[0])


def passage_context(bench: Workbench) -> dict[str, Any]:
    assert bench.address
    draft, reader = bench.draft, bench.reader
    buttons = [
        OutcomeButton(id_of(each), each["label"], each is draft.outcome, _barred(reader, each))
        for each in draft.outcomes
        if each.get("label")
    ]
    context: dict[str, Any] = {
        "kind": bench.address[0],
        "name": reader.name(*bench.address),
        "passage": draft.entered,
        "outcomes": buttons,
        "outcome": draft.outcome,
        "has_outcome": draft.outcome is not None,
    }
    if draft.outcome is not None:
        context["is_unknown"] = "do" not in draft.outcome
        place, lines = f"{draft.outcome_place}.do", draft.outcome.get("do", [])
        context["lines"] = line_list(reader, place, lines, known=draft.known_lines or [])
    return context


def _barred(reader: BookReader, outcome: StoredPart) -> str:
    if not tests_in(outcome.get("needs")):
        return ""
    needs = Condition.model_validate(outcome["needs"])
    return "" if needs.holds(reader) else needs.because(reader)
