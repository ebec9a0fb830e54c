"""Finds the moves that were made with lines which have since been edited."""

from django.db.models import QuerySet

from campaigns.forms.builder.draft import outcome_in
from campaigns.forms.builder.sentence import StoredPart
from campaigns.models import Campaign, Entry
from scripts_engine import name_key
from scripts_engine.book import OUTCOME_ID

WHAT_AN_OUTCOME_DOES = ("do", "stays_open", "skips_after")


def moves_made(campaign: Campaign, *names: str) -> QuerySet[Entry]:
    """Returns the live entries of the moves with these names, oldest first."""
    entries = campaign.live_branch.filter(kind=Entry.Kind.MOVE, move__in=names)
    return entries.only("campaign", "number", "move", "answers")


def played_differently(
    campaign: Campaign, kind: str, number: str, old: StoredPart, new: StoredPart
) -> list[Entry]:
    """Returns the moves of a passage that would do something else with its new version."""
    return [
        entry
        for entry in moves_made(campaign, "play", "finish", "read")
        if name_key(_answer(entry, kind)) == name_key(number) and _would_differ(entry, old, new)
    ]


def _would_differ(entry: Entry, old: StoredPart, new: StoredPart) -> bool:
    if entry.move == "play":
        return old.get("start") != new.get("start")
    outcome_id = _answer(entry, OUTCOME_ID)
    before, after = outcome_in(old, outcome_id) or {}, outcome_in(new, outcome_id)
    return after is not None and _effects(before) != _effects(after)


def _effects(outcome: StoredPart) -> dict[str, object]:
    return {key: outcome[key] for key in WHAT_AN_OUTCOME_DOES if outcome.get(key)}


def _answer(entry: Entry, name: str) -> str:
    return "".join(entry.answers.get(name, []))
