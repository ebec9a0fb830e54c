"""Changes to a deck that are not a plain draw."""

import json

from django.utils.translation import gettext as _

from campaigns.models import Campaign
from campaigns.saves.position import Position
from campaigns.writes.game import journal, play, repairs
from scripts_engine import Move, Refused
from scripts_engine.arguments import MAX_LINE
from scripts_engine.book import MAX_BOOK_LINES, ONCE


def shuffle_in(
    campaign: Campaign, revision: int, deck_id: str, names: list[str], author: str
) -> None:
    """Adds cards as a line would, so that a card which the deck has already is not doubled."""
    if not names:
        raise Refused(_("Type what to add."))
    if len(names) > MAX_BOOK_LINES or max(map(len, names)) > MAX_LINE:
        problem = _("Add up to %(count)s at a time, with up to %(length)s characters in each name.")
        raise Refused(problem % {"count": MAX_BOOK_LINES, "length": MAX_LINE})
    lines = json.dumps([{"add": deck_id, "item": name} for name in names])
    play.make_move(campaign, revision, Move("apply", {ONCE: [lines]}), author)


def change_last_draw(
    campaign: Campaign, revision: int, deck_id: str, card: str, author: str
) -> None:
    """Puts another card in place of the one that the last move drew, and keeps later marks."""
    position = Position.load(campaign)
    drawn, present = position.last_move, position.campaign.revision
    is_that_draw = drawn.move == "draw" and drawn.answers.get("deck") == [deck_id]
    if not (is_that_draw and position.campaign.last_move_revision <= revision <= present):
        raise journal.Stale
    if not card.strip():  # a draw with no card would pick one by chance
        raise Refused(_("Choose what you drew."))
    move = Move("draw", {"deck": [deck_id], "card": [card]})
    repairs.replace_last_move(campaign, drawn, move, author)
