"""What Search may find in a group's own book, and where the book uses a field."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.display.book import now, passage, reached
from campaigns.display.book.rows import passage_url
from campaigns.saves import books
from campaigns.saves.position import Position
from scripts_engine.book import BookReader, Mention, mentions_in, parts_of

MAX_NAMED = 10


@dataclass(frozen=True)
class FindablePassage:
    kind: str
    number: str
    heading: str  # "Scenario 4", which may hold bold marks, as `sentences` may
    title: str
    note: str
    sentences: list[str]
    url: str


def findable(position: Position) -> list[FindablePassage]:
    """Returns each passage that the group has reached, with only what its page shows a player."""
    if not now.has_begun(position):
        return []
    campaign = position.campaign
    live = books.for_page(position)
    listed = reached.listing_of_both_kinds(position, live, with_unread=False)
    book = books.with_lines(campaign, [(each.passage.kind, each.passage.number) for each in listed])
    reader = BookReader(position.scene.scope, book)
    found = []
    for each in listed:
        kind, number = each.passage.kind, each.passage.number
        whole = book.passage(kind, number)
        shown = passage.shown(reader, whole, with_unread=False)
        findable = FindablePassage(
            kind=kind,
            number=number,
            heading=reader.heading(kind, number),
            title="" if each.status == "later" else whole.title,
            note=shown.note,
            sentences=[line.text for line in shown.lines if not line.is_hidden],
            url=passage_url(campaign.pk, kind, number),
        )
        found.append(findable)
    return found


def uses_of(position: Position, name: str) -> list[str]:
    """Returns where the book names a field. Passages that were not reached are only counted."""
    book = books.whole(position.campaign)
    reader = BookReader(position.scene.scope, book)
    places, others = [], 0
    if _names_field(mentions_in(parts_of(book.after_scenario)), name):
        places.append(_("the lines for after every scenario"))
    for each in reached.listing_of_both_kinds(position, book, with_unread=True):
        if not _names_field(each.passage.mentions(), name):
            continue
        if each.is_reached and len(places) < MAX_NAMED:
            places.append(reader.name(each.passage.kind, each.passage.number))
        else:
            others += 1
    if others:
        counted = ngettext(
            "%(count)s scenario or section that is not named here",
            "%(count)s scenarios and sections that are not named here",
            others,
        )
        places.append(counted % {"count": others})
    return places


def _names_field(mentions: Iterable[Mention], name: str) -> bool:
    field_id = name.removeprefix("_")
    return any(each.kind == "field" and each.name == field_id for each in mentions)
