"""Reads a campaign's own book: the whole of it, or the excerpt that a page or a move needs.

An excerpt holds most passages only in outline: a number, a title, conditions, and the names of the
outcomes. Never save one of those back, since it lacks its lines.
"""

from collections.abc import Iterable
from typing import Literal

from django.db.models import Q, QuerySet

from campaigns.models import Campaign, Entry, OwnBook, OwnPassage
from campaigns.saves.position import Position
from scripts_engine import Move, name_key, slug, stored_text
from scripts_engine.arguments import tidy_answers
from scripts_engine.book import (
    NO_BOOK,
    ONCE,
    PASSAGES,
    Book,
    BookLine,
    BookPassage,
    BookScenario,
    BookSection,
    Mention,
    mentions_in,
    parts_of,
    read_lines,
)
from scripts_engine.facts import IN_PLAY, ScenarioRecord, SectionRecord
from scripts_engine.play import is_book_move

Address = tuple[str, str]  # a passage's kind and number


def whole(campaign: Campaign) -> Book:
    """Returns the campaign's own book, with every passage and all of its lines."""
    if not campaign.book_revision:
        return NO_BOOK
    return _book(_settings(campaign), _passages(campaign.passages.order_by("pk"), "content"))


def for_game_file(campaign: Campaign) -> Book:
    """Returns the whole book. Scenarios that were unlocked before the first play start unlocked."""
    book = whole(campaign)
    steps = campaign.live_branch.filter(kind__in=[Entry.Kind.SETUP, Entry.Kind.MOVE])
    if first_play := steps.filter(move="play").values_list("number", flat=True).first():
        steps = steps.filter(number__lt=first_play)
    if campaign.live_branch.filter(kind=Entry.Kind.SAVE_CODE).exists():
        steps = steps.none()  # its journal does not reach back to the start
    stored: dict[str, object] = {}
    for changes in steps.values_list("changes", flat=True):
        stored |= {key: change["after"] for key, change in changes.items()}
    scenarios = []
    for scenario in book.scenarios:
        if held := stored.get(ScenarioRecord.key_of(scenario.number)):
            state = ScenarioRecord.model_validate(held).state
            unlocked = state == "unlocked" or (scenario.unlocked and state != "locked")
            scenario = scenario.model_copy(update={"unlocked": unlocked})
        scenarios.append(scenario)
    return _book(book, [*scenarios, *book.sections])


def in_outline(campaign: Campaign) -> Book:
    """Returns every passage, in outline."""
    if not campaign.book_revision:
        return NO_BOOK
    return _book(_settings(campaign), _passages(campaign.passages.all(), "outline"))


def for_page(position: Position) -> Book:
    """Returns the outlines that say what is open, waiting and due."""
    campaign = position.campaign
    if not (campaign.book_revision and position.pack.book):
        return NO_BOOK
    scope = position.scene.scope
    sections = SectionRecord.all_in(scope)
    live = [("scenario", record.number) for record in ScenarioRecord.in_states(scope, "unlocked")]
    live += [("section", record.number) for record in sections if record.dates]
    if playing := stored_text(position.state.get(IN_PLAY)):
        live.append(("scenario", playing))
    read = [name_key(record.number) for record in sections if record.is_done]
    rows = rows_at(campaign, live).values_list("kind", "outline")
    unread = campaign.passages.filter(falls_due=True).exclude(key__in=read)
    passages = _validated(rows.union(unread.values_list("kind", "outline"), all=True))
    return _with_those_named(campaign, _settings(campaign), passages, [])


def for_move(position: Position, move: Move) -> Book:
    """Returns all that a move may run. Raises `Refused` if its own lines cannot be read."""
    if not (position.campaign.book_revision and is_book_move(position.pack, move.name)):
        return NO_BOOK
    once = tidy_answers(move.answers).get(ONCE)
    lines = read_lines(once[0]) if once else []
    return with_lines(position.campaign, addressed_by(position, move), lines)


def addressed_by(position: Position, move: Move) -> list[Address]:
    """Returns the passages whose own lines one of the book's moves may run."""
    answers = tidy_answers(move.answers)
    named = [(kind, answers[kind][0]) for kind in PASSAGES if kind in answers]
    if slug(move.name) == "finish" and (playing := stored_text(position.state.get(IN_PLAY))):
        named.append(("scenario", playing))
    return named


def with_lines(
    campaign: Campaign, addresses: Iterable[Address] = (), lines: Iterable[BookLine] = ()
) -> Book:
    """Returns these passages whole, and in outline all that they or these other lines name."""
    if not campaign.book_revision:
        return NO_BOOK
    settings = _settings(campaign)
    passages = _passages(rows_at(campaign, addresses), "content")
    mentions = mentions_in(parts_of([*lines, *settings.after_scenario]))
    return _with_those_named(campaign, settings, passages, mentions)


def with_passage(excerpt: Book, passage: BookPassage) -> Book:
    """Returns an excerpt in which a passage stands in place of the one with its number."""
    old = excerpt.passage(passage.kind, passage.number)
    others = [each for each in excerpt.passages if each is not old]
    return _book(excerpt, [*others, passage])


def rows_of(campaign: Campaign, kind: str, number: str) -> QuerySet[OwnPassage]:
    """Returns a passage's row, or none."""
    return rows_at(campaign, [(kind, number)])


def _with_those_named(
    campaign: Campaign, settings: Book, passages: list[BookPassage], more: Iterable[Mention]
) -> Book:
    held = {(passage.kind, name_key(passage.number)): passage for passage in passages}
    mentions = [*more, *(mention for passage in passages for mention in passage.mentions())]
    named = {(each.kind, name_key(each.name)) for each in mentions if each.kind in PASSAGES}
    outlines = _passages(rows_at(campaign, named - held.keys()), "outline")
    return _book(settings, [*held.values(), *outlines])


def rows_at(campaign: Campaign, addresses: Iterable[Address]) -> QuerySet[OwnPassage]:
    keys: dict[str, set[str]] = {}
    for kind, number in addresses:
        keys.setdefault(kind, set()).add(name_key(number))
    if not keys:
        return OwnPassage.objects.none()
    wanted = Q()
    for kind, its_keys in keys.items():
        # Each kind names the campaign, so that each can use the whole index.
        wanted |= Q(campaign_id=campaign.pk, kind=kind, key__in=its_keys)
    return OwnPassage.objects.filter(wanted)


def _passages(
    rows: QuerySet[OwnPassage], column: Literal["outline", "content"]
) -> list[BookPassage]:
    return _validated(rows.values_list("kind", column))


def _validated(rows: Iterable[tuple[str, object]]) -> list[BookPassage]:
    return [PASSAGES[kind].model_validate(stored) for kind, stored in rows]


def _settings(campaign: Campaign) -> Book:
    """Returns the book without its passages."""
    row = OwnBook.objects.filter(campaign=campaign)
    stored = row.values("scenario_word", "section_word", "after_scenario").first()
    return Book.model_validate(stored or {})


def _book(settings: Book, passages: list[BookPassage]) -> Book:
    return Book.model_construct(
        scenario_word=settings.scenario_word,
        section_word=settings.section_word,
        after_scenario=settings.after_scenario,
        scenarios=[each for each in passages if isinstance(each, BookScenario)],
        sections=[each for each in passages if isinstance(each, BookSection)],
    )
