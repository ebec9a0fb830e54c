"""Edits a campaign's own book. No edit is in the journal, so Undo and Rewind forget none.

`seen` is the campaign's `book_revision` when the editor's page was drawn. An edit of something
that has been saved since is `Stale`, and says who saved it. Each function returns the new revision.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import TypeVar

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import Count, F, Sum
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import BaseModel, JsonValue, ValidationError

from campaigns import limits
from campaigns.hosting.laptop import shown_name
from campaigns.models import Campaign, OwnBook, OwnPassage
from campaigns.saves import books, records
from campaigns.saves.position import Position, Save
from campaigns.writes.game import journal
from scripts_engine import Key, Refused, name_key, stored_mapping, stored_text
from scripts_engine.book import (
    MAX_PASSAGES,
    PASSAGES,
    Book,
    BookLine,
    BookOutcome,
    BookPassage,
    BookSection,
    Mention,
    as_json,
    faults_in,
    mentions_in,
    parts_of,
)
from scripts_engine.expressions import escape_bold
from scripts_engine.facts import PassageKind

Part = TypeVar("Part", bound=BaseModel)

ROWS_A_QUERY = 100


def validated(model: type[Part], data: object) -> Part:
    """Returns a part of a book from its JSON, or refuses it in plain words."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise Refused(faults_in(error)) from None


def save_passage(
    campaign: Campaign, passage: BookPassage, *, seen: int, author: str, is_gm: bool
) -> int:
    """Stores a whole scenario or section. A player may only fill in what was not known."""
    with _editing(campaign) as campaign:
        row = books.rows_of(campaign, passage.kind, passage.number).first()
        if row and row.content == as_json(passage):
            return campaign.book_revision
        if row:
            check_unchanged(row, seen)
        if row and not is_gm:
            _check_only_adds(PASSAGES[row.kind].model_validate(row.content), passage)
        return _store(campaign, [passage], author)


def save_after_scenario(
    campaign: Campaign, lines: Sequence[BookLine], *, seen: int, author: str, is_gm: bool
) -> int:
    """Stores the lines for after every scenario. A player may only enter the first."""
    stored = [as_json(line) for line in lines]
    validated(Book, {"after_scenario": stored})
    _check_part(stored)
    with _editing(campaign) as campaign:
        row = _settings_row(campaign)
        if row.after_scenario == stored:
            return campaign.book_revision
        check_unchanged(row, seen)
        if row.after_scenario and not is_gm:
            raise Refused(_("Only the GM can change what the book already says."))
        _store_after_scenario(campaign, row, stored, author)
        _add_missing(campaign, mentions_in(parts_of(lines)))
        _check_size(campaign)
        return row.revision


def _settings_row(campaign: Campaign) -> OwnBook:
    """Returns the row for all of the book but its passages. It is unsaved if there is none yet."""
    return OwnBook.objects.filter(campaign=campaign).first() or OwnBook(campaign=campaign)


def _store_after_scenario(campaign: Campaign, row: OwnBook, lines: object, author: str) -> None:
    row.after_scenario = lines
    row.author = author
    row.revision = _raise_revision(campaign)
    row.save()


def save_words(campaign: Campaign, scenario_word: str, section_word: str) -> int:
    """Stores the game's own words for a scenario and a section."""
    words = validated(Book, {"scenario_word": scenario_word, "section_word": section_word})
    with _editing(campaign) as campaign:
        stored = {"scenario_word": words.scenario_word, "section_word": words.section_word}
        OwnBook.objects.update_or_create(campaign=campaign, defaults=stored)
        return _raise_revision(campaign)


def save_titles(
    campaign: Campaign, kind: PassageKind, titles: Mapping[str, str], author: str
) -> int:
    """Adds passages by their numbers. One that is there keeps its lines, and takes any title."""
    with _editing(campaign) as campaign:
        present = books.with_lines(campaign, [(kind, number) for number in titles])
        passages: list[BookPassage] = []
        for number, title in titles.items():
            passage = present.passage(kind, number)
            data = as_json(passage) | {"title": title or passage.title}
            passages.append(validated(PASSAGES[kind], data))
        return _store(campaign, passages, author)


def remove_passage(campaign: Campaign, kind: PassageKind, number: str, *, seen: int) -> int:
    """Forgets what the book says of a passage. What was played stays as it is."""
    with _editing(campaign) as campaign:
        for row in books.rows_of(campaign, kind, number):
            check_unchanged(row, seen)
            row.delete()
        return _raise_revision(campaign)


