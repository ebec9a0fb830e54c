"""A group's own fields. Each edit is a mark in the journal, so it can be undone."""

from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _

from campaigns.models import Campaign, Entry, new_uid
from campaigns.saves.position import Position
from campaigns.writes.game import book, journal, wording
from campaigns.writes.game.entries import action_of
from scripts_engine import Key, Move
from scripts_engine.book import with_word_renamed
from scripts_engine.facts import definitions
from scripts_engine.play import edit_fields, renamed_words


def edit(campaign: Campaign, revision: int, made: Move, author: str) -> Position:
    """Adds, changes or removes the group's own fields, in one transaction."""
    with journal.locked(campaign, revision, allow_newer_marks=True) as campaign:
        if made.answers.keys() & {"to", "remove"}:
            _check_clash(campaign, revision, made.name)
        position = Position.load_locked(campaign)
        after = append(position, made, author)
        if "to" in made.answers:
            _rename_in_book(position, after, Key.parse(made.name).name, author)
        return after


def _rename_in_book(before: Position, after: Position, name: str, author: str) -> None:
    """Renames a choice's words, or a checklist's states, in the book's lines."""
    old, new = definitions(before.state)[name], definitions(after.state)[name]
    for word, spelling in renamed_words(before.scene.scope, name, old, new).items():
        change = partial(with_word_renamed, field_id=name.removeprefix("_"), old=word, new=spelling)
        book.rewrite_lines(after.campaign, change, author)


def append(position: Position, made: Move, author: str) -> Position:
    """Stores an edit of the group's own fields as an entry. The caller holds the lock."""
    made = replace(made, id=new_uid())
    editing = partial(edit_fields, position.pack, position.state, made)
    outcome = wording.in_language(position.campaign.language, editing)
    if not outcome.changes:
        return position
    return journal.append(position, outcome, **action_of(made, Entry.Kind.MARK, author))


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
