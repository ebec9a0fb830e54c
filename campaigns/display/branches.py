"""The branches of the journal that an undo, a rewind or a repair has set aside."""

from collections import Counter
from dataclasses import dataclass

from django.core.paginator import Page, Paginator

from campaigns.display import history
from campaigns.models import Campaign, Entry, EntryQuerySet
from campaigns.saves import routes
from campaigns.saves.position import Position

PAGE_SIZE = 50


@dataclass(frozen=True)
class Branch:
    ordinal: int  # among those set aside, oldest first
    last: Entry
    length: int  # its steps that are not on the live branch
    repair: str  # the repair that set it aside, in words


@dataclass(frozen=True)
class BranchList:
    page: "Page[int]"
    branches: list[Branch]


@dataclass(frozen=True)
class BranchSteps:
    page: "Page[int]"
    fork: Entry | None  # the last entry that it shares with the live branch
    evenings: list[history.Evening]


def set_aside(campaign: Campaign, page_number: str | None) -> BranchList:
    """Returns a page of the branches, latest first."""
    aside = campaign.entries.filter(live=False).order_by("number")
    lengths: dict[int, int] = {}
    followed = set()
    for number, parent in aside.values_list("number", "parent"):
        lengths[number] = lengths.get(parent or 0, 0) + 1
        followed.add(parent)
    ends = [number for number in reversed(lengths) if number not in followed]
    page = Paginator(ends, PAGE_SIZE).get_page(page_number)
    repairs = dict(campaign.repairs.values_list("head", "summary"))
    branches = []
    for index, last in enumerate(_entries(campaign, page).reverse(), page.start_index() - 1):
        repair = repairs.get(last.number, "")
        branches.append(Branch(len(ends) - index, last, lengths[last.number], repair))
    return BranchList(page, branches)


def leading_to(position: Position, entry: Entry, page_number: str | None) -> BranchSteps:
    """Returns a page of the steps that lead from the live branch to an entry on a branch."""
    campaign = position.campaign
    numbers, fork = routes.branch(campaign, entry.number)
    page = Paginator(numbers, PAGE_SIZE).get_page(page_number)
    story = history.story(position, _entries(campaign, page), every_tap=True, with_strays=False)
    return BranchSteps(page, campaign.entries.filter(number=fork).first(), story.evenings)


def _entries(campaign: Campaign, page: "Page[int]") -> EntryQuerySet:
    return campaign.entries.filter(number__in=list(page)).order_by("number")


def passages_read(entries: list[Entry]) -> Counter[str]:
    """Counts the entries' passages by label alone, since a repair's new ones are still unread."""
    labels: Counter[str] = Counter()
    for entry in entries:
        labels.update(reading["label"] for reading in entry.readings if reading["passage"])
    return labels
