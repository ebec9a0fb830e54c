"""Keeps open the stream that Django's `news` view begins, without a thread or a connection."""

import asyncio
from concurrent.futures import Executor
from contextlib import suppress

from django import db
from django.urls import resolve

from campaigns.models import Role
from campaigns.server import visitors
from campaigns.server.asgi import (
    App,
    AsgiScope,
    Message,
    Receive,
    Send,
    header,
    in_thread,
    send_part,
    without,
)
from campaigns.server.watching import Follower, Watcher
from campaigns.views.playing import news

# Well within a proxy's usual minute. A page that hears nothing for twice this long reconnects.
HEARTBEAT_SECONDS = 15


class Streams:
    def __init__(self, app: App, pool: Executor, watcher: Watcher) -> None:
        self.app = app
        self.pool = pool
        self.watcher = watcher

    async def __call__(self, scope: AsgiScope, receive: Receive, send: Send) -> None:
        is_stream = False

        async def leaving_a_stream_open(message: Message) -> None:
            nonlocal is_stream
            if message["type"] == "http.response.start":
                kind = header(message, b"content-type").decode("latin-1")
                is_stream = scope["method"] == "GET" and kind == news.CONTENT_TYPE
                if is_stream:
                    message = message | {"headers": without(message, b"content-length")}
            elif is_stream:
                message = message | {"more_body": True}
            await send(message)

        await self.app(scope, receive, leaving_a_stream_open)
        if is_stream:
            await self._follow(scope, receive, send)
            await send_part(send, b"", last=True)

    async def _follow(self, scope: AsgiScope, receive: Receive, send: Send) -> None:
        campaign_id = resolve(scope["path"]).kwargs["campaign_id"]
        follower = Follower(campaign_id, visitors.session_key(scope), ended=self.watcher.stopped)
        hang_up = asyncio.create_task(_end_on_hang_up(follower, receive))
        self.watcher.followers.add(follower)
        try:
            while await self._goes_on(follower, scope):
                if follower.updates is not None:
                    await send_part(send, news.event(follower.updates))
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await follower.woken.wait()
                follower.woken.clear()
        finally:
            self.watcher.followers.remove(follower)
            hang_up.cancel()

    async def _goes_on(self, follower: Follower, scope: AsgiScope) -> bool:
        if follower.ended or not follower.in_doubt:
            return not follower.ended
        follower.in_doubt = False
        try:
            return await in_thread(
                self.pool, visitors.has_role, scope, follower.campaign_id, Role.VIEWER
            )
        except db.Error:
            return False  # the page reconnects, and is judged then


async def _end_on_hang_up(follower: Follower, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    follower.end()
