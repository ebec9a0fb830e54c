"""Moves the head to another entry. Undo, redo, rewind and repair all come to this.

A trip is planned outside the lock. The revision then says whether the plan still holds.
"""

from dataclasses import dataclass

from campaigns import routes
from campaigns.models import Campaign
from campaigns.position import Position, Save, Unplayable
from campaigns.stored import StoredDifference
from campaigns.writes import journal, titles
from scripts_engine import differences


@dataclass(frozen=True)
class Trip:
    route: routes.Route
    save: Save  # as it will be on arrival
    touched: set[str]  # the keys that change on the way
    net: dict[str, StoredDifference]  # what differs in the end, for the table page


def setting_out(campaign: Campaign, revision: int) -> Position:
    now = Position.load(campaign)
    if campaign.revision != revision:
        raise journal.Stale
    return now


def plan(now: Position, number: int) -> Trip:
    if not (route := routes.to(now.campaign, number)):
        raise journal.Stale
    return along(now, route)


def along(now: Position, route: routes.Route) -> Trip:
    save = route.follow(now.save)
    touched: set[str] = set()
    for entry in (*route.back, *route.forward):
        touched.update(entry.changes)
    return Trip(route, save, touched, _net(now, Position(now.campaign, save)))


def _net(now: Position, then: Position) -> dict[str, StoredDifference]:
    try:
        net = differences(now.state, then.state)
    except Unplayable:
        return {}  # Undo has to work even while the pack does not.
    return {key: {"before": change.before, "after": change.after} for key, change in net.items()}


def make(
    campaign: Campaign, trip: Trip, author: str, told: str, *, is_repair: bool = False
) -> Position:
    """The caller holds the lock, at the revision for which the trip was planned."""
    back, forward = trip.route.back, trip.route.forward
    if back:
        campaign.line.filter(number__range=(back[-1].number, back[0].number)).update(live=False)
    # A repair's new entries come live already.
    for some in routes.strides([entry.number for entry in forward if not entry.live]):
        campaign.entries.filter(number__in=some).update(live=True)
    if forward and forward[0].parent is None:
        titles.follow(campaign, back[-1], forward[0])
    trip.save.write(campaign, trip.touched)
    campaign.last_travel = {
        "told": told,
        "author": author,
        "changes": trip.net,
        "is_repair": is_repair,
    }
    return journal.arrive(campaign, trip.save, trip.route.target)
