"""Cuts the live branch into pages of History, whose cost does not grow with the journal."""

from dataclasses import dataclass

from campaigns.display.history import MAY_BE_STORY
from campaigns.models import Campaign, EntryQuerySet

STEPS_A_PAGE = 50
ENTRIES_A_PAGE = 600  # with the taps that the page hides


@dataclass(frozen=True)
class HistoryPage:
    """The entries from number `first` to number `last`."""

    campaign: Campaign
    first: int
    last: int

    @property
    def entries(self) -> EntryQuerySet:
        return self.campaign.live_branch.filter(number__range=(self.first, self.last))

    @property
    def has_earlier(self) -> bool:
        return self.first > 1

    @property
    def has_later(self) -> bool:
        return self.last < self.campaign.head


def ending_at(campaign: Campaign, last: int, *, every_tap: bool) -> HistoryPage:
    """Returns the page that ends with an entry, or with the head if that comes first."""
    last = min(last, campaign.head)
    branch = campaign.live_branch.filter(number__lte=last).reverse()
    outside = _first_left_out(branch, every_tap=every_tap)
    return HistoryPage(campaign, outside + 1 if outside else 1, last)


def starting_at(campaign: Campaign, first: int, *, every_tap: bool) -> HistoryPage:
    """Returns the page that starts with an entry, or with the head if that comes first."""
    first = min(first, campaign.head)
    outside = _first_left_out(campaign.live_branch.filter(number__gte=first), every_tap=every_tap)
    return HistoryPage(campaign, first, outside - 1 if outside else campaign.head)


def showing(campaign: Campaign, number: int, *, every_tap: bool) -> HistoryPage:
    """Returns the latest page if it has an entry, or else the page that ends with that entry."""
    latest = ending_at(campaign, campaign.head, every_tap=every_tap)
    if number >= latest.first:
        return latest
    return ending_at(campaign, number, every_tap=every_tap)


def numbered(campaign: Campaign, page: int, *, every_tap: bool) -> HistoryPage:
    """Returns the page for a link from version 2, which counted pages of entries from the start."""
    numbers = campaign.live_branch.values_list("number", flat=True)
    first = numbers[(page - 1) * STEPS_A_PAGE :].first()
    return starting_at(campaign, first or campaign.head, every_tap=every_tap)


def _first_left_out(branch: EntryQuerySet, *, every_tap: bool) -> int | None:
    """Returns the number of the first entry, in the order given, that a page has no room for."""
    numbers = branch.values_list("number", flat=True)
    if every_tap:
        return numbers[STEPS_A_PAGE:].first()
    beyond_its_span = numbers[ENTRIES_A_PAGE:].first()
    steps = numbers.filter(MAY_BE_STORY, number__in=numbers[:ENTRIES_A_PAGE])
    return steps[STEPS_A_PAGE:].first() or beyond_its_span
