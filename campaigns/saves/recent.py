"""The last few positions that this process drew.

News makes every phone at a table ask for its page at once. The first reads the facts and works
the scene out, and the others draw theirs from that. Each still reads the campaign's own row, whose
count of updates says whether a position is the present one.
"""

from copy import copy
from threading import Lock
from time import monotonic
from typing import NamedTuple
from uuid import UUID

from campaigns.catalogue import games
from campaigns.models import Campaign
from campaigns.saves.position import Position

KEPT = 8
FRESH_SECONDS = 1


class _Kept(NamedTuple):
    position: Position
    until: float


_kept: dict[tuple[int, UUID, int], _Kept] = {}  # oldest first
_lock = Lock()


def _key(campaign: Campaign) -> tuple[int, UUID, int]:
    return campaign.pk, campaign.history, campaign.updates


def take(campaign: Campaign) -> Position:
    """The present position. One that was kept is the caller's alone until it is kept again."""
    with _lock:
        kept = _kept.pop(_key(campaign), None)
    if not kept or kept.until < monotonic():
        return Position.load(campaign)
    if kept.position.game is not games.find(campaign.owner_id, campaign.pack):
        return Position.load(campaign)
    position = copy(kept.position)
    position.campaign = campaign  # not every column raises the count
    return position


def keep(position: Position) -> None:
    """It holds all of its campaign's facts, as committed, and the caller is done with it."""
    campaign = position.campaign
    with _lock:
        _kept[_key(campaign)] = _Kept(position, monotonic() + FRESH_SECONDS)
        if len(_kept) > KEPT:
            del _kept[next(iter(_kept))]
