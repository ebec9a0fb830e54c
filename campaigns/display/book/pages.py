"""What the Book's own pages show: its list, and one passage."""

from django.core.paginator import Paginator

from campaigns.display.book import now, passage, reached
from campaigns.saves import books
from campaigns.saves.position import Position
from scripts_engine import name_key, search_key
from scripts_engine.book import BookReader
from scripts_engine.facts import PassageKind

ROWS_A_PAGE = 50


def contents(
    position: Position, kind: PassageKind, wanted: str, page_number: str, *, with_unread: bool
) -> dict[str, object]:
    """Returns the context of one page of the Book's list, narrowed to the `wanted` words."""
    book = books.in_outline(position.campaign)
    every = reached.listing(position, book, kind, with_unread=with_unread)
    words = search_key(wanted).split()
    found = [each for each in every if _has_all(each, words)]
    found.sort(key=lambda each: name_key(each.passage.number) != name_key(wanted))
    page = Paginator(found, ROWS_A_PAGE).get_page(page_number)
    rows = reached.rows_for(position, book, list(page))
    whole = books.with_lines(position.campaign, [(kind, row.number) for row in rows])
    reader = BookReader(position.scene.scope, whole, shows_unmet=with_unread)
    broken = set()
    for row in rows:
        shown = passage.shown(reader, whole.passage(kind, row.number), with_unread=with_unread)
        if shown.has_a_broken_line:
            broken.add(row.number)
    return {
        "has_begun": now.has_begun(position),
        "is_over": bool(position.scene.stop.ending),
        "page": page,
        "rows": rows,
        "broken": broken,
        "after_scenario": list(passage.sentences(reader, book.after_scenario)),
    }


def _has_all(listed: reached.Listed, words: list[str]) -> bool:
    text = search_key(f"{listed.passage.number} {listed.known_title}")
    return all(word in text for word in words)


def one_passage(
    position: Position, kind: PassageKind, number: str, *, with_unread: bool
) -> dict[str, object] | None:
    """Returns the context of a passage's page, or `None` if the group has not reached it."""
    book = books.with_lines(position.campaign, [(kind, number)])
    listing = reached.listing(position, book, kind, with_unread=with_unread)
    found = [each for each in listing if name_key(each.passage.number) == name_key(number)]
    if not found:
        return None
    [row] = reached.rows_for(position, book, found)
    reader = BookReader(position.scene.scope, book, shows_unmet=with_unread)
    is_over = bool(position.scene.stop.ending)
    can_be_played = not is_over and (kind == "section" or row.status in ("open", "playing"))
    return {
        "is_over": is_over,
        "row": row,
        "shown": passage.shown(reader, found[0].passage, with_unread=with_unread),
        "next_step": now.next_step(position.campaign.pk, row) if can_be_played else None,
    }
