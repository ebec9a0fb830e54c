"""The title that a pack makes from a set-up, for a campaign that its GM has not named."""

from campaigns import limits
from campaigns.models import Campaign, Entry
from campaigns.saves.position import Position, Save, Unplayable
from scripts_engine import PackError, State
from scripts_engine.expressions import Scope, plain
from scripts_engine.pack import Pack


def generated(pack: Pack, state: State) -> str:
    """Returns the title that a pack gives to a new campaign."""
    title = plain(pack.setup.title(Scope(pack, state))) or pack.about.title
    return title[: limits.TITLE]


def follow(campaign: Campaign, old_start: Entry, new_start: Entry) -> None:
    """Gives the campaign the new set-up's title, if it had the old one's. The caller saves it."""
    try:
        if campaign.title == _given_by(campaign, old_start):
            campaign.title = _given_by(campaign, new_start)
    except (PackError, Unplayable):
        return  # Redo has to work even while the pack does not.


def _given_by(campaign: Campaign, start: Entry) -> str:
    position = Position(campaign, Save())
    position.save.apply(start)
    return generated(position.pack, position.state)
