"""The server round the app: streams, the size of requests, file handles, and stopping."""

import re
import signal
import socket
import sys
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest

from campaigns import limits
from campaigns.server.listeners import listen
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
        assert all(stream.next_event() > stream.first for stream in streams)
        assert len(list(Path(f"/proc/{server.process.pid}/task").iterdir())) < THREADS + 6


def test_a_removed_guests_stream_ends_and_the_others_go_on(gm, table):
    guest = guest_at(gm, table, "viewer")
    removal = re.search(r'href="([^"]+/remove/)"', gm.get(f"{table}share/").text)[1]
    with Stream(guest, table) as removed, Stream(gm, table) as kept:
        gm.post(removal, {})
        removed.wait_for_the_end()
        kept.next_event()
        gm.play(table, "won")
        assert kept.next_event()
    assert guest.get(f"{table}news/").status >= 400


def test_a_stream_tells_nothing_after_its_session_has_ended(server, gm, table):
    with Stream(gm, table) as stream:
        key = gm.cookies["loremark_session"].value
        database = server.data_dir / "loremark.sqlite3"
        sql(database, "DELETE FROM django_session WHERE session_key = ?", key)
        sql(database, "UPDATE campaigns_campaign SET updates = updates + 1")
        assert stream.next_event() is None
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


FEW_HANDLES = "import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (256, 256))"
IMPATIENT = """
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "campaigns.settings"
django.setup()
from campaigns.server import connections
connections.IDLE_SECONDS = 1
"""
HALF_A_REQUEST = b"GET /health/ HTTP/1.1\r\nHost: 127."
WHOLE_REQUEST = b"GET /health/ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"


def connect(server, sending=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), 30)
    connection.sendall(sending)
    return connection


def read_to_the_end(connection):
    """Returns all that the server sent before it closed the connection."""
    received = b""
    with suppress(ConnectionResetError):
        while chunk := connection.recv(65536):
            received += chunk
    return received


def open_files(server):
    return len(list(Path(f"/proc/{server.process.pid}/fd").iterdir()))


@pytest.mark.parametrize("sent", [b"", HALF_A_REQUEST], ids=["silent", "half-sent"])
def test_more_idle_connections_than_handles_keep_no_player_out(server, sent):
    with server_after(FEW_HANDLES, server.data_dir) as own, ExitStack() as stack:
        gm = signed_in(own)
        table = gm.start()
        stream = stack.enter_context(Stream(gm, table))
        idlers = [stack.enter_context(connect(own, sent)) for _ in range(300)]
        gm.play(table, "won")
        assert stream.next_event() > stream.first
        assert read_to_the_end(idlers[0]) == b""
        assert open_files(own) < 200
    assert own.log.read_text().count("ulimit -n") == 1
    assert not re.search("Traceback|ERROR", own.log.read_text())


def test_with_every_connection_in_use_a_new_one_is_dropped_until_some_close(server):
    with server_after(FEW_HANDLES, server.data_dir) as own:
        gm = signed_in(own)
        table = gm.start()
        with ExitStack() as stack, pytest.raises(ConnectionError):
            [stack.enter_context(Stream(gm, table)) for _ in range(256)]
        eventually(lambda: open_files(own) < 50)
        assert gm.get(table).status == 200
    assert not re.search("Traceback|ERROR", own.log.read_text())


@pytest.fixture(scope="module")
def impatient(server):
    with server_after(IMPATIENT, server.data_dir) as running:
        yield running


def test_idle_connections_are_dropped_and_a_quiet_stream_is_not(impatient):
    gm = signed_in(impatient)
    table = gm.start()
    with ExitStack() as stack:
        stream = stack.enter_context(Stream(gm, table))
        silent = stack.enter_context(connect(impatient))
        half_sent = stack.enter_context(connect(impatient, HALF_A_REQUEST))
        second = stack.enter_context(connect(impatient, WHOLE_REQUEST))
        assert second.recv(12) == b"HTTP/1.1 200"
        second.sendall(HALF_A_REQUEST)
        assert read_to_the_end(silent) == read_to_the_end(half_sent) == b""
        assert b"HTTP/1.1" not in read_to_the_end(second)
        gm.play(table, "won")
        assert stream.next_event() > stream.first


def test_a_request_that_trickles_in_is_dropped_all_the_same(impatient):
    def trickle(connection):
        for _ in range(300):
            connection.sendall(b"1")
            time.sleep(0.1)

    with connect(impatient, HALF_A_REQUEST) as connection, pytest.raises(ConnectionError):
        trickle(connection)


def test_unread_answers_hold_no_thread_and_are_dropped(impatient):
    gm = signed_in(impatient)
    table = gm.start()
    size = 20_000_000
    database = impatient.data_dir / "loremark.sqlite3"
    campaign_id = table.split("/")[2]
    sql(database, "UPDATE campaigns_campaign SET pinned = ? WHERE id = ?", "x" * size, campaign_id)
    with ExitStack() as stack:
        readers = [stack.enter_context(closing(gm.connect())) for _ in range(THREADS + 1)]
        for reader in readers:
            reader.request("GET", f"{table}export/", headers=gm.own_headers())
        assert {reader.sock.recv(12) for reader in readers} == {b"HTTP/1.1 200"}
        assert gm.get("/health/").status == 200
        port = readers[0].sock.getsockname()[1]
        still_open = f":{impatient.port:04X} 0100007F:{port:04X} 01 "
        eventually(lambda: still_open not in Path("/proc/net/tcp").read_text())
        assert len(read_to_the_end(readers[0].sock)) < size
    assert len(gm.get(f"{table}export/").text) > size


def test_a_connection_sends_each_part_of_an_answer_at_once():
    with listen("127.0.0.1", 0) as listening, socket.create_connection(listening.getsockname()):
        connection, _address = listening.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
