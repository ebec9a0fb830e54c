"""A group's own fields. Each edit is a mark in the journal, so it can be undone."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.catalogue import library
from campaigns.catalogue.layouts import Layout
from campaigns.models import Campaign, Entry, new_uid
from campaigns.saves import records
from campaigns.saves.position import Position
from campaigns.writes.game import journal, play
from scripts_engine import Move, Refused, tidy
from scripts_engine.facts import FieldDefinition, definitions
from scripts_engine.play import adding_fields, edit_fields

BYTES_AN_ENTRY = limits.ENTRY_BYTES // 4  # of definitions, which an entry holds twice, once escaped


def edit(campaign: Campaign, revision: int, made: Move, author: str) -> Position:
    with journal.locked(campaign, revision, allow_newer_marks=True) as campaign:
        if made.answers.keys() & {"to", "remove"}:
            _check_clash(campaign, revision, made.name)
        return _append(Position.load_locked(campaign), made, author)


def add_layout(
    campaign: Campaign, revision: int, layout: Layout, author: str
) -> list[FieldDefinition]:
    """Adds a layout's fields. Returns those that were left out, since their names are taken."""
    with journal.locked(campaign, revision, allow_newer_marks=True) as campaign:
        position = Position.load_locked(campaign)
        taken = {field.identity for field in definitions(position.state).values()}
        new = [field for field in layout.fields if field.identity not in taken]
        if not new:
            raise Refused(_("This campaign already has every field in that layout."))
        for fields in _in_batches(new):
            position = _append(position, adding_fields(fields), author)
        return [field for field in layout.fields if field.identity in taken]


@transaction.atomic
def begin_with(owner: User, layout: Layout) -> Campaign:
    game = library.find(library.ANY_GAME)
    assert game
    campaign = play.begin(owner, game, tidy(layout.title), {})
    add_layout(campaign, campaign.revision, layout, owner.get_username())
    return campaign


def _append(position: Position, made: Move, author: str) -> Position:
    made = replace(made, id=new_uid())
    outcome = edit_fields(position.pack, position.state, made)
    if not outcome.changes:
        return position
    fields = {"kind": Entry.Kind.MARK, "move": made.name, "answers": made.answers}
    return journal.append(position, outcome, uid=made.id, author=author, **fields)


def _check_clash(campaign: Campaign, revision: int, key: str) -> None:
    """Refuses a form that was drawn before the field's last change, which it would undo."""
    last_seen = campaign.entry_count - (campaign.revision - revision)  # only marks have come since
    changes = campaign.entries.filter(number__gt=last_seen, move=key, answers__has_key="to")
    if summary := changes.order_by("number").values_list("summary", flat=True).last():
        problem = _(
            "This field has changed since you opened this page: %(change)s. "
            "Check the form before you save again."
        )
        raise journal.Stale(problem % {"change": summary})


def _in_batches(fields: list[FieldDefinition]) -> list[list[FieldDefinition]]:
    """Splits fields so that each batch fits in one entry. Only a huge layout needs several."""
    batches: list[list[FieldDefinition]] = []
    room = 0
    for field in fields:
        size = len(records.compact(field.model_dump(exclude_defaults=True)))
        if size > room:
            batches.append([])
            room = BYTES_AN_ENTRY
        batches[-1].append(field)
        room -= size
    return batches
