"""The lines and tests that name a field, an item, a scenario or a section.

They are picked from what each passage's own page shows, so they give away nothing more.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaigns.display.book import passage, reached
from campaigns.display.book.passage import PassagePart
from campaigns.display.book.rows import passage_url
from campaigns.saves import books
from campaigns.saves.position import Position
from scripts_engine import name_key
from scripts_engine.book import BookReader, Mention
from scripts_engine.expressions import escape_bold
from scripts_engine.facts import definitions


class PlaceOfUse(NamedTuple):
    heading: str
    url: str
    parts: list[PassagePart]


@dataclass(frozen=True)
class Uses:
    subject: str
    places: list[PlaceOfUse]
    items: list[str]  # of a list or a deck, that these places name


def fields_by_id(position: Position) -> dict[str, str]:
    fields = definitions(position.state)
    return {name.removeprefix("_"): field.label for name, field in fields.items()}


def uses(position: Position, wanted: Mention, *, with_unread: bool) -> Uses | None:
    """Returns where the book uses something, or `None` if the group has not reached it."""
    book = books.whole(position.campaign)
    reader = BookReader(position.scene.scope, book, shows_unmet=with_unread)
    listed = reached.listing_of_both_kinds(position, book, with_unread=with_unread)
    passages = [each.passage for each in listed]
    if wanted.kind == "field":
        subject = escape_bold(wanted.item or fields_by_id(position).get(wanted.name, ""))
    elif any(_names(Mention(each.kind, each.number), wanted) for each in passages):
        subject = reader.heading(wanted.kind, wanted.name)
    else:
        subject = ""
    if not subject:
        return None
    after = PassagePart("", list(passage.sentences(reader, book.after_scenario)))
    places = [PlaceOfUse(_("After every scenario"), "", _naming([after], wanted))]
    for each in passages:
        if _any_names(each.mentions(), wanted):
            parts = passage.shown(reader, each, with_unread=with_unread).parts
            url = passage_url(position.campaign.pk, each.kind, each.number)
            heading = reader.heading(each.kind, each.number)
            places.append(PlaceOfUse(heading, url, _naming(parts, wanted)))
    places = [place for place in places if place.parts]
    return Uses(subject, places, [] if wanted.item else _items_in(places, wanted))


def _names(mention: Mention, wanted: Mention) -> bool:
    is_the_item = not wanted.item or name_key(mention.item) == name_key(wanted.item)
    is_the_same = (mention.kind, name_key(mention.name)) == (wanted.kind, name_key(wanted.name))
    return is_the_same and is_the_item


def _any_names(mentions: Iterable[Mention], wanted: Mention) -> bool:
    return any(_names(mention, wanted) for mention in mentions)


def _naming(parts: list[PassagePart], wanted: Mention) -> list[PassagePart]:
    """Returns these parts with only the sentences that name something."""
    found = []
    for part in parts:
        lines = [line for line in part.sentences if _any_names(line.mentions, wanted)]
        if lines:
            found.append(replace(part, sentences=lines))
    return found


def _items_in(places: list[PlaceOfUse], wanted: Mention) -> list[str]:
    named = []
    for place in places:
        for part in place.parts:
            for line in part.sentences:
                named += [each for each in line.mentions if _names(each, wanted)]
    items = {name_key(each.item): each.item for each in named if each.item}
    return [items[key] for key in sorted(items)]
