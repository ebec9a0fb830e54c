"""Lets a request finish before the next begins, unless it turns out to be slow.

Threads cannot run Python side by side. Those that try pass the interpreter to and fro at every
query, and all finish later than they would have in a queue.
"""

import asyncio

from campaigns.server.asgi import App, AsgiScope, Receive, Send

HEAD_START_SECONDS = 0.03  # longer than a tap or a page takes


class OneAtATime:
    def __init__(self, app: App) -> None:
        self.app = app
        self.queue = asyncio.Lock()

    async def __call__(self, scope: AsgiScope, receive: Receive, send: Send) -> None:
        async with self.queue:
            answer = asyncio.ensure_future(self.app(scope, receive, send))
            await asyncio.wait([answer], timeout=HEAD_START_SECONDS)
        await answer
