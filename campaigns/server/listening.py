"""Sockets: listening at an address, and taking no more connections than there are handles for."""

import asyncio
import logging
import socket
import sys
import time
from collections.abc import Callable, Collection

from uvicorn.protocols.http.h11_impl import H11Protocol

logger = logging.getLogger(__name__)

BACKLOG = 2_048
HANDLES_WANTED = 10_000  # macOS grants little more
HANDLES_KEPT = 64  # for the database, templates and uploads
IDLE_SECONDS = 75  # longer than a proxy keeps its own idle connections
WAIT_SECONDS = 0.1


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    listener.setblocking(False)
    return listener


def cannot_listen(host: str, port: int, error: Exception) -> str:
    reason = str(getattr(error, "strerror", error)).partition(" (")[0]
    return f"Port {port} on {host} cannot be used: {reason}. Choose another with --port."


def claim_handles() -> int:
    """Raises this process's limit on open files, and says how many connections that allows."""
    handles = HANDLES_WANTED
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if hard != resource.RLIM_INFINITY:
            handles = min(max(soft, HANDLES_WANTED), hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (handles, hard))
    return handles - HANDLES_KEPT


class Door:
    """Accepts connections while there is room. The rest wait in the system's queue.

    asyncio's own server accepts until no handle is left for a page, and then logs every try.
    """

    def __init__(
        self, protocol: Callable[[], asyncio.Protocol], connections: Collection[H11Protocol]
    ) -> None:
        self.protocol = protocol
        self.connections = connections
        self.room = claim_handles()
        self.accepting: dict[str, asyncio.Task[None]] = {}
        self.idle_since: dict[tuple[H11Protocol, object], float] = {}
        self.quiet_until = 0.0

    def open(self, listener: socket.socket) -> None:
        task = asyncio.create_task(self._accept(listener))
        task.add_done_callback(lambda task: listener.close())
        self.accepting[listener.getsockname()[0]] = task

    async def close(self, address: str) -> None:
        task = self.accepting.pop(address)
        task.cancel()
        await asyncio.wait([task])

    def cut_off(self, address: str | None = None) -> None:
        """Drops the connections that were made to one address, or all of them."""
        for connection in list(self.connections):
            if address is None or (connection.server and connection.server[0] == address):
                connection.transport.abort()

    def drop_idlers(self) -> None:
        """uvicorn would wait for ever on a connection that never finishes asking."""
        now = time.monotonic()
        idle_since: dict[tuple[H11Protocol, object], float] = {}
        for connection in self.connections:
            if connection.cycle is None or connection.cycle.response_complete:
                spell = (connection, connection.cycle)
                idle_since[spell] = self.idle_since.get(spell, now)
        self.idle_since = idle_since
        for (connection, _), since in idle_since.items():
            if now - since >= IDLE_SECONDS:
                connection.transport.close()

    async def _accept(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        while True:
            if len(self.connections) >= self.room:
                await self._wait(f"{self.room} are open, which is all that `ulimit -n` allows")
                continue
            try:
                connection, _ = await loop.sock_accept(listener)
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                await loop.connect_accepted_socket(self.protocol, connection)
            except ConnectionError:
                continue  # the visitor gave up while waiting
            except OSError as error:
                await self._wait(str(error))

    async def _wait(self, reason: str) -> None:
        if time.monotonic() > self.quiet_until:
            logger.warning("New connections are waiting: %s.", reason)
            self.quiet_until = time.monotonic() + 600
        await asyncio.sleep(WAIT_SECONDS)
