"""A signed-in GM at a real server."""

import json
import re
import threading
from http.client import HTTPException
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener


class Gm:
    def __init__(self, server):
        self.base, self.cookies = server.base, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        self.opener.open(server.link, timeout=60).close()
        self.get("/import/")

    def get(self, path):
        with self.opener.open(self.base + path, timeout=60) as response:
            return response.read()

    def post(self, path, **fields):
        """Returns the address that it ends at."""
        token = next(each.value for each in self.cookies if each.name == "loremark_csrf")
        body = urlencode(fields | {"csrfmiddlewaretoken": token}).encode()
        with self.opener.open(self.base + path, body, timeout=60) as response:
            return response.url

    def start(self):
        return re.search(r"/campaigns/\d+/", self.post("/new/last-ferry/", purse=1))[0]

    def state(self, campaign):
        return json.loads(self.get(f"{campaign}state.json"))


class Tapper(threading.Thread):
    """Makes a move and undoes it, over and over, until the server is gone."""

    def __init__(self, gm):
        super().__init__(daemon=True)
        self.gm, self.campaign = gm, gm.start()
        self.acknowledged = gm.state(self.campaign)["revision"]
        self.busy = threading.Event()

    def run(self):
        try:
            while True:
                for path, fields in (("move/", {"move": "leave"}), ("undo/", {})):
                    self.gm.post(self.campaign + path, revision=self.acknowledged, **fields)
                    self.acknowledged += 1
                self.busy.set()
        except (HTTPException, OSError):
            pass

    def check(self, gm, at_least):
        """The campaign has all of its first `at_least` changes, and is whole."""
        state = gm.state(self.campaign)
        journal = json.loads(gm.get(f"{self.campaign}export/"))["journal"]
        assert at_least <= state["revision"] <= self.acknowledged + 1
        assert len(journal) == 1 + state["revision"] // 2
        left = state["revision"] % 2 == 0
        assert (state["at"], state["facts"]["track.tide"]) == (("day-1", 0), ("day-2", 2))[left]


def under_load(server, tables=3):
    tappers = [Tapper(Gm(server)) for _ in range(tables)]
    for tapper in tappers:
        tapper.start()
    assert all(tapper.busy.wait(60) for tapper in tappers)
    return tappers