def add_book(campaign: Campaign, given: Book, author: str) -> list[BookPassage]:
    """Fills in from another book all that this one does not know. The caller holds the lock.

    Returns the passages in which the other book says something else, which was left out.
    """
    present = books.whole(campaign)
    row = _settings_row(campaign)
    row.scenario_word = row.scenario_word or given.scenario_word
    row.section_word = row.section_word or given.section_word
    if given.after_scenario and not row.after_scenario:
        row.after_scenario = [as_json(line) for line in given.after_scenario]
        _check_part(row.after_scenario)
        row.revision, row.author = campaign.book_revision + 1, author
    row.save()
    changed, differing = [], []
    for theirs in given.passages:
        ours = present.passage(theirs.kind, theirs.number)
        merged = _filled_in(ours, theirs)
        if merged is theirs or as_json(merged) != as_json(ours):
            changed.append(merged)
        if not _says_all_of(theirs, merged):
            differing.append(merged)
    _write(campaign, changed, author)
    _check_size(campaign)
    _add_if_there_is_room(campaign, given.mentions())
    return differing


def _filled_in(ours: BookPassage, theirs: BookPassage) -> BookPassage:
    """Returns our passage, with whatever it does not know taken from theirs."""
    if as_json(ours).keys() == {"number"}:
        return theirs
    outcomes = {each.id: as_json(each) for each in ours.entered_outcomes}
    for outcome in theirs.entered_outcomes:
        known = ours.outcome_with_id(outcome.id) or ours.outcome_called(outcome.label)
        if not (known and known.id in outcomes):
            outcomes[outcome.id] = as_json(outcome)
        elif known.lines is None:
            outcomes[known.id] = as_json(outcome) | as_json(known)
    data = as_json(theirs) | as_json(ours) | {"outcomes": [*outcomes.values()]}
    try:
        return type(ours).model_validate(data)
    except ValidationError:  # the two have outcomes that cannot stand together
        return ours


def _says_all_of(theirs: BookPassage, ours: BookPassage) -> bool:
    """Returns whether our passage says everything that theirs does."""
    held = as_json(ours)
    for key, said in as_json(theirs).items():
        if key not in ("number", "outcomes") and held.get(key) != said:
            return False
    for outcome in theirs.entered_outcomes:
        same = ours.outcome_with_id(outcome.id) or ours.outcome_called(outcome.label)
        if outcome.lines is not None and not (same and same.lines == outcome.lines):
            return False
    return True


def rewrite_lines(
    campaign: Campaign, change: Callable[[JsonValue], JsonValue], author: str
) -> None:
    """Rewrites every line and test that a rename touches. The caller holds the lock."""
    if not campaign.book_revision:
        return
    changed: list[BookPassage] = []
    for kind, content in campaign.passages.values_list("kind", "content"):
        if (rewritten := change(content)) != content:
            changed.append(validated(PASSAGES[kind], rewritten))
    if changed:
        _store(campaign, changed, author)
    for row in OwnBook.objects.filter(campaign=campaign):
        if (lines := change(row.after_scenario)) != row.after_scenario:
            _store_after_scenario(campaign, row, lines, author)


def add_those_reached(position: Position) -> None:
    """Adds each passage that the last move touched, if the book lacks it and has room.

    The caller holds the lock.
    """
    campaign = position.campaign
    mentions = []
    for key, change in position.head.changes.items():
        if model := PASSAGES.get(Key.parse(key).family):
            record = stored_mapping(change["after"])
            mentions.append(Mention(model.kind, stored_text(record["number"])))
    if _add_if_there_is_room(campaign, mentions):
        _raise_revision(campaign)


def _add_if_there_is_room(campaign: Campaign, mentions: Iterable[Mention]) -> bool:
    """Returns whether any was added. A passage that the book lacks plays as a blank one does."""
    missing = _missing(campaign, mentions)
    if not missing or campaign.passages.count() + len(missing) > MAX_PASSAGES:
        return False
    rows = [_row(campaign, passage) for passage in missing]
    OwnPassage.objects.bulk_create(rows, batch_size=ROWS_A_QUERY)
    return True


def check_after_scenario_unchanged(campaign: Campaign, seen: int) -> None:
    if row := OwnBook.objects.filter(campaign=campaign).first():
        check_unchanged(row, seen)


def check_unchanged(row: OwnPassage | OwnBook, seen: int) -> None:
    """Raises `Stale`, naming the author, if a row was saved after the revision `seen`."""
    if row.revision > seen:
        problem = _(
            "**%(author)s** changed this part of the book while your page was open. "
            "Check what it says now, and then try again."
        )
        raise journal.Stale(problem % {"author": escape_bold(shown_name(row.author))})


@contextmanager
def _editing(campaign: Campaign) -> Iterator[Campaign]:
    with journal.locked(campaign) as present:
        if not Position(present, Save()).pack.book:
            raise Refused(_("This game has its own rules, so it has no book for you to enter."))
        yield present


