"""The server round the app: streams, the size of requests, file handles, and stopping."""

import re
import signal
import socket
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from campaigns import limits
from campaigns.server.process import THREADS
from tests.processes.stream import Stream
from tests.processes.visitor import Visitor, eventually, signed_in
from tests.server import Server, sql

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and /proc")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served")) as running:
        yield running
        assert "Traceback" not in running.log.read_text()


@pytest.fixture
def gm(server):
    return signed_in(server)


@pytest.fixture
def table(gm):
    return gm.start()


def guest_at(gm, table, role):
    links = re.findall(r'value="(http[^"]+/join/[^"]+)"', gm.get(f"{table}share/").text)
    guest = Visitor(gm.port)
    guest.submit(links[["player", "viewer"].index(role)], {"name": role.title()})
    return guest


def server_after(prelude, folder):
    program = f"{prelude}\nfrom campaigns.cli import main; main()"
    return Server(folder, program=[sys.executable, "-c", program])


def test_many_streams_all_get_the_news_and_hold_no_threads(server, gm, table):
    with ExitStack() as stack:
        streams = [stack.enter_context(Stream(gm, table)) for _ in range(40)]
        gm.play(table, "won")
        assert all(stream.news() > stream.first for stream in streams)
        assert len(list(Path(f"/proc/{server.process.pid}/task").iterdir())) < THREADS + 6


def test_a_removed_guests_stream_ends_and_the_others_go_on(gm, table):
    guest = guest_at(gm, table, "viewer")
    removal = re.search(r'action="([^"]+/remove/)"', gm.get(f"{table}share/").text)[1]
    with Stream(guest, table) as removed, Stream(gm, table) as kept:
        gm.post(removal, {})
        removed.wait_for_the_end()
        kept.news()
        gm.play(table, "won")
        assert kept.news()
    assert guest.get(f"{table}news/").status >= 400


def test_a_stream_ends_with_its_session(server, gm, table):
    with Stream(gm, table) as stream:
        key = gm.cookies["loremark_session"].value
        database = server.data_dir / "loremark.sqlite3"
        sql(database, "DELETE FROM django_session WHERE session_key = ?", key)
        stream.wait_for_the_end()
    assert gm.get(f"{table}news/").status == 404


def test_a_stream_ends_when_its_campaign_is_binned(gm, table):
    with Stream(gm, table) as stream:
        gm.post(f"{table}delete/", {})
        stream.wait_for_the_end()
    assert gm.get(f"{table}news/").status >= 400


def begin_upload(visitor, address, size):
    """Sends the headers, and none of the body."""
    connection = visitor.connect()
    headers = visitor.own_headers() | {"Content-Length": str(size), "Expect": "100-continue"}
    connection.request("POST", address, headers=headers)
    return closing(connection)


def is_asked_for(visitor, address, size):
    with begin_upload(visitor, address, size) as connection:
        status = connection.sock.recv(12).split()[1]
    return {b"100": True, b"413": False}[status]


def test_only_a_gm_may_send_a_large_import_and_only_a_player_a_photo(server, gm, table):
    stranger = Visitor(server.port)
    player = guest_at(gm, table, "player")
    viewer = guest_at(gm, table, "viewer")
    everyone = [stranger, viewer, player, gm]
    for address, size, allowed in [
        (f"{table}move/", limits.FORM_BYTES, everyone),
        (f"{table}move/", limits.FORM_BYTES + 1, []),
        ("/import/", limits.FILE_BYTES, [gm]),
        ("/import/", limits.FILE_BYTES + limits.FORM_BYTES + 1, []),
        (f"{table}photos/", limits.PHOTO_UPLOAD_BYTES, [player, gm]),
        (f"{table}photos/", limits.FILE_BYTES, []),
    ]:
        assert [each for each in everyone if is_asked_for(each, address, size)] == allowed


def test_a_body_of_unstated_length_is_read_and_limited_alike(gm, table):
    def send(*chunks):
        headers = {"X-CSRFToken": gm.cookies["loremark_csrf"].value}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        return gm.request("POST", f"{table}manage/", iter(chunks), headers)

    assert send(b"title=In+", b"pieces").status == 302
    assert "In pieces" in gm.get(table).text
    refused = send(b"title=", b"x" * 4 * limits.FORM_BYTES)
    assert refused.status == 413
    assert "Nothing was saved" in refused.text


def test_stalled_uploads_keep_nobody_waiting(gm, table):
    with ExitStack() as stack:
        for _ in range(2 * THREADS):
            stack.enter_context(begin_upload(gm, f"{table}move/", 100))
        assert gm.get(table).status == 200


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_it_stops_quietly_with_a_stream_and_an_upload_open(server, stop):
    # A shell's background job would hand down ignored signals.
    prelude = "import signal as s; s.signal(s.SIGINT, s.default_int_handler)"
    prelude += "; s.signal(s.SIGHUP, s.SIG_DFL)"
    with server_after(prelude, server.data_dir) as own:
        gm = signed_in(own)
        with Stream(gm, gm.start()) as stream, begin_upload(gm, "/import/", 100):
            own.process.send_signal(getattr(signal, stop))
            stream.wait_for_the_end()
            assert own.process.wait(30) == 0
    assert not re.search("Traceback|ERROR", own.log.read_text())


def test_short_of_handles_connections_wait_and_those_that_never_ask_are_dropped(server):
    prelude = "import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (100, 100))"
    prelude += "; from campaigns.server import listening; listening.IDLE_SECONDS = 0"
    with server_after(prelude, server.data_dir) as own, ExitStack() as stack:
        address = ("127.0.0.1", own.port)
        idlers = [stack.enter_context(socket.create_connection(address, 30)) for _ in range(120)]
        eventually(lambda: "waiting" in own.log.read_text())
        assert len(list(Path(f"/proc/{own.process.pid}/fd").iterdir())) < 80
        for idler in idlers[1:]:
            idler.close()
        assert Visitor(own.port).get("/health/").status == 200
        assert idlers[0].recv(1) == b""
    assert own.log.read_text().count("waiting") == 1
    assert "Traceback" not in own.log.read_text()
