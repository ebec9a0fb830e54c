"""Marks. Those of several phones all count, so none needs to have seen the latest."""

from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _

from campaigns.models import Campaign, Entry, new_uid
from campaigns.saves.physical_table import battle_of
from campaigns.saves.position import Position
from campaigns.writes.game import book, journal, wording
from campaigns.writes.game.entries import action_of
from scripts_engine import Key, Move, tidy
from scripts_engine.book import with_item_renamed
from scripts_engine.expressions import escape_bold, plain
from scripts_engine.facts import DeclaredFact, OwnList
from scripts_engine.play import answers_to_store, make_mark


def mark(
    campaign: Campaign,
    revision: int,
    made: Move,
    author: str,
    *,
    seen: str | None = None,
    tap: str = "",
) -> Position:
    """Makes a mark, and returns the new position. `seen` is the text that the page showed."""
    with journal.locked(campaign, tap=tap) as campaign:
        position = Position.load_locked(campaign)
        return mark_on(position, revision, made, author, seen)


def mark_on(
    position: Position, revision: int, made: Move, author: str, seen: str | None = None
) -> Position:
    """Makes a mark under the caller's lock. A mark that changes nothing makes no entry."""
    if not 0 <= revision <= position.campaign.revision:
        raise journal.Stale
    fact = position.scene.scope.declaration(Key.parse(made.name))
    if fact and fact.mark and fact.lasts == "battle":
        _check_battle(position, revision)
    made = replace(made, id=new_uid())
    marking = partial(make_mark, position.pack, position.state, made)
    outcome = wording.in_language(position.campaign.language, marking)
    if not outcome.changes:
        return position
    if fact and fact.holds_text:
        _check_clash(position, revision, fact, made, seen)
    stored = replace(made, answers=answers_to_store(made))
    after = journal.append(position, outcome, **action_of(stored, Entry.Kind.MARK, author))
    if isinstance(fact, OwnList) and "name" in made.answers:
        _rename_in_book(fact, Key.parse(made.name), position, after, author)
    return after


def _rename_in_book(
    fact: OwnList, key: Key, before: Position, after: Position, author: str
) -> None:
    """Renames an item in the book's lines, if a mark has renamed it."""
    old, new = _item_names(fact, key, before), _item_names(fact, key, after)
    if key in old and key in new and old[key] != new[key]:
        change = partial(
            with_item_renamed,
            field_id=key.name.removeprefix("_"),
            old=old[key],
            new=new[key],
            for_everyone=not key.owner and old[key] not in new.values(),
        )
        book.rewrite_lines(after.campaign, change, author)


def _item_names(fact: OwnList, key: Key, position: Position) -> dict[Key, str]:
    items = fact.present_items(position.scene.scope, key.whole)
    return {item.key: str(item.name) for item in items}


def _check_battle(position: Position, revision: int) -> None:
    """Raises `Stale` if the page at this revision showed another battle than the present one."""
    for ended_at, battle in position.campaign.battles:
        if revision < ended_at:
            if battle != battle_of(position.state):
                raise journal.Stale(_("That change was for a battle that is over."))
            return


def _check_clash(
    position: Position, revision: int, fact: DeclaredFact, made: Move, seen: str | None
) -> None:
    """Raises `Stale` if someone else has changed a fact's text since the page showed it."""
    scope, key = position.scene.scope, Key.parse(made.name)
    present = fact.as_typed(scope, key)
    if seen is None:
        has_changed = _has_changed_since(position, revision, made.name)
    else:
        has_changed = tidy(plain(seen)) != plain(present)
    if has_changed:
        if present:
            problem = _("Someone else has just changed **%(name)s** to “%(text)s”.")
        else:
            problem = _("Someone else has just cleared **%(name)s**.")
        raise journal.Stale(
            problem % {"name": fact.title(scope, key), "text": escape_bold(present)}
        )


def _has_changed_since(position: Position, revision: int, key: str) -> bool:
    """Returns whether a fact may have changed after that revision.

    A revision adds at most one entry, unless it is a repair, so only that many entries are new.
    """
    campaign, origin = position.campaign, position.origins.get(key)
    return bool(origin and origin.entry > campaign.entry_count - (campaign.revision - revision))
