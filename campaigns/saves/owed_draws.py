"""Finds the to-do list's "Draw from" lines that are still owed. Nothing is stored for it."""

from campaigns.models import Campaign, Entry
from campaigns.stored import StoredLine
from scripts_engine.book import deck_asked_for


def without_those_drawn(campaign: Campaign, lines: list[StoredLine]) -> list[StoredLine]:
    """Returns the lines, less one that asks for a deck for each later draw from that deck."""
    asking = [line for line in lines if deck_asked_for(line["chore"])]
    if not asking:
        return lines
    steps = campaign.live_branch.filter(uid__in={_move_of(line) for line in asking})
    numbers = dict(steps.values_list("uid", "number"))
    first = min(numbers.values(), default=0)
    draws = campaign.live_branch.filter(kind=Entry.Kind.MOVE, move="draw", number__gt=first)
    left = list(lines)
    for number, answers in draws.values_list("number", "answers"):
        for line in asking:
            is_earlier = numbers.get(_move_of(line), 0) < number
            is_its_deck = [deck_asked_for(line["chore"])] == answers.get("deck")
            if is_earlier and is_its_deck and line in left:
                left.remove(line)
                break
    return left


def _move_of(line: StoredLine) -> str:
    return line["id"].partition(".")[0]
