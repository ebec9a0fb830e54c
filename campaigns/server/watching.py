"""Learns of changes by asking the database, which serves any number of processes alike."""

import asyncio
import logging
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count

from django import db
from django.contrib.sessions.models import Session
from django.db.models.expressions import RawSQL
from django.utils import timezone

from campaigns.models import Campaign, Guest
from campaigns.server.asgi import in_thread

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.05
LOOKS_A_REVIEW = 20


@dataclass(eq=False)
class Follower:
    """One open stream."""

    campaign_id: int
    session_key: str
    updates: int | None = None
    grounds: object = None  # the stored things that its access was last decided on
    in_doubt: bool = False
    ended: bool = False
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def end(self) -> None:
        self.ended = True
        self.woken.set()


class Watcher:
    """One thread and one database connection, however many follow."""

    def __init__(self) -> None:
        self.followers: set[Follower] = set()
        self.stopped = False
        self.thread = ThreadPoolExecutor(1, "watcher")

    async def run(self) -> None:
        was_failing = False
        for look in count():
            await asyncio.sleep(LOOK_SECONDS)
            if not self.followers:
                continue
            try:
                await self._look_for_news()
                if look % LOOKS_A_REVIEW == 0:
                    await self._review_access()
                was_failing = False
            except db.Error as error:
                if not was_failing:
                    logger.warning("Live updates are waiting for the database: %s", error)
                was_failing = True
                await asyncio.sleep(1)

    def stop(self) -> None:
        self.stopped = True
        for follower in self.followers:
            follower.end()

    async def _look_for_news(self) -> None:
        followers = list(self.followers)
        counts = await in_thread(self.thread, _updates, followers)
        for follower in followers:
            updates = counts.get(follower.campaign_id)
            if updates != follower.updates:
                follower.updates = updates
                follower.woken.set()

    async def _review_access(self) -> None:
        followers = list(self.followers)
        all_grounds = await in_thread(self.thread, _grounds, followers)
        for follower, grounds in zip(followers, all_grounds, strict=True):
            if grounds != follower.grounds:
                follower.grounds = grounds
                follower.in_doubt = True
                follower.woken.set()


def _updates(followers: list[Follower]) -> dict[int, int]:
    campaigns = Campaign.objects.filter(pk__in=_campaign_ids(followers))
    return dict(campaigns.values_list("pk", "updates"))


def _campaign_ids(followers: list[Follower]) -> RawSQL:
    """Written out, since binding hundreds of numbers one by one takes longer than the query."""
    ids = {each.campaign_id for each in followers}
    return RawSQL(",".join(f"{number:d}" for number in ids), [])


def _grounds(followers: list[Follower]) -> list[object]:
    """What each one's access rests on. This decides nothing: a change only has it asked again."""
    ids = _campaign_ids(followers)
    tables: dict[int, list[object]] = defaultdict(list)
    campaigns = Campaign.objects.filter(pk__in=ids)
    for row in campaigns.values_list("pk", "binned", "owner__password", "owner__is_active"):
        tables[row[0]].append(row)
    for guest in Guest.objects.filter(campaign__in=ids).order_by("pk").values():
        tables[guest["campaign_id"]].append(guest)
    keys = {each.session_key for each in followers}
    unexpired = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    sessions = dict(unexpired.values_list("pk", "session_data"))
    return [(tables[each.campaign_id], sessions.get(each.session_key)) for each in followers]
