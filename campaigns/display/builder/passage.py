"""What the pages that play a passage and the page that edits one both show of its draft."""

from typing import NamedTuple

from campaigns.display.builder.lists import line_list
from campaigns.forms.builder.draft import Draft, id_of, tests_in
from campaigns.forms.builder.sentence import StoredPart
from scripts_engine.book import BookReader, Condition
from scripts_engine.facts import PassageKind


class OutcomeButton(NamedTuple):
    id: str
    label: str
    is_chosen: bool
    barred: str  # why its needs do not hold


def passage_context(
    draft: Draft, reader: BookReader, kind: PassageKind, number: str
) -> dict[str, object]:
    """Returns the template context of a passage's outcomes, and of the chosen one's lines."""
    chosen = draft.outcome
    buttons = [
        OutcomeButton(id_of(each), each["label"], each is chosen, _why_barred(reader, each))
        for each in draft.outcomes
        if each.get("label")
    ]
    context: dict[str, object] = {
        "kind": kind,
        "name": reader.name(kind, number),
        "passage": draft.entered,
        "outcomes": buttons,
        "outcome": chosen,
        "has_outcome": chosen is not None,
    }
    if chosen is not None:
        place, lines = f"{draft.outcome_place}.do", chosen.get("do", [])
        context["is_unknown"] = "do" not in chosen
        context["lines"] = line_list(reader, place, lines, known=draft.known_lines or [])
    return context


def _why_barred(reader: BookReader, outcome: StoredPart) -> str:
    if not tests_in(outcome.get("needs")):
        return ""
    needs = Condition.model_validate(outcome["needs"])
    return "" if needs.holds(reader) else needs.because(reader)
