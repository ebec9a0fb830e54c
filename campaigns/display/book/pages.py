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
    """Returns none if there is no such passage, or if the group has not reached it."""
    book = books.with_lines(position.campaign, [(kind, number)])
    for each in reached.listing(position, book, kind, with_unread=with_unread):
        if name_key(each.passage.number) == name_key(number):
            [row] = reached.rows_for(position, book, [each])
            reader = BookReader(position.scene.scope, book, shows_unmet=with_unread)
            is_offered = kind == "section" or row.status in ("open", "playing")
            is_offered &= not position.scene.stop.ending
            return {
                "is_over": bool(position.scene.stop.ending),
                "row": row,
                "shown": passage.shown(reader, each.passage, with_unread=with_unread),
                "next_step": now.next_step(position.campaign.pk, row) if is_offered else None,
            }
    return None
