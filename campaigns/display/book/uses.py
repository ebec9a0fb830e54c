"""The lines and tests that name a field, an item, a scenario or a section.

They are picked from what each passage's own page shows, so they give away nothing more.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaigns.display.book import passage, reached
from campaigns.display.book.passage import PassagePart
from campaigns.display.book.rows import passage_url
from campaigns.saves import books
from campaigns.saves.position import Position
from scripts_engine import name_key
from scripts_engine.book import PASSAGES, BookReader, Mention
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
    """Returns none if there is no such thing, or if the group has not reached it."""
    book = books.whole(position.campaign)
    reader = BookReader(position.scene.scope, book, shows_unmet=with_unread)
    passages = [
        each.passage
        for model in PASSAGES.values()
        for each in reached.listing(position, book, model.kind, with_unread=with_unread)
    ]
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
        if any(_names(mention, wanted) for mention in each.mentions()):
            parts = passage.shown(reader, each, with_unread=with_unread).parts
            url = passage_url(position.campaign.pk, each.kind, each.number)
            places.append(
                PlaceOfUse(reader.heading(each.kind, each.number), url, _naming(parts, wanted))
            )
    places = [place for place in places if place.parts]
    return Uses(subject, places, [] if wanted.item else _items_in(places, wanted))


def _names(mention: Mention, wanted: Mention) -> bool:
    is_the_item = not wanted.item or name_key(mention.item) == name_key(wanted.item)
    is_the_same = (mention.kind, name_key(mention.name)) == (wanted.kind, name_key(wanted.name))
    return is_the_same and is_the_item


def _naming(parts: list[PassagePart], wanted: Mention) -> list[PassagePart]:
    """Returns these parts with only the sentences that name something."""
    found = []
    for part in parts:
        lines = [one for one in part.sentences if any(_names(m, wanted) for m in one.mentions)]
        if lines:
            found.append(replace(part, sentences=lines))
    return found


def _items_in(places: list[PlaceOfUse], wanted: Mention) -> list[str]:
    lines = [line for place in places for part in place.parts for line in part.sentences]
    named = [each for line in lines for each in line.mentions if _names(each, wanted)]
    items = {name_key(each.item): each.item for each in named if each.item}
    return [items[key] for key in sorted(items)]
