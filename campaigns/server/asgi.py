"""ASGI's types, and helpers for its messages and for calling Django from the event loop."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from typing import Any, TypeVar

from django.db import close_old_connections, connections

AsgiScope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[AsgiScope, Receive, Send], Awaitable[None]]

T = TypeVar("T")


def header(message: AsgiScope | Message, name: bytes) -> bytes:
    """Returns a header's values, joined by commas."""
    return b",".join(value for each, value in message["headers"] if each == name)


def headers_without(message: AsgiScope | Message, *names: bytes) -> list[tuple[bytes, bytes]]:
    """Returns the headers of a request or a response, less those named."""
    return [(name, value) for name, value in message["headers"] if name not in names]


async def send_body(send: Send, body: bytes, *, last: bool = False) -> None:
    await send({"type": "http.response.body", "body": body, "more_body": not last})


async def in_thread(pool: Executor, work: Callable[..., T], *arguments: Any) -> T:
    """Returns the result of a function that may use the database, called on a thread."""

    def run() -> T:
        close_old_connections()  # as Django does before a request, in case the database restarted
        return work(*arguments)

    return await asyncio.get_running_loop().run_in_executor(pool, run)


def shut_down(pool: Executor, threads: int) -> None:
    """Ends a pool's threads, once each has closed its own database connection."""
    each_has_one = threading.Barrier(threads)

    def close() -> None:
        each_has_one.wait()
        connections.close_all()

    for _ in range(threads):
        pool.submit(close)
    pool.shutdown()
