"""Keeps the number of open connections within the process's limit on open files.

uvicorn alone waits for ever on a client that never finishes its request or never reads the answer,
and accepts connections until no file handle is left to serve one.
"""

import asyncio
import logging
import sys
import time
from functools import cache
from typing import ClassVar

from uvicorn.protocols.http.h11_impl import H11Protocol

from campaigns.server.asgi import App, AsgiScope, Receive, Send

logger = logging.getLogger(__name__)

HANDLES_WANTED = 10_000  # macOS grants little more
HANDLES_ON_WINDOWS = 500  # its select() takes 512 sockets
HANDLES_RESERVED = 64  # for the database, templates and uploads
IDLE_SECONDS = 75  # longer than a proxy keeps its own idle connections
WARNING_SECONDS = 600

Address = tuple[str, int]


@cache
def raise_file_limit() -> int:
    """Raises this process's limit on open files as far as it needs, and returns the limit."""
    if sys.platform == "win32":
        return HANDLES_ON_WINDOWS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    handles = HANDLES_WANTED
    if hard != resource.RLIM_INFINITY:
        handles = min(max(soft, HANDLES_WANTED), hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (handles, hard))
    return handles


def backlog() -> int:
    """Returns how many connections asyncio may accept in one turn of its loop."""
    return raise_file_limit() // 16


def max_connections() -> int:
    """Returns how many connections may stay open. One too many takes four turns to close."""
    return raise_file_limit() - HANDLES_RESERVED - 4 * backlog()


class Guard(H11Protocol):
    """Drops a connection that keeps the server waiting, or that there is no room for.

    It overrides only the methods of `asyncio.Protocol`, and reads nothing of uvicorn's.
    """

    connected: ClassVar[dict[tuple[Address, Address], "Guard"]] = {}  # by server and client
    idle: ClassVar[dict["Guard", asyncio.TimerHandle]] = {}  # the longest idle comes first
    next_warning = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.guarded = transport
        client = transport.get_extra_info("peername") or ("", id(self))  # it has hung up already
        self.addresses = (transport.get_extra_info("sockname")[:2], client[:2])
        self.requests_under_way = 0
        self.is_unread = False
        Guard.connected[self.addresses] = self
        self.update_deadline()
        if len(Guard.connected) > max_connections():
            _warn_of_too_many()
            next(iter(Guard.idle)).drop()

    def connection_lost(self, exc: Exception | None) -> None:
        self.forget()
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        super().pause_writing()
        self.is_unread = True
        self.update_deadline()

    def resume_writing(self) -> None:
        super().resume_writing()
        self.is_unread = False
        self.update_deadline()

    def update_deadline(self) -> None:
        """Starts the deadline afresh if the server is waiting for the client, or else ends it."""
        if deadline := Guard.idle.pop(self, None):
            deadline.cancel()
        is_open = Guard.connected.get(self.addresses) is self
        if is_open and (self.is_unread or not self.requests_under_way):
            Guard.idle[self] = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.drop)

    def drop(self) -> None:
        self.forget()
        self.guarded.abort()

    def forget(self) -> None:
        if Guard.connected.get(self.addresses) is self:
            del Guard.connected[self.addresses]
        self.update_deadline()


def counting_requests(app: App) -> App:
    """Wraps an app, so that a connection's guard knows while a request is being answered."""

    async def counted(scope: AsgiScope, receive: Receive, send: Send) -> None:
        guard = Guard.connected.get((scope["server"], scope["client"]))
        if not guard:  # the connection has gone already
            return await app(scope, receive, send)
        guard.requests_under_way += 1
        guard.update_deadline()
        try:
            return await app(scope, receive, send)
        finally:
            guard.requests_under_way -= 1
            guard.update_deadline()

    return counted


def drop_all(host: str | None = None) -> None:
    """Drops the connections that were made to one of this computer's addresses, or all of them."""
    for (server, _), guard in list(Guard.connected.items()):
        if host in (None, server[0]):
            guard.drop()


def _warn_of_too_many() -> None:
    if time.monotonic() >= Guard.next_warning:
        Guard.next_warning = time.monotonic() + WARNING_SECONDS
        logger.warning(
            "%d connections are all that `ulimit -n` allows, so some are being dropped.",
            max_connections(),
        )
