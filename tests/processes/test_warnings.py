"""A real server, from its first start to its stop, with Python's warnings as errors."""

import re
import signal

from tests.processes.stream import Stream
from tests.processes.visitor import signed_in
from tests.server import Server, command


def test_a_start_a_move_a_stop_and_a_restore_give_no_warning(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONWARNINGS", "error")
    with Server(tmp_path) as server:
        gm = signed_in(server)
        table = gm.start()
        with Stream(gm, table) as stream:
            gm.play(table, "won")
            assert stream.next_event() > stream.first
        assert gm.get(table).status == 200
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(60) == 0
    log = server.log.read_text()
    assert not re.search("Warning|Traceback", log), log
    [backup] = (tmp_path / "backups").iterdir()
    restored = command(tmp_path, "restore", backup)
    assert (restored.returncode, restored.stderr) == (0, "")