def _check_only_adds(old: BookPassage, new: BookPassage) -> None:
    """Raises `Refused` unless the new passage keeps all that the old one says."""
    before, after = as_json(old), as_json(new)
    is_kept = all(after.get(key) == held for key, held in before.items() if key != "outcomes")
    for outcome in old.entered_outcomes:
        now = new.outcome_with_id(outcome.id)
        if outcome.lines is not None:
            is_kept &= now == outcome
        elif outcome.label:
            is_kept &= now is not None and _keeps_label_and_needs(outcome, now)
    if not is_kept:
        raise Refused(_("Only the GM can change what the book already says."))


def _keeps_label_and_needs(old: BookOutcome, new: BookOutcome) -> bool:
    return new.label == old.label and old.needs in (None, new.needs)


def _store(campaign: Campaign, passages: list[BookPassage], author: str) -> int:
    revision = _write(campaign, passages, author)
    _add_missing(campaign, chain.from_iterable(passage.mentions() for passage in passages))
    _check_size(campaign)
    return revision


def _write(campaign: Campaign, passages: list[BookPassage], author: str) -> int:
    revision = _raise_revision(campaign)
    OwnPassage.objects.bulk_create(
        [_row(campaign, passage, revision, author) for passage in passages],
        batch_size=ROWS_A_QUERY,
        update_conflicts=True,
        unique_fields=["campaign", "kind", "key"],
        update_fields=["revision", "author", "falls_due", "size", "outline", "content"],
    )
    return revision


def _add_missing(campaign: Campaign, mentions: Iterable[Mention]) -> None:
    rows = [_row(campaign, passage) for passage in _missing(campaign, mentions)]
    OwnPassage.objects.bulk_create(rows, batch_size=ROWS_A_QUERY)


def _missing(campaign: Campaign, mentions: Iterable[Mention]) -> list[BookPassage]:
    """Returns a blank passage for each one that is named, and that the book lacks."""
    named: dict[books.Address, str] = {}
    for mention in mentions:
        if mention.kind in PASSAGES:
            named.setdefault((mention.kind, name_key(mention.name)), mention.name)
    # A file may name more passages than one query can list.
    rows = campaign.passages if len(named) > MAX_PASSAGES else books.rows_at(campaign, named)
    for address in rows.values_list("kind", "key"):
        named.pop(address, None)
    return [PASSAGES[kind].model_construct(number=number) for (kind, _key), number in named.items()]


def _row(
    campaign: Campaign, passage: BookPassage, revision: int = 0, author: str = ""
) -> OwnPassage:
    content = as_json(passage)
    return OwnPassage(
        campaign=campaign,
        kind=passage.kind,
        key=name_key(passage.number),
        revision=revision,
        author=author,
        falls_due=isinstance(passage, BookSection) and bool(passage.due),
        size=_check_part(content),
        outline=_outline(passage, content),
        content=content,
    )


def _outline(passage: BookPassage, content: dict[str, JsonValue]) -> dict[str, JsonValue]:
    """Returns what a page needs of a passage that it does not play: all but its lines."""
    outline = {key: content[key] for key in ("number", "title", "needs", "due") if key in content}
    names: list[JsonValue] = [
        {"label": outcome.label, "id": outcome.first_label} for outcome in passage.entered_outcomes
    ]
    return outline | {"outcomes": names}


def _check_part(stored: object) -> int:
    """Returns the bytes of a passage or a list of lines, or refuses it as too large."""
    size = len(records.compact(stored))
    if size > limits.PASSAGE_BYTES:
        problem = _("One scenario or section holds %(limit)s kB at most. Split it into sections.")
        raise Refused(problem % {"limit": limits.PASSAGE_BYTES // 1000})
    return size


def _check_size(campaign: Campaign) -> None:
    held = campaign.passages.aggregate(count=Count("pk"), size=Sum("size", default=0))
    if held["count"] > MAX_PASSAGES:
        problem = ngettext(
            "A book holds %(limit)s scenario or section at most.",
            "A book holds %(limit)s scenarios and sections at most.",
            MAX_PASSAGES,
        )
        raise Refused(problem % {"limit": intcomma(MAX_PASSAGES)})
    if held["size"] > limits.BOOK_BYTES:
        problem = _("A book holds %(limit)s MB at most. Shorten some of its notes.")
        raise Refused(problem % {"limit": limits.BOOK_BYTES // 10**6})


def _raise_revision(campaign: Campaign) -> int:
    """Raises the book's revision and returns it, and has the other devices look again.

    The caller holds the lock.
    """
    campaign.book_revision += 1
    campaign.updates += 1
    row = Campaign.with_unfinished.filter(pk=campaign.pk)
    row.update(book_revision=F("book_revision") + 1, updates=F("updates") + 1)
    return campaign.book_revision
