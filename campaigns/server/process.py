"""Puts the server together, and runs it until it is told to stop."""

import asyncio
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import cast

import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from uvicorn.protocols.http.h11_impl import H11Protocol

from campaigns.server import tuning, visitors
from campaigns.server.asgi import App
from campaigns.server.bodies import Bodies
from campaigns.server.listening import IDLE_SECONDS, Door
from campaigns.server.phones import Phones
from campaigns.server.queueing import OneAtATime
from campaigns.server.streams import Streams
from campaigns.server.watching import Watcher

THREADS = 4
GRACE_SECONDS = 1  # for the answers that are under way at a stop


def run(listener: socket.socket, on_ready: Callable[[], None]) -> None:
    tuning.collect_less_often()
    server = Server(listener, on_ready)
    # uvicorn sees to the other signals. Under `nohup` this one stays ignored.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, server.handle_exit)
    with suppress(KeyboardInterrupt):  # raised again once the server has stopped in good order
        server.run(sockets=[])


def application(watcher: Watcher) -> App:
    # With no bound on the queue, a thread never waits for a slow reader.
    django = WSGIMiddleware(
        tuning.with_stack_room(WSGIHandler()), workers=THREADS, send_queue_size=0
    )
    app: App = Bodies(OneAtATime(cast(App, django)), django.executor)
    app = Streams(app, django.executor, watcher)
    return visitors.behind_proxy(app) if settings.HOSTED_URL else app


class Server(uvicorn.Server):
    """uvicorn, with a `Door` in place of its own listening."""

    def __init__(self, listener: socket.socket, on_ready: Callable[[], None]) -> None:
        self.listener = listener
        self.on_ready = on_ready
        self.watcher = Watcher()
        config = uvicorn.Config(
            application(self.watcher),
            interface="asgi3",
            loop="asyncio",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,  # a link's key is in its query
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=IDLE_SECONDS,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.door = Door(self._protocol, cast(set[H11Protocol], self.server_state.connections))
        self.door.open(self.listener)
        chores = [self.watcher.run(), self._drop_idlers()]
        if not settings.HOSTED_URL:
            phones = Phones(self.door, self.listener.getsockname()[1])
            await phones.start()
            chores.append(phones.follow())
        self.chores = [asyncio.create_task(chore) for chore in chores]
        self.on_ready()

    async def on_tick(self, counter: int) -> bool:
        for chore in self.chores:
            if chore.done():
                chore.result()  # a bug in one must not leave a server that only seems to work
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for chore in self.chores:
            chore.cancel()
        for address in list(self.door.accepting):
            await self.door.close(address)
        self.watcher.stop()
        asyncio.get_running_loop().call_later(GRACE_SECONDS, self.door.cut_off)
        await super().shutdown(sockets)

    def _protocol(self) -> asyncio.Protocol:
        return H11Protocol(self.config, self.server_state, app_state={})

    async def _drop_idlers(self) -> None:
        while True:
            await asyncio.sleep(5)
            self.door.drop_idlers()
