"""The journal: a tree of entries, and a head that points to one of them.

The callers of `append` and `travel` hold the campaign's lock.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from campaigns.models import BREAK, Campaign, Entry
from campaigns.position import LAST_TAPS, Position, Save, Unplayable
from scripts_engine import AT, STOP, TO_ACT, Outcome, PackError, Reading, Tested
from scripts_engine.pack import Pack

INSTANT = timedelta(microseconds=1)


class Stale(Exception):
    """The page that asked for a change had not seen the latest one."""


@contextmanager
def locked(campaign: Campaign, revision: int | None = None) -> Iterator[Campaign]:
    """One transaction with the campaign's row locked. Gives the row as it now stands."""
    with transaction.atomic():
        present = Campaign.objects.select_for_update().get(pk=campaign.pk)
        if revision is not None and present.revision != revision:
            raise Stale
        yield present


def notify_devices(campaign: Campaign, **fields: Any) -> None:
    """Stores a change that leaves the game as it is, and has the other devices look again."""
    Campaign.objects.filter(pk=campaign.pk).update(updates=F("updates") + 1, **fields)


def draft(
    pack: Pack,
    save: Save,
    parent: Entry | None,
    outcome: Outcome,
    *,
    number: int,
    made_at: datetime,
    **fields: Any,
) -> Entry:
    """An unsaved entry for an outcome. `save` stands at `parent`, and is moved on to the entry."""
    evening = 1
    if parent:
        made_at = max(made_at, parent.made_at + INSTANT)  # in order, even if the clock goes back
        evening = parent.evening + (made_at - parent.made_at >= BREAK)
    origins, was = save.origins_in(pack), save.origins.get
    stop = outcome.changes[STOP].after if STOP in outcome.changes else save.stored.get(STOP)
    entry = Entry(
        number=number,
        parent=parent.number if parent else None,
        evening=evening,
        made_at=made_at,
        part=save.stored.get(AT) or "",
        stop=save.stored.get(STOP) or "",
        seat=save.stored.get(TO_ACT) or "",
        told=outcome.told,
        read=" ".join(outcome.read),
        readings=[_stored(reading, origins, number, made_at) for reading in outcome.readings],
        todo=outcome.todo,
        rulings=outcome.rulings,
        turnings=outcome.untaken,
        changes={
            key: {"before": c.before, "after": c.after, "source": c.source, "was": was(key)}
            for key, c in outcome.changes.items()
        },
        ending=stop if stop in pack.endings else "",
        **fields,
    )
    save.apply(entry)
    return entry


def _stored(
    reading: Reading, origins: dict[str, Any], number: int, made_at: datetime
) -> dict[str, Any]:
    """A reading, with the entry that had last changed each fact that it tested."""

    def stored(tested: Tested) -> dict[str, Any]:
        own = [number, tested.source, made_at.isoformat()]
        origin = origins.get(tested.key) if tested.source is None else own
        return {"key": tested.key, "value": tested.value, "origin": origin}

    return {
        "passage": reading.passage,
        "label": reading.label,
        "title": reading.title,
        "text": reading.text,
        "because": reading.because,
        "tested": [stored(tested) for tested in reading.tested],
        "turnings": reading.untaken,
    }


def append(position: Position, outcome: Outcome, **fields: Any) -> Position:
    """Adds an entry after the head, and makes it the head."""
    campaign, save = position.campaign, position.save.copy()
    # Enough to date the new entry and to list the taps before it. The other columns are heavy.
    earlier = campaign.latest(LAST_TAPS - 1, only=("number", "made_at", "evening", "told"))
    parent = earlier[-1] if earlier else None
    campaign.entry_count += 1
    fields |= {"campaign": campaign, "number": campaign.entry_count, "made_at": timezone.now()}
    entry = draft(position.pack, save, parent, outcome, **fields)
    entry.save()
    save.write(campaign, entry.changes)
    campaign.redo, campaign.last_travel = [], {}
    after = _arrive(campaign, save, entry.number)
    after.last_taps = [*earlier, entry]  # spares the page a query
    return after


@dataclass(frozen=True)
class Route:
    """The way from the head to another entry: back up the tree, and then down."""

    target: int
    back: list[Entry]
    forward: list[Entry]

    def follow(self, save: Save) -> Save:
        save = save.copy()
        for entry in self.back:
            save.revert(entry)
        for entry in self.forward:
            save.apply(entry)
        return save


def route_to(campaign: Campaign, number: int) -> Route:
    aside = campaign.entries.filter(live=False, number__lte=number)
    parents = dict(aside.values_list("number", "parent"))
    numbers: list[int] = []
    fork: int | None = number
    while fork and fork in parents:
        numbers.append(fork)
        fork = parents[fork]
    back = campaign.line.filter(number__gt=fork or 0).reverse()
    return Route(number, list(back), list(aside.filter(number__in=numbers).order_by("number")))


def travel(position: Position, route: Route) -> Position:
    """Moves the head. Undo, redo, rewind and repair all come to this."""
    campaign, save = position.campaign, route.follow(position.save)
    for entries, live in ((route.back, False), (route.forward, True)):
        campaign.entries.filter(number__in=[entry.number for entry in entries]).update(live=live)
    save.write(campaign, (key for entry in (*route.back, *route.forward) for key in entry.changes))
    return _arrive(campaign, save, route.target)


def _arrive(campaign: Campaign, save: Save, head: int) -> Position:
    position = Position(campaign, save)
    campaign.head, campaign.played_at, campaign.score = head, timezone.now(), final_score(position)
    campaign.revision += 1
    campaign.updates += 1
    campaign.save(update_fields=_MOVING_FIELDS)
    return position


_MOVING_FIELDS = (
    *("head", "entry_count", "revision", "updates", "played_at"),
    *("score", "redo", "last_travel", "to_enter"),
)


def final_score(position: Position) -> int | None:
    try:
        return position.scene.score if position.scene.stop.ending else None
    except (PackError, Unplayable):
        return None  # Undo has to work even while the pack does not.
