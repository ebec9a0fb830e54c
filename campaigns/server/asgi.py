"""The shapes of ASGI, and the threads on which Django's synchronous code runs."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from typing import Any, TypeVar

from django.db import close_old_connections

AsgiScope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[AsgiScope, Receive, Send], Awaitable[None]]

T = TypeVar("T")


def header(message: AsgiScope | Message, name: bytes) -> bytes:
    return b",".join(value for each, value in message["headers"] if each == name)


def without(message: AsgiScope | Message, *names: bytes) -> list[tuple[bytes, bytes]]:
    """The other headers of a request or a response."""
    return [(name, value) for name, value in message["headers"] if name not in names]


async def send_part(send: Send, body: bytes, *, last: bool = False) -> None:
    await send({"type": "http.response.body", "body": body, "more_body": not last})


async def in_thread(pool: Executor, work: Callable[..., T], *arguments: Any) -> T:
    def run() -> T:
        close_old_connections()  # as Django does before a request, in case the database restarted
        return work(*arguments)

    return await asyncio.get_running_loop().run_in_executor(pool, run)
