"""The counters by which a group's own game can keep its dates."""

from campaigns.saves import books
from campaigns.saves.position import Position
from scripts_engine.facts import definitions


def date_counters(position: Position) -> dict[str, str]:
    """Returns the label of each shared counter that lasts the whole campaign, by its id."""
    return {
        name.removeprefix("_"): field.label
        for name, field in definitions(position.state).items()
        if field.kind == "counter" and not field.per_seat and field.lasts == "campaign"
    }


def likeliest_counter(position: Position) -> str:
    """Returns the id of the last date counter that is named after every scenario, or ""."""
    counters = date_counters(position)
    mentions = books.with_lines(position.campaign).mentions()
    named = [each.name for each in mentions if each.name in counters]
    return named[-1] if named else ""
