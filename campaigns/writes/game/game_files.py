"""Takes a game file in: as a new campaign, or into one that is running."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.catalogue import library
from campaigns.catalogue.layouts import Layout, LayoutField
from campaigns.models import Campaign, Entry, new_uid
from campaigns.saves import records
from campaigns.saves.position import Position
from campaigns.writes.game import book, journal, own_fields, play, titles, wording
from scripts_engine import Answers, Move, Outcome, Refused, tidy
from scripts_engine.arguments import tidy_answers
from scripts_engine.book import Book, BookPassage, as_json, with_fields_renamed
from scripts_engine.facts import FieldDefinition, ScenarioRecord, check_growth, definitions
from scripts_engine.pack import Pack
from scripts_engine.play import adding_fields, edit_fields

BYTES_AN_ENTRY = limits.ENTRY_BYTES // 4  # of definitions, which an entry holds twice, once escaped
MAX_STEM = 40  # of an id that is numbered because it is taken


@dataclass(frozen=True)
class TakenIn:
    added: list[LayoutField]
    left_out: list[LayoutField]  # the campaign has them already
    has_a_book: bool
    differing: list[BookPassage]  # where the group's own lines were kept


@transaction.atomic
def begin_with(
    owner: User, layout: Layout, language: str, answers: Answers | None = None
) -> Campaign:
    """Starts a campaign from a game file's layout.

    The fields and the unlocked scenarios are part of the set-up, so Undo cannot take them.
    """
    game = library.find(library.ANY_GAME)
    assert game
    game = game.in_language(language)
    assert game.pack
    uid, author, answers = new_uid(), owner.get_username(), tidy_answers(answers or {})
    first, *rest = _in_batches(layout.fields) or [[]]
    outcome = _set_up(game.pack, language, answers, replace(_adding(first), id=uid), layout)
    title = tidy(layout.title) or titles.generated(game.pack, outcome.state)
    campaign = play.create_campaign(
        owner,
        game.id,
        title,
        outcome,
        language=language,
        uid=uid,
        kind=Entry.Kind.SETUP,
        answers=answers,
    )
    for fields in rest:
        own_fields.append(Position.load_locked(campaign), _adding(fields), author)
    if not layout.is_blank:
        book.add_book(campaign, layout.book, author)
    return campaign


def _set_up(pack: Pack, language: str, answers: Answers, fields: Move, given: Layout) -> Outcome:
    """Returns a set-up's outcome, with these fields and with the first scenarios unlocked."""
    opening = play.first_outcome(pack, answers)
    added = wording.in_language(language, partial(edit_fields, pack, opening.state, fields))
    facts = {key: change.after for key, change in added.changes.items()}
    for scenario in given.scenarios:
        if scenario.unlocked:
            record = ScenarioRecord(number=scenario.number)
            facts |= record.changed(state="unlocked", met=True, move=fields.id)
    outcome = play.with_facts(opening, facts)
    check_growth(opening.state, outcome.state)
    return outcome


def take_in(campaign: Campaign, revision: int, layout: Layout, author: str) -> TakenIn:
    """Adds what a running campaign lacks. Whatever the group has entered stays as it is."""
    with journal.locked(campaign, revision, allow_newer_marks=True) as campaign:
        position = Position.load_locked(campaign)
        has_a_book = bool(position.pack.book) and not layout.is_blank
        added, left_out, ids = _matched(layout.fields, definitions(position.state))
        if layout.passages and not (added or has_a_book):
            raise Refused(_("This game has its own rules, so it has no book for you to enter."))
        if not (added or has_a_book):
            raise Refused(_("This campaign already has every field in that game file."))
        for fields in _in_batches(added):
            position = own_fields.append(position, _adding(fields), author)
        differing = []
        if has_a_book:
            given = book.validated(Book, with_fields_renamed(as_json(layout.book), ids))
            differing = book.add_book(campaign, given, author)
            _unlock_the_first(position, given, author)
        return TakenIn(added, left_out, has_a_book, differing)


def _matched(
    given: list[LayoutField], present: dict[str, FieldDefinition]
) -> tuple[list[LayoutField], list[LayoutField], dict[str, str]]:
    """Returns the fields to add, those that are there, and each id of the file's as it is here."""
    by_identity = {field.identity: name.removeprefix("_") for name, field in present.items()}
    taken = {*by_identity.values(), *(field.id for field in given)}
    added, left_out, ids = [], [], {}
    for field in given:
        namesake = present.get(f"_{field.id}")
        if field.identity in by_identity:
            left_out.append(field)
            ids[field.id] = by_identity[field.identity]
        elif not namesake:
            added.append(field)
        elif (namesake.kind, namesake.per_seat) == (field.kind, field.per_seat):
            left_out.append(field)  # the group has renamed it
        else:
            free = (f"{field.id[:MAX_STEM]}-{number}" for number in count(2))
            ids[field.id] = next(each for each in free if each not in taken)
            taken.add(ids[field.id])
            added.append(field.model_copy(update={"id": ids[field.id]}))
    return [_with_sources_renamed(field, ids) for field in added], left_out, ids


def _with_sources_renamed(field: LayoutField, ids: dict[str, str]) -> LayoutField:
    sources = {"start_from": field.start_from, "high_from": field.high_from}
    return field.model_copy(
        update={part: ids.get(source, source) for part, source in sources.items() if source}
    )


def _unlock_the_first(position: Position, given: Book, author: str) -> None:
    """Unlocks each scenario that starts unlocked, unless play has touched it."""
    if position.scene.stop.ending:
        return
    for scenario in given.scenarios:
        if scenario.unlocked and ScenarioRecord.key_of(scenario.number) not in position.state:
            unlock = Move("unlock", {"scenario": [scenario.number]})
            position = play.append_move(position, unlock, author)


def _adding(fields: list[LayoutField]) -> Move:
    return adding_fields([field.definition for field in fields], [field.id for field in fields])


def _in_batches(fields: list[LayoutField]) -> list[list[LayoutField]]:
    """Splits fields so that each batch fits in one entry. Only a huge layout needs several."""
    batches: list[list[LayoutField]] = []
    room = 0
    for field in fields:
        size = len(records.compact(field.model_dump(exclude_defaults=True)))
        if size > room:
            batches.append([])
            room = BYTES_AN_ENTRY
        batches[-1].append(field)
        room -= size
    return batches
