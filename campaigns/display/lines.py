"""The lines that an undo, a rewind or a repair set aside: all of them, and each to read through."""

from collections import Counter
from dataclasses import dataclass

from django.core.paginator import Page, Paginator

from campaigns.display import chronicle
from campaigns.models import Campaign, Entry
from campaigns.saves import routes
from campaigns.saves.position import Position


@dataclass(frozen=True)
class LineAside:
    ordinal: int  # among those set aside, oldest first
    last: Entry
    length: int  # its moves that are not on the present line
    repair: str  # the repair that set it aside, in words


@dataclass(frozen=True)
class LinesAside:
    page: "Page[int]"
    lines: list[LineAside]


@dataclass(frozen=True)
class Stretch:
    page: "Page[int]"
    fork: Entry | None  # the last entry that it shares with the present line
    evenings: list[chronicle.Evening]


def set_aside(campaign: Campaign, page_number: str | None) -> LinesAside:
    """A page of the lines, latest first."""
    aside = campaign.entries.filter(live=False).order_by("number")
    lengths: dict[int, int] = {}
    followed = set()
    for number, parent in aside.values_list("number", "parent"):
        lengths[number] = lengths.get(parent or 0, 0) + 1
        followed.add(parent)
    ends = [number for number in reversed(lengths) if number not in followed]
    page = Paginator(ends, chronicle.PAGE).get_page(page_number)
    repairs = dict(campaign.repairs.values_list("head", "summary"))
    lines = []
    for index, last in enumerate(_entries(campaign, page)[::-1], page.start_index() - 1):
        repair = repairs.get(last.number, "")
        lines.append(LineAside(len(ends) - index, last, lengths[last.number], repair))
    return LinesAside(page, lines)


def leading_to(position: Position, entry: Entry, page_number: str | None) -> Stretch:
    """A page of the moves from where an entry's line parts from the present one."""
    campaign = position.campaign
    numbers, fork = routes.branch(campaign, entry.number)
    page = Paginator(numbers, chronicle.PAGE).get_page(page_number)
    story = chronicle.story(position, _entries(campaign, page), with_strays=False)
    return Stretch(page, campaign.entries.filter(number=fork).first(), story.evenings)


def _entries(campaign: Campaign, page: "Page[int]") -> list[Entry]:
    return list(campaign.entries.filter(number__in=list(page)).order_by("number"))


def passages_read(entries: list[Entry]) -> Counter[str]:
    """By their numbers only, since the group has not read those of a repair's new line."""
    labels: Counter[str] = Counter()
    for entry in entries:
        labels.update(reading["label"] for reading in entry.readings if reading["passage"])
    return labels
