"""A phone's browser, as the server sees one: cookies, gzip and a lasting connection."""

import gzip
import re
import secrets
import socket
from collections.abc import Mapping
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage, HTTPResponse
from time import perf_counter
from typing import Any
from urllib.parse import urlencode

from campaigns.languages import ENGLISH

FROM_THE_SCRIPT = {"HX-Request": "true", "HX-Target": "page"}
TABLE = re.compile(r"/campaigns/\d+/")
PHONE = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/131.0 Mobile Safari/537.36"
IDLE_SECONDS = 60  # a little less than the server waits


class WrongAnswer(Exception):
    """The server did not do what was being measured."""


@dataclass(frozen=True)
class Reply:
    status: int
    headers: HTTPMessage
    sent: bytes  # the body, as it crossed the wire
    seconds: float

    @property
    def body(self) -> bytes:
        return gzip.decompress(self.sent) if self.headers["Content-Encoding"] else self.sent

    @property
    def text(self) -> str:
        return self.body.decode()

    @property
    def size(self) -> int:
        """The bytes sent, with the headers."""
        headers = [f"{name}: {value}" for name, value in self.headers.items()]
        return len("\r\n".join(["HTTP/1.1 200 OK", *headers, "", ""])) + len(self.sent)


class Device:
    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=600)
        self.cookies = {"loremark_csrf": secrets.token_hex(16)}
        self.language = ENGLISH  # the browser's
        self.last_used = perf_counter()
        self.tap_headers: dict[str, dict[str, str]] = {}  # by table

    def get(self, path: str, *, by_script: bool = False, expect: int | None = 200) -> Reply:
        return self._send("GET", path, None, FROM_THE_SCRIPT if by_script else {}, expect)

    def post(
        self, path: str, fields: Mapping[str, Any], *, by_script: bool = False, expect: int = 302
    ) -> Reply:
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        if by_script:
            headers |= FROM_THE_SCRIPT
        if by_script and (table := TABLE.match(path)):
            fields = dict(fields)
            headers |= self.headers_for_taps(table[0]) | {"Loremark-Tap": str(fields.pop("tap"))}
        return self._send("POST", path, urlencode(fields, doseq=True).encode(), headers, expect)

    def speak(self, language: str) -> None:
        """Sets the browser's language, and checks that the server answers in it."""
        self.language = language
        if f'<html lang="{language}' not in self.get("/").text:
            raise WrongAnswer(f"The page is not in the language “{language}”.")

    def headers_for_taps(self, table: str) -> dict[str, str]:
        """What the outbox says of each tap on this table. It is read from the page, once."""
        if table not in self.tap_headers:
            page = self.get(table).text
            named = re.findall(r'data-(history|author|pack-ups)="([^"]*)"', page)
            headers = {f"Loremark-{name.title()}": value for name, value in named}
            self.tap_headers[table] = headers | {"Loremark-Waited": "0"}
        return self.tap_headers[table]

    def upload(self, path: str, content: bytes) -> Reply:
        boundary = secrets.token_hex(16)
        opening = f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="a.json"'
        body = f"{opening}\r\n\r\n".encode() + content + f"\r\n--{boundary}--\r\n".encode()
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return self._send("POST", path, body, headers, 302)

    def open_stream(self, path: str) -> tuple[socket.socket, HTTPResponse]:
        """On a connection of its own, which shutting the socket down ends."""
        connection = HTTPConnection("127.0.0.1", self.connection.port, timeout=120)
        connection.request("GET", path, headers=self._headers())
        own = connection.sock
        response = connection.getresponse()
        if response.status != 200:
            raise WrongAnswer(f"GET {path} answered {response.status}, not 200.")
        return own, response

    def _headers(self) -> dict[str, str]:
        return {
            "Accept-Encoding": "gzip",
            "Accept-Language": self.language,
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "User-Agent": PHONE,
            "X-CSRFToken": self.cookies["loremark_csrf"],
        }

    def _reconnect_if_dropped(self) -> None:
        """A browser notices when the server closes an idle connection, and http.client does not."""
        if perf_counter() - self.last_used > IDLE_SECONDS:
            self.connection.close()
        self.last_used = perf_counter()

    def _send(
        self, method: str, path: str, body: bytes | None, own: dict[str, str], expect: int | None
    ) -> Reply:
        headers = own | self._headers()
        self._reconnect_if_dropped()
        began = perf_counter()
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        reply = Reply(response.status, response.headers, response.read(), perf_counter() - began)
        for cookie in reply.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        if expect and reply.status != expect:
            raise WrongAnswer(f"{method} {path} answered {reply.status}, not {expect}.")
        return reply
