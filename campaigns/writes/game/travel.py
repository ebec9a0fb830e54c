"""Moves the head to another entry. Undo, redo, rewind and repair all come to this.

A trip is planned outside the lock. The revision then says whether the plan still holds.
"""

from contextlib import suppress
from dataclasses import dataclass

from campaigns import languages
from campaigns.models import Campaign
from campaigns.saves import routes, summaries
from campaigns.saves.physical_table import PhysicalTable, battle_of
from campaigns.saves.position import Position, Save, Unplayable
from campaigns.writes.game import journal, titles
from scripts_engine import PackError, differences


@dataclass(frozen=True)
class Trip:
    route: routes.Route
    now: Position
    save: Save  # as it will be on arrival
    touched: set[str]  # the keys that change on the way


def setting_out(campaign: Campaign, revision: int) -> Position:
    """Returns the present position, or raises `Stale` if it is not at this revision."""
    now = Position.load(campaign)
    if campaign.revision != revision:
        raise journal.Stale
    return now


def plan(now: Position, number: int) -> Trip:
    """Returns the trip from the head to an entry. Raises `Stale` if the head has moved."""
    if not (route := routes.to(now.campaign, number)):
        raise journal.Stale
    return along(now, route)


def along(now: Position, route: routes.Route) -> Trip:
    """Returns the trip that follows a route, with the facts at its end."""
    save = route.follow(now.save)
    touched: set[str] = set()
    for entry in (*route.back, *route.forward):
        touched.update(entry.changes)
    return Trip(route, now, save, touched)


def make(
    campaign: Campaign,
    trip: Trip,
    author: str,
    notice: str,
    *,
    step: str = "",
    is_repair: bool = False,
) -> Position:
    """Moves the head as planned. The caller holds the lock, at the plan's revision.

    `notice` is stored in English, so that each device can show it in its own language.
    """
    back, forward = trip.route.back, trip.route.forward
    if back:
        left_behind = campaign.live_branch.filter(number__range=(back[-1].number, back[0].number))
        left_behind.update(live=False)
    # A repair's new entries come live already.
    for some in routes.in_batches([entry.number for entry in forward if not entry.live]):
        campaign.entries.filter(number__in=some).update(live=True)
    if forward and forward[0].parent is None:
        titles.follow(campaign, back[-1], forward[0])
    trip.save.write(campaign, trip.touched)
    campaign.undo_notice = {"told": notice, "step": step, "author": author, "is_repair": is_repair}
    then = trip.now.at(trip.save, campaign)
    with suppress(PackError, Unplayable):  # Undo has to work even while the pack does not.
        _update_physical_table(trip, then)
    with languages.speaking(campaign.language):
        journal.remember(trip.now, then, author, summaries.of_travel(campaign.undo_notice))
    journal.arrive(then, trip.route.target)
    return then


def _update_physical_table(trip: Trip, then: Position) -> None:
    table = PhysicalTable.of(then.campaign.physical_table)
    table.clear_ticked(trip.now.scene.scope)
    table.fall_behind(then.scene.scope, differences(trip.now.state, then.state))
    table.retrace(trip.route.back, trip.route.forward, battle_of(then.state))
    then.campaign.physical_table = table.stored()
