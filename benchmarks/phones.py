"""A device with the table page open, doing what the page's scripts do."""

import socket
import threading
from collections.abc import Mapping
from contextlib import suppress
from http.client import HTTPException
from time import perf_counter
from typing import Any, Self

from benchmarks.devices import Device, Reply, WrongAnswer
from benchmarks.tables import found

FAULTS = (HTTPException, OSError, WrongAnswer)


class Phone:
    """As a context manager, it follows the stream on a thread, and fetches the page on news."""

    def __init__(self, device: Device, url: str) -> None:
        self.device = device
        self.url = url
        self.shown = 0  # the page's count of updates
        self.shown_at: dict[int, float] = {}
        self.fetches: list[float] = []  # how long each took
        self.errors: list[str] = []
        self.screen = threading.Condition()  # held for a request: a page makes one at a time
        self.is_leaving = False

    def __enter__(self) -> Self:
        self.device.headers_for_taps(self.url)
        self._show(self.device.get(self.url))
        self.socket, self.stream = self.device.open_stream(f"{self.url}news/")
        self.follower = threading.Thread(target=self._follow)
        self.follower.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.is_leaving = True
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)
        self.follower.join()
        self.stream.close()
        self.socket.close()

    def tap(self, path: str, fields: Mapping[str, Any]) -> int:
        """Gives the count of updates on the page that follows it. A mark's has to be fetched."""
        with self.screen:
            reply = self.device.post(self.url + path, fields, by_script=True, expect=200)
            if reply.headers.get_content_type() == "text/html":
                self._show(reply)
            else:
                self._fetch()
            return self.shown

    def reached(self, updates: int, timeout: float) -> float | None:
        """The moment at which it first showed a page that new."""
        with self.screen:
            self.screen.wait_for(lambda: self.shown >= updates, timeout)
            moments = [at for count, at in self.shown_at.items() if count >= updates]
        return min(moments, default=None)

    def _show(self, page: Reply) -> None:
        with self.screen:
            self.shown = int(found(r'data-updates="(\d+)"', page))
            self.shown_at.setdefault(self.shown, perf_counter())
            self.screen.notify_all()

    def _follow(self) -> None:
        try:
            for line in self.stream:
                if line.startswith(b"data: "):
                    self._catch_up(int(line.removeprefix(b"data: ")))
            raise WrongAnswer("The stream ended.")
        except FAULTS as error:
            if not self.is_leaving:
                self.errors.append(f"{type(error).__name__}: {error}")

    def _catch_up(self, heard: int) -> None:
        with self.screen:
            if heard > self.shown:
                self._fetch()

    def _fetch(self) -> None:
        page = self.device.get(self.url, by_script=True)
        self.fetches.append(page.seconds)
        self._show(page)
