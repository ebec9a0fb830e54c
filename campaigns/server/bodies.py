"""Buffers the bodies of requests and responses, in a temporary file if they are large.

So a slow client holds none of the few threads, and little memory. A request's size is checked
first, so a stranger's upload never reaches the disk.
"""

import asyncio
import re
from concurrent.futures import Executor
from contextlib import suppress
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO

from django import db
from django.template.loader import render_to_string
from django.urls import reverse

from campaigns import limits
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

PHOTOS = re.compile(r"/campaigns/([0-9]{1,18})/photos/")
STALL_SECONDS = 60
LINGER_SECONDS = 5
CHUNK_BYTES = 64 * 1024
RESPONSE_BYTES_IN_MEMORY = 1_000_000


class TooLarge(Exception):
    """The body is more than its sender may send to that address."""


def file_limit(scope: AsgiScope) -> int:
    """Returns the size of the file that this request may carry beside its form."""
    if scope["path"] == reverse("import") and visitors.is_signed_in(scope):
        return limits.FILE_BYTES
    if photos := PHOTOS.fullmatch(scope["path"]):
        visit = visitors.visit(scope, int(photos[1]))
        if visit and visit.may_play:
            return limits.PHOTO_UPLOAD_BYTES
    return 0


def buffer_responses(app: App) -> App:
    """Wraps an app, so that it writes its whole response at once, however slowly that is read."""

    async def buffered(scope: AsgiScope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(RESPONSE_BYTES_IN_MEMORY) as body:
            start: Message = {}
            failure: OSError | None = None

            async def keep(message: Message) -> None:
                nonlocal failure
                if message["type"] == "http.response.start":
                    start.update(message)
                    return
                try:
                    body.write(message.get("body", b""))
                except OSError as error:
                    failure = error  # raised later, or the app's thread would wait for ever

            await app(scope, receive, keep)
            if failure:
                raise failure
            size = body.tell()
            body.seek(0)
            await send(start)
            while size - body.tell() > CHUNK_BYTES:
                await send_body(send, body.read(CHUNK_BYTES))
            await send_body(send, body.read(), last=True)

    return buffered


class BufferRequests:
    """Receives a request's whole body before the app is called, or refuses it."""

    def __init__(self, app: App, pool: Executor) -> None:
        self.app = app
        self.pool = pool

    async def __call__(self, scope: AsgiScope, receive: Receive, send: Send) -> None:
        declared = int(header(scope, b"content-length") or 0)
        is_chunked = bool(header(scope, b"transfer-encoding"))
        if not (declared or is_chunked):
            return await self.app(scope, receive, send)
        file_bytes = 0
        with SpooledTemporaryFile(limits.FORM_BYTES) as body:
            try:
                if is_chunked or declared > limits.FORM_BYTES:
                    file_bytes = await in_thread(self.pool, file_limit, scope)
                await _receive_body(receive, body, declared, limits.FORM_BYTES + file_bytes)
            except TooLarge:
                context = {"megabytes": file_bytes // 10**6}
                await _refuse(receive, send, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, context)
            except (TimeoutError, ConnectionError):
                await _refuse(receive, send, HTTPStatus.REQUEST_TIMEOUT, {})
            except (OSError, db.Error):
                await _refuse(receive, send, HTTPStatus.SERVICE_UNAVAILABLE, {})
            else:
                await self._call_app(scope, body, send)
        return None

    async def _call_app(self, scope: AsgiScope, body: IO[bytes], send: Send) -> None:
        size = body.tell()
        body.seek(0)

        async def replay() -> Message:
            chunk = body.read(CHUNK_BYTES)
            return {"type": "http.request", "body": chunk, "more_body": body.tell() < size}

        headers = headers_without(scope, b"content-length", b"transfer-encoding")
        headers.append((b"content-length", b"%d" % size))
        await self.app(scope | {"headers": headers}, replay, send)


async def _receive_body(receive: Receive, body: IO[bytes], declared: int, limit: int) -> None:
    if declared > limit:
        raise TooLarge
    while True:
        async with asyncio.timeout(STALL_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        if body.tell() + len(message["body"]) > limit:
            raise TooLarge
        body.write(message["body"])
        if not message["more_body"]:
            return


async def _refuse(
    receive: Receive, send: Send, status: HTTPStatus, context: dict[str, int]
) -> None:
    page = render_to_string("not-received.html", context | {"status": status.value}).encode()
    headers = [
        (b"content-type", b"text/html; charset=utf-8"),
        (b"content-length", b"%d" % len(page)),
        (b"content-security-policy", b"default-src 'self'"),
        (b"connection", b"close"),
    ]
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send_body(send, page)
    # A sender that is cut off in mid-upload shows its own error instead of this page.
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            while (await receive()).get("more_body"):
                pass
    await send_body(send, b"", last=True)
