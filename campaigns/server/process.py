"""Puts the server together, and runs it until it is told to stop."""

import asyncio
import socket
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from campaigns.server import connections, visitors
from campaigns.server.asgi import App, shut_down
from campaigns.server.bodies import BufferRequests, buffer_responses
from campaigns.server.listeners import LanListeners, Listener
from campaigns.server.streams import Poller, Streams

THREADS = 4
GRACE_SECONDS = 1  # for the answers that are under way at a stop
STOP_POLL_SECONDS = 0.1


def run(listening: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serves until a signal's handler raises an exception, and stops in good order.

    The event loop has a thread of its own, since on the main thread each uvicorn server would
    take the signals for itself.
    """
    stop = threading.Event()
    with ThreadPoolExecutor(1, "server") as thread:
        try:
            serving = thread.submit(_run_loop, listening, on_ready, stop)
            while not serving.done():
                wait([serving], STOP_POLL_SECONDS)  # on Windows, no signal ends an endless wait
        finally:
            stop.set()
    serving.result()


def _application(django: WSGIMiddleware, poller: Poller) -> App:
    """Returns Django's app, wrapped in the server's own layers from the innermost out."""
    app = buffer_responses(cast(App, django))
    app = BufferRequests(app, django.executor)
    app = Streams(app, django.executor, poller)
    if settings.HOSTED_URL:
        app = visitors.behind_proxy(app)
    return connections.counting_requests(app)


def _run_loop(
    listening: socket.socket, on_ready: Callable[[], None], stop: threading.Event
) -> None:
    # Windows's default loop would close a listening socket after one failed accept.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_serve(listening, on_ready, stop))


async def _serve(
    listening: socket.socket, on_ready: Callable[[], None], stop: threading.Event
) -> None:
    django = WSGIMiddleware(WSGIHandler(), workers=THREADS)  # type: ignore[arg-type]
    poller = Poller()
    # An error in any task ends them all, so it cannot leave a server that only seems to work.
    async with asyncio.TaskGroup() as tasks:
        serve = partial(Listener, _application(django, poller), tasks=tasks)
        lan = LanListeners(serve, listening.getsockname()[1])
        main = serve(listening)
        background = [tasks.create_task(poller.run())]
        if not settings.HOSTED_URL:
            await lan.start()
            background.append(tasks.create_task(lan.follow_addresses()))
        on_ready()

        while not stop.is_set():
            await asyncio.sleep(STOP_POLL_SECONDS)

        for task in background:
            task.cancel()
        poller.stop()
        await asyncio.gather(main.close(), lan.close())
        asyncio.get_running_loop().call_later(GRACE_SECONDS, connections.drop_all)
    shut_down(django.executor, THREADS)
    shut_down(poller.thread, 1)
