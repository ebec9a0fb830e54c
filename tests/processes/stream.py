"""A campaign's event stream, as a `Visitor` would have it open."""

import http.client


class Stream:
    def __init__(self, visitor, table):
        self.connection = visitor.connect()
        self.connection.request("GET", f"{table}news/", headers=visitor.own_headers())
        self.response = self.connection.getresponse()
        assert self.response.status == 200
        self.first = self.latest = self.event()

    def event(self):
        """The next count, or None once the server has ended the stream."""
        try:
            line = self.response.readline()
        except (ConnectionResetError, http.client.IncompleteRead):
            return None
        if not line:
            return None
        self.history = self.response.readline().removeprefix(b"id: ").strip().decode()
        assert self.response.readline() == b"\n"
        return int(line.removeprefix(b"data: "))

    def next_event(self):
        """As `event`, but passes over those that repeat the last."""
        for _ in range(5):
            count = self.event()
            if count != self.latest:
                self.latest = count
                return count
        raise AssertionError("The stream only repeats itself.")

    def wait_for_the_end(self):
        while self.next_event() is not None:
            pass

    def close(self):
        self.response.close()
        self.connection.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()
