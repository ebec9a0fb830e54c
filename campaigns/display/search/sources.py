"""What Search can find. To add a kind of result, write a function and list it in `SOURCES`.

A source offers only what the campaign's pages show. It never reads the pack's passages, so it
cannot spoil them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import quote, urlencode

from django.db.models import Max, Q
from django.utils.formats import date_format
from django.utils.translation import gettext, gettext_noop

from campaigns.display import history, reasons, rules, unheard
from campaigns.display.book.search import findable
from campaigns.display.dates import evening_of
from campaigns.display.kinds import kind_of
from campaigns.display.ledger import filled_cells
from campaigns.display.matching import Match, Query
from campaigns.hosting.laptop import shown_name
from campaigns.saves.position import Position
from scripts_engine.expressions import plain
from scripts_engine.facts import Shown
from scripts_engine.scene import NoteGroup, Panel


@dataclass(frozen=True)
class Findable:
    """Something that can be found. Its texts are plain, with no `**bold**`."""

    title: str
    text: str
    about: str  # a sentence that says where it comes from, which is not searched
    path: str  # of its page, below the campaign's address
    keywords: str = ""  # searched, but not shown
    seal: str = ""  # a passage's number, shown in place of the source's icon


@dataclass(frozen=True)
class Source:
    name: str
    heading: str
    icon: str
    # It may use the query to skip work, and need not filter by it.
    items: Callable[[Position, Query], Iterator[Findable]]
    # If so, it is left out while a passage waits to be read aloud, since it shows what that did.
    shows_the_present: bool = False


def _notes(position: Position, _query: Query) -> Iterator[Findable]:
    if pinned := position.campaign.pinned:
        yield Findable("", pinned, gettext("This is the pinned note."), "?view=briefing")
    for shown in reversed(history.notes_with_moves(position.campaign)):
        note = shown.note
        about = gettext("%(name)s wrote this about %(day)s.")
        about %= {"name": shown_name(note.author), "day": _day(note.moment)}
        path = f"entries/{shown.number}/" if shown.number else "history/"
        yield Findable("", note.text, about, path)


def _characters(position: Position, _query: Query) -> Iterator[Findable]:
    for panel in (*position.scene.seats, *position.scene.cards):
        yield Findable(plain(panel.name), plain(panel.hint), "", _path_of_panel(panel))


def _list_items(position: Position, _query: Query) -> Iterator[Findable]:
    for panel in position.scene.panels:
        for fact in panel.facts:
            about = gettext("This is in the list “%(list)s”.") % {"list": _title(panel, fact)}
            for item in kind_of(fact).items(fact):
                text = _titled(item.text, item.note)
                yield Findable(plain(item.name), text, about, _path_of_fact(panel, fact))


def _fields(position: Position, _query: Query) -> Iterator[Findable]:
    for panel in position.scene.panels:
        for fact in panel.facts:
            kind = kind_of(fact)
            yield Findable(
                title=_title(panel, fact),
                text=plain(kind.searched_text(fact)),
                about=kind.search_remark(fact),
                path=_path_of_fact(panel, fact),
                keywords=kind.search_keywords(fact),
            )
    about = gettext("This is written on the save sheet.")
    for cell in filled_cells(position):
        yield Findable(plain(cell.blank.title), cell.words, about, "sheet/")


def _briefing(position: Position, _query: Query) -> Iterator[Findable]:
    for group in position.scene.notes:
        yield from _lines_of(position, group)
    for ruling in position.scene.rulings:
        about = gettext("This is a ruling on a point that the book leaves unclear.")
        yield Findable(plain(ruling.title), plain(ruling.text), about, "?view=briefing")


def _lines_of(position: Position, group: NoteGroup) -> Iterator[Findable]:
    """Yields a group's lines, each under the name of the card or drawer that holds it."""
    owner, path = group.drawer, "?view=briefing"
    if group.drawer:
        path = "?" + urlencode({"open": f"notes.{group.opener}"})
    for panel in (*position.scene.cards, *position.scene.seats):
        if (panel.card, panel.seat) == (group.card, group.seat):
            owner, path = panel.name, _path_of_panel(panel)
    heading = group.heading
    if owner and owner not in heading:
        heading = _titled(owner, heading)
    if group.text:
        yield Findable(plain(heading), plain(group.text), "", path)
    for line in group.lines:
        title = _titled(heading, line.label, line.title)
        text = " ".join(filter(None, [line.text, line.badge]))
        yield Findable(title, plain(text), "", path)


