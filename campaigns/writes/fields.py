"""A group's own fields. Each edit is a mark in the journal, so it can be undone."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction

from campaigns.catalogue import library
from campaigns.catalogue.layouts import Layout
from campaigns.models import Campaign, Entry, new_uid
from campaigns.saves.position import Position
from campaigns.writes import journal, play
from scripts_engine import Move, tidy
from scripts_engine.play import adding_fields, edit_fields


def edit(campaign: Campaign, revision: int, made: Move, author: str) -> Position:
    with journal.locked(campaign, revision, but_for_marks=True) as campaign:
        position = Position.load_locked(campaign)
        made = replace(made, id=new_uid())
        outcome = edit_fields(position.pack, position.state, made)
        if not outcome.changes:
            return position
        fields = {"kind": Entry.Kind.MARK, "move": made.name, "answers": made.answers}
        return journal.append(position, outcome, uid=made.id, author=author, **fields)


@transaction.atomic
def begin_with(owner: User, layout: Layout) -> Campaign:
    game = library.find(library.ANY_GAME)
    assert game
    campaign = play.begin(owner, game, tidy(layout.title), {})
    edit(campaign, campaign.revision, adding_fields(layout.fields), owner.get_username())
    return campaign
