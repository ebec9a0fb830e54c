"""Keeps open the event stream that Django's `events` view begins, without a thread or a connection.

Changes are found by polling the database, which serves any number of processes alike.
"""

import asyncio
import logging
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

from django import db
from django.urls import resolve

from campaigns.models import Campaign
from campaigns.server import visitors
from campaigns.server.asgi import (
    App,
    AsgiScope,
    Message,
    Receive,
    Send,
    header,
    headers_without,
    in_thread,
    send_body,
)
from campaigns.views.playing import events

logger = logging.getLogger(__name__)

# Well within a proxy's usual minute. A page that hears nothing for twice this long reconnects.
HEARTBEAT_SECONDS = 15
POLL_SECONDS = 0.05
RETRY_SECONDS = 1

Version = tuple[object, ...]  # of a campaign: a stream is woken when it differs


@dataclass(eq=False)
class Subscriber:
    """One open stream."""

    campaign_id: int
    version: Version | None = ()  # None once the campaign is gone
    has_ended: bool = False
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def end(self) -> None:
        self.has_ended = True
        self.woken.set()

    async def wait(self) -> None:
        """Returns once it is woken, or a heartbeat is due."""
        with suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await self.woken.wait()
        self.woken.clear()


class Poller:
    """Wakes the subscribers whose campaigns have changed, with one query for them all."""

    def __init__(self) -> None:
        self.subscribers: set[Subscriber] = set()
        self.has_stopped = False
        self.thread = ThreadPoolExecutor(1, "poller")

    async def run(self) -> None:
        was_failing = False
        while True:
            await asyncio.sleep(RETRY_SECONDS if was_failing else POLL_SECONDS)
            try:
                await self.poll()
                was_failing = False
            except db.Error as error:
                if not was_failing:
                    logger.warning("Live updates are waiting for the database: %s", error)
                was_failing = True

    async def poll(self) -> None:
        subscribers = list(self.subscribers)  # streams open and close during the query
        if not subscribers:
            return
        campaign_ids = {subscriber.campaign_id for subscriber in subscribers}
        versions = await in_thread(self.thread, _versions, campaign_ids)
        for subscriber in subscribers:
            version = versions.get(subscriber.campaign_id)
            if version != subscriber.version:
                subscriber.version = version
                subscriber.woken.set()

    def stop(self) -> None:
        """Ends every stream, and any that opens later."""
        self.has_stopped = True
        for subscriber in self.subscribers:
            subscriber.end()


def _versions(campaign_ids: set[int]) -> dict[int, Version]:
    campaigns = Campaign.objects.filter(pk__in=campaign_ids, binned=False)
    return {row[0]: row for row in campaigns.values_list("pk", "history", "updates")}


class Streams:
    """Leaves the `events` view's response open, and sends the later events on it."""

    def __init__(self, app: App, pool: Executor, poller: Poller) -> None:
        self.app = app
        self.pool = pool
        self.poller = poller

    async def __call__(self, scope: AsgiScope, receive: Receive, send: Send) -> None:
        is_stream = False

        async def send_but_leave_open(message: Message) -> None:
            nonlocal is_stream
            if message["type"] == "http.response.start":
                content_type = header(message, b"content-type").decode("latin-1")
                is_stream = scope["method"] == "GET" and content_type == events.CONTENT_TYPE
                if is_stream:
                    message = message | {"headers": headers_without(message, b"content-length")}
            elif is_stream:
                message = message | {"more_body": True}
            await send(message)

        await self.app(scope, receive, send_but_leave_open)
        if is_stream:
            await self._send_events(scope, receive, send)
            await send_body(send, b"", last=True)

    async def _send_events(self, scope: AsgiScope, receive: Receive, send: Send) -> None:
        campaign_id = resolve(scope["path"]).kwargs["campaign_id"]
        subscriber = Subscriber(campaign_id)
        if self.poller.has_stopped:
            return
        disconnect = asyncio.create_task(_end_on_disconnect(subscriber, receive))
        self.poller.subscribers.add(subscriber)
        try:
            while event := await self._next_event(subscriber, scope):
                await send_body(send, event)
        finally:
            self.poller.subscribers.remove(subscriber)
            disconnect.cancel()

    async def _next_event(self, subscriber: Subscriber, scope: AsgiScope) -> bytes | None:
        """Returns the next event, or None to end the stream. Access is checked for each one."""
        await subscriber.wait()
        while not subscriber.has_ended:
            try:
                visit = await in_thread(self.pool, visitors.visit, scope, subscriber.campaign_id)
            except db.Error:
                await asyncio.sleep(RETRY_SECONDS)  # nothing is sent until access can be checked
            else:
                return events.event(visit.campaign) if visit else None
        return None


async def _end_on_disconnect(subscriber: Subscriber, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    subscriber.end()
