"""Finds the way through a journal's tree. It only reads, and so takes no lock."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.models import Campaign, Entry
from campaigns.saves.position import Position, Save

BATCH_SIZE = 500  # entries in one query; few enough for any database's limit on parameters
_COLUMNS = (
    "campaign",
    "number",
    "uid",
    "parent",
    "live",
    "repaired",
    "made_at",
    "summary",
    "changes",
    "todo",
    "chores",
)


@dataclass(frozen=True)
class Route:
    """The way from the head to another entry: back up the tree, and then down."""

    target: int
    back: list[Entry]
    forward: list[Entry]

    def follow(self, save: Save) -> Save:
        save = save.copy()
        for entry in self.back:
            save.revert(entry)
        for entry in self.forward:
            save.apply(entry)
        return save


def to(campaign: Campaign, number: int) -> Route | None:
    """Returns the route from the head to an entry.

    It is None if the head has moved since `campaign` was read.
    """
    numbers, fork = branch(campaign, number)
    back = list(campaign.live_branch.filter(number__gt=fork).only(*_COLUMNS).reverse())
    forward: list[Entry] = []
    for some in in_batches(numbers):
        forward += campaign.entries.filter(number__in=some).only(*_COLUMNS).order_by("number")
    return None if has_moved(campaign) else Route(number, back, forward)


def from_the_present(campaign: Campaign, number: int) -> tuple[Position, Route]:
    """Returns the facts and a route at one revision, whatever other devices are doing."""
    while True:
        now = Position.load(campaign)
        if route := to(campaign, number):
            return now, route


def has_moved(campaign: Campaign) -> bool:
    """Returns whether the head has moved since `campaign` was read.

    It raises if the campaign has been deleted, or callers would retry for ever.
    """
    revision = Campaign.objects.values_list("revision", flat=True).get(pk=campaign.pk)
    return revision != campaign.revision


def branch(campaign: Campaign, number: int) -> tuple[list[int], int]:
    """Returns the set-aside entries that lead to this one, and where they fork (or 0)."""
    numbers = []
    links: dict[int, tuple[int | None, bool]] = {}
    while number:
        if number not in links:
            nearby = campaign.entries.filter(number__range=(number - BATCH_SIZE, number))
            rows = nearby.values_list("number", "parent", "live")
            links = {each: (parent, is_live) for each, parent, is_live in rows}
        parent, is_live = links[number]
        if is_live:
            break
        numbers.append(number)
        number = parent or 0
    return numbers[::-1], number


def in_batches(numbers: list[int]) -> Iterator[list[int]]:
    for start in range(0, len(numbers), BATCH_SIZE):
        yield numbers[start : start + BATCH_SIZE]


def left_to_enter(campaign: Campaign, route: Route) -> list[str]:
    """Returns the moves to enter again, less those of each repair that a rewind goes behind."""
    if route.forward:  # they all belong to the branch that is being left
        return []
    if not (lines := campaign.to_enter):
        return lines
    kept = campaign.live_branch.filter(number__lte=route.target)
    for repair in campaign.repairs_in_force().reverse():
        if repair.left and not kept.filter(uid=repair.first_uid).exists():
            lines = _without(lines, repair.left)
    return lines


def _without(lines: list[str], run: list[str]) -> list[str]:
    for start, line in enumerate(lines):
        if line == run[0] and lines[start : start + len(run)] == run:
            return lines[:start] + lines[start + len(run) :]
    return lines
