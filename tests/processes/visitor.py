"""A browser without a screen, for real servers. It connects to 127.0.0.1 and nowhere else."""

import http.client
import json
import re
import time
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urljoin, urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.server import command

PASSWORD = "lantern ferry 1907"
SECRET_KEY = "a-key-for-tests-only-" * 3


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    text: str


class Visitor:
    def __init__(self, port, *, tls=None, headers=None):
        self.port, self.tls, self.headers, self.cookies = port, tls, headers or {}, SimpleCookie()

    def through(self, port):
        """The same browser, with its requests sent to another process."""
        other = Visitor(port, tls=self.tls, headers=self.headers)
        other.cookies = self.cookies
        return other

    def get(self, address, **headers):
        return self.request("GET", address, None, headers)

    def post(self, address, fields, **headers):
        fields = {"csrfmiddlewaretoken": self.cookies["loremark_csrf"].value, **fields}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        return self.request("POST", address, urlencode(fields, doseq=True), headers)

    def upload(self, address, name, content, **fields):
        fields |= {"csrfmiddlewaretoken": self.cookies["loremark_csrf"].value}
        body = encode_multipart(BOUNDARY, fields | {"file": SimpleUploadedFile(name, content)})
        return self.request("POST", address, body, {"Content-Type": MULTIPART_CONTENT})

    def connect(self):
        if self.tls:
            return http.client.HTTPSConnection("127.0.0.1", self.port, timeout=60, context=self.tls)
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def own_headers(self):
        held = [f"{name}={each.coded_value}" for name, each in self.cookies.items() if each.value]
        return {"Cookie": "; ".join(held), **self.headers}

    def request(self, method, address, body, headers):
        """Of a whole link, only the path and query are used."""
        target = urlsplit(address)._replace(scheme="", netloc="").geturl()
        connection = self.connect()
        try:
            connection.request(method, target, body, self.own_headers() | headers)
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            return Reply(response.status, response.headers, response.read().decode())
        finally:
            connection.close()

    def submit(self, address, fields):
        """Opens a form, sends it, and gives the address that it leads to."""
        assert self.get(address).status == 200
        reply = self.post(address, fields)
        assert reply.status == 302, reply.text
        return reply.headers["Location"]

    def claim_account(self, data_dir, name, **variables):
        """Signs in by the link that `loremark account` prints."""
        link = command(data_dir, "account", name, **variables).stdout.split()[-1]
        self.submit(link, {"new_password1": PASSWORD, "new_password2": PASSWORD})
        return link

    def start(self):
        return self.submit("/new/darkness/", {"faction": "reborn", "nightfall-end": 10})

    def state(self, table):
        return json.loads(self.get(f"{table}state.json").text)

    def play(self, table, move):
        reply = self.post(
            f"{table}move/", {"move": move, "revision": self.state(table)["revision"]}
        )
        assert reply.status == 302, reply.text
        return self.state(table)

    def static_files(self, address):
        """The static files that a page names or its modules import, each with its answer."""
        paths = set(re.findall(r'"(/static/[^"#]+)', self.get(address).text))
        files = {}
        while paths:
            path = paths.pop()
            files[path] = self.get(path)
            if path.endswith(".js"):
                imported = re.findall(r'"(\./[^"]+)";', files[path].text)
                paths |= {urljoin(path, each) for each in imported} - files.keys()
        return files


def signed_in(server):
    visitor = Visitor(server.port)
    assert visitor.get(server.link).status == 302
    return visitor


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, "It did not happen within a minute."
        time.sleep(0.05)
    return result


def refusal(result):
    """The one line that a command failed with."""
    assert result.returncode == 1, result.stdout
    [line] = result.stderr.splitlines()
    return line