def _passages(position: Position, _query: Query) -> Iterator[Findable]:
    """Yields what has been read, as it was last read, the latest first."""
    moves = position.campaign.live_branch.without_marks()
    entries = []
    if unheard.is_waiting(position):
        entries.append(position.news)
        moves = moves.exclude(number=position.news.number)
    # A battle that was fought a hundred times is fetched once.
    alike = moves.order_by().values("stop", "summary", "read")
    last_of_each = alike.annotate(last=Max("number")).values("last")
    latest = position.campaign.live_branch.filter(number__in=last_of_each)
    with_readings = latest.exclude(readings=[]).reverse()
    entries += with_readings.only("campaign", "number", "live", "made_at", "readings")
    seen = set()
    for entry in entries:
        for reading in entry.readings[: unheard.heard_count(position, entry)]:
            title = _titled(reading["label"], reading["title"])
            if (title, reading["text"]) in seen:
                continue
            seen.add((title, reading["text"]))
            about = gettext("You read this on %(day)s.") % {"day": _day(entry.made_at)}
            path, seal = f"entries/{entry.number}/", reasons.seal_of(reading["label"])
            yield Findable(title, plain(reading["text"]), about, path, seal=seal)


def _own_book(position: Position, query: Query) -> Iterator[Findable]:
    """Yields the scenarios and sections that the group has reached, each with its closest line."""
    table = position.campaign.get_absolute_url()
    for passage in findable(position):
        lines = [passage.note, *map(plain, passage.sentences)]
        closest = min(lines, key=query.distance)
        title = _titled(passage.heading, passage.title)
        seal = passage.number if passage.kind == "section" else ""
        yield Findable(title, closest, "", passage.url.removeprefix(table), " ".join(lines), seal)


def _steps(position: Position, query: Query) -> Iterator[Findable]:
    """Yields the story's steps and the edits that gave a reason, leaving out earlier repeats."""
    steps = position.campaign.live_branch.filter(history.MAY_BE_STORY | Q(reason__gt="")).order_by()
    latest = steps.values_list("summary", "reason").annotate(last=Max("number"), at=Max("made_at"))
    for summary, reason, number, made_at in latest.order_by("-last"):
        text = _titled(summary, reason)
        if query.match(text) != Match.NONE:
            about = gettext("This was on %(day)s.") % {"day": _day(made_at)}
            yield Findable("", text, about, f"entries/{number}/")


def _rules_of_this_game(position: Position, query: Query) -> Iterator[Findable]:
    return map(_topic, rules.matching(query, rules.of_this_game(position)))


def _rules_of_other_games(position: Position, query: Query) -> Iterator[Findable]:
    return map(_topic, rules.matching(query, rules.of_other_games(position)))


def _topic(listed: rules.ListedTopic) -> Findable:
    about = gettext("This is from the rules of %(book)s.") % {"book": listed.book}
    path = f"rules/{quote(listed.id)}/"
    return Findable(listed.topic.title, plain(listed.excerpt), about, path, listed.all_words)


def _title(panel: Panel, fact: Shown) -> str:
    return _titled(panel.name, fact.label)


def _titled(*names: str) -> str:
    """Returns names as one title, from the widest to the narrowest."""
    return plain(": ".join(filter(None, names)))


def _path_of_panel(panel: Panel) -> str:
    drawer = f"seat.{panel.seat}" if panel.seat else f"card.{panel.card}"
    return "?" + urlencode({"open": drawer})


def _path_of_fact(panel: Panel, fact: Shown) -> str:
    if panel.seat or panel.card:
        return _path_of_panel(panel)
    return "?view=now" if fact.view == "now" else "?view=campaign"


def _day(moment: datetime) -> str:
    return date_format(evening_of(moment), gettext("j F Y"))


SOURCES = [
    Source("characters", gettext_noop("Characters"), "person", _characters, shows_the_present=True),
    Source("notes", gettext_noop("Notes"), "quill", _notes),
    Source("items", gettext_noop("Lists and items"), "chest", _list_items, shows_the_present=True),
    Source("briefing", gettext_noop("Rules in play"), "scales", _briefing, shows_the_present=True),
    Source("fields", gettext_noop("Values and stickers"), "star", _fields, shows_the_present=True),
    Source("book", gettext_noop("Book"), "book", _own_book, shows_the_present=True),
    Source("read", gettext_noop("What you have read"), "book", _passages),
    Source("history", gettext_noop("History"), "hourglass", _steps),
    Source("rules", gettext_noop("Rules of this game"), "book", _rules_of_this_game),
    Source("other-rules", gettext_noop("Rules of the other games"), "book", _rules_of_other_games),
]
