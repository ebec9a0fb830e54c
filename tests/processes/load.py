"""Tables that keep a real server busy."""

import json
import threading
from http.client import HTTPException

from tests.processes.visitor import signed_in


class Tapper(threading.Thread):
    """Makes a move and undoes it, over and over, until the server is gone."""

    def __init__(self, gm):
        super().__init__(daemon=True)
        self.gm = gm
        self.table = gm.submit("/new/last-ferry/", {"purse": 1})
        self.acknowledged = gm.state(self.table)["revision"]
        self.busy = threading.Event()

    def run(self):
        try:
            while True:
                self.tap("move/", move="leave")
                self.tap("undo/")
                self.busy.set()
        except (HTTPException, OSError):
            pass

    def tap(self, path, **fields):
        reply = self.gm.post(self.table + path, {"revision": self.acknowledged, **fields})
        assert reply.status == 302, reply.text
        self.acknowledged += 1

    def check(self, gm, at_least):
        """The campaign has all of its first `at_least` changes, and is whole."""
        state = gm.state(self.table)
        journal = json.loads(gm.get(f"{self.table}export/").text)["journal"]
        assert at_least <= state["revision"] <= self.acknowledged + 1
        assert len(journal) == 1 + state["revision"] // 2
        has_left = state["revision"] % 2 == 0
        expected = ("day-2", 2) if has_left else ("day-1", 0)
        assert (state["at"], state["facts"]["track.tide"]) == expected


def under_load(server, tables=3):
    tappers = [Tapper(signed_in(server)) for _ in range(tables)]
    for tapper in tappers:
        tapper.start()
    assert all(tapper.busy.wait(60) for tapper in tappers)
    return tappers
