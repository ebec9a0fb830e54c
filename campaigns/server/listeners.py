"""One stock uvicorn server for each address that Loremark listens at."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import closing, suppress

import uvicorn
from django import db
from django.conf import settings

from campaigns.hosting import network
from campaigns.hosting.network import sharing
from campaigns.server import connections
from campaigns.server.asgi import App
from campaigns.writes.people import gm_phones

POLL_SECONDS = 2  # for changes to the laptop's addresses


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listening = socket.create_server((host, port), family=family)
    # Connections inherit this. Without it, each body waits 40 ms for its headers' acknowledgement.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def listen_error(host: str, port: int, error: Exception) -> str:
    """Returns the message for an error of `listen`."""
    reason = str(getattr(error, "strerror", error)).partition(" (")[0]
    return f"Port {port} on {host} cannot be used: {reason}. Choose another with --port."


class Listener:
    """Serves an app on one socket, from when it is made until it is closed."""

    def __init__(self, app: App, listening: socket.socket, tasks: asyncio.TaskGroup) -> None:
        config = uvicorn.Config(
            app,
            interface="asgi3",
            http=connections.Guard,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,  # a link's key is in its query
            proxy_headers=False,
            server_header=False,
            backlog=connections.backlog(),
            timeout_keep_alive=connections.IDLE_SECONDS,
        )
        self.socket = listening
        self.server = uvicorn.Server(config)
        self.serving = tasks.create_task(self.server.serve([listening]))

    async def close(self) -> None:
        """Returns once no more connections are accepted. The requests under way go on."""
        self.server.should_exit = True
        while self.socket.fileno() != -1 and not self.serving.done():
            await asyncio.sleep(0.02)


class LanListeners:
    """Listens at a laptop's network addresses while sharing is on, as they come and go."""

    def __init__(self, serve: Callable[[socket.socket], Listener], port: int) -> None:
        self.serve = serve
        self.port = port
        self.listeners: dict[str, Listener] = {}
        self.own_hosts = list(settings.ALLOWED_HOSTS)
        self.lock = asyncio.Lock()
        self.is_closed = False

    async def start(self) -> None:
        """Lets the Share page switch sharing, and listens now if sharing is on already."""
        loop = asyncio.get_running_loop()
        sharing.port = self.port
        sharing.apply = lambda: asyncio.run_coroutine_threadsafe(self.update(), loop).result()
        await self.update()

    async def follow_addresses(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            before = sharing.addresses
            # The system may refuse to list its addresses while they change. It is asked again.
            with suppress(OSError, db.Error):
                await self.update()
                if sharing.addresses != before:
                    await asyncio.to_thread(_refresh_share_pages)

    async def update(self) -> None:
        """Opens and closes listeners, to match `sharing` and the laptop's present addresses."""
        async with self.lock:
            is_on = sharing.is_on and not self.is_closed
            wanted = network.addresses(first=sharing.chosen) if is_on else []
            for address in self.listeners.keys() - wanted:
                await self.listeners[address].close()
                del self.listeners[address]
                connections.drop_all(address)
            sharing.trouble = ""
            for address in wanted - self.listeners.keys():
                try:
                    self.listeners[address] = self.serve(listen(address, self.port))
                except OSError as error:
                    sharing.trouble = listen_error(address, self.port, error)
            sharing.addresses = [address for address in wanted if address in self.listeners]
            settings.ALLOWED_HOSTS = self.own_hosts + sharing.addresses

    async def close(self) -> None:
        """Stops accepting connections for good. The requests under way go on."""
        async with self.lock:
            self.is_closed = True
            await asyncio.gather(*(listener.close() for listener in self.listeners.values()))


def _refresh_share_pages() -> None:
    with closing(db.connection):
        gm_phones.notify_every_table()
