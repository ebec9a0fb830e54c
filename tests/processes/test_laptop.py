"""`loremark` and `manage.py runserver`, on a GM's own computer."""

import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import PurePosixPath

import pytest

from campaigns.management.commands.serve import Command as Serve
from tests.processes.visitor import Visitor, eventually, refusal, signed_in
from tests.server import ROOT, Server, command, environment, free_port

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and file modes")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Shared, so that it is migrated once."""
    return tmp_path_factory.mktemp("laptop") / "Zoë's data"


def test_the_printed_link_signs_in_to_pages_with_lasting_static_files(folder):
    with Server(folder) as server:
        assert server.link.startswith(f"{server.base}/")
        assert Visitor(server.port).get("/").status == 302
        files = signed_in(server).static_files("/")
    assert {".css", ".js"} <= {PurePosixPath(path).suffix for path in files}
    assert all("immutable" in reply.headers["Cache-Control"] for reply in files.values())
    assert str(folder) in server.log.read_text()


def test_a_restart_keeps_the_session_and_the_stop_but_not_the_link(folder):
    with Server(folder) as first:
        gm = signed_in(first)
        table = gm.start()
        state = gm.play(table, "won")
    with Server(folder, port=first.port) as second:
        assert gm.state(table) == signed_in(second).state(table) == state
        assert gm.post(f"{table}undo/", {"revision": state["revision"]}).status == 302
        assert Visitor(second.port).get(first.link).status == 403


@posix
def test_it_opens_the_browser_on_the_link_and_ctrl_c_stops_it_quietly(folder, tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
    browser.chmod(0o700)
    opened.touch()
    # A shell's background job would hand down an ignored SIGINT.
    program = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    program += "from campaigns.cli import main; main()"
    server = Server(folder, program=[sys.executable, "-c", program])
    server.argv.remove("--no-browser")
    server.env["BROWSER"] = str(browser)
    with server:
        assert eventually(opened.read_text).strip() == server.link
        signed_in(server)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
    assert "Traceback" not in server.log.read_text()


def test_it_starts_on_a_console_that_lacks_a_letter_of_its_folder(folder, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    with Server(folder) as server:
        assert r"Zo\xeb's data" in server.log.read_text()


def test_a_taken_port_gets_one_line(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal(command(folder, "--no-browser", "--port", port))
    assert re.search(f"Port {port} on 127.0.0.1 cannot be used: .* --port", line)


def test_an_unwritable_data_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    line = refusal(command(tmp_path / "file" / "data", "--no-browser"))
    assert f"{tmp_path / 'file' / 'data'} cannot be written" in line
    assert "LOREMARK_DATA_DIR" in line


def test_a_damaged_database_gets_one_line_and_is_left_alone(tmp_path):
    (tmp_path / "loremark.sqlite3").write_text("not a database" * 100)
    line = refusal(command(tmp_path, "--no-browser", "--port", 0))
    assert "is damaged. There is no good backup" in line
    assert (tmp_path / "loremark.sqlite3").read_text() == "not a database" * 100


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        (["--host", "127.0.0.1"], "needs LOREMARK_URL"),
        (["--port", "70000"], "Choose another with --port"),
        (["--lan", "127.0.0.1"], "--lan"),
    ],
)
def test_a_wrong_option_gets_one_line(folder, words, remedy):
    assert remedy in refusal(command(folder, "--no-browser", *words))


def test_without_lan_the_networks_addresses_are_refused(folder):
    with Server(folder) as server:
        gm = signed_in(server)
        assert gm.get("/", Host=f"localhost:{server.port}").status == 200
        assert gm.get("/", Host=f"192.0.2.1:{server.port}").status == 400


@posix
def test_runserver_prints_a_working_link_and_serves_static_files(folder, tmp_path):
    port, log = free_port(), tmp_path / "log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [sys.executable, "manage.py", "runserver", str(port)],
            cwd=ROOT,
            env=environment(folder),
            stdout=output,
            stderr=output,
            start_new_session=True,  # with the reloader's child
        )
    try:
        gm = Visitor(port)
        link = eventually(lambda: re.search(r"(http://\S+token=\S+)\n", log.read_text()))[1]
        assert link.startswith(f"http://127.0.0.1:{port}/")
        assert gm.get(link).status == 302
        assert {reply.status for reply in gm.static_files("/").values()} == {200}
        table = gm.start()
        before = gm.get(f"{table}news/").text  # it ends at once, and the page asks again
        gm.play(table, "won")
        assert gm.get(f"{table}news/").text != before
        assert "This server cannot share" in gm.get(f"{table}share/").text
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    assert log.read_text().count(link.partition("token=")[2]) == 1


@pytest.mark.parametrize("word", ["--help", "help"])
def test_help_names_every_option_and_command_and_touches_nothing(tmp_path, word):
    shown = command(tmp_path / "data", word).stdout
    commands = {path.stem for path in (ROOT / "campaigns/management/commands").glob("[a-z]*.py")}
    options = re.findall(r"--[\w-]+", Serve().create_parser("loremark", "serve").format_usage())
    own = options[: options.index("--version")]
    for_developers = {"runserver", "updatemessages"}
    assert {*own, *commands} - set(re.findall(r"[\w-]+", shown)) == for_developers
    assert not (tmp_path / "data").exists()


def test_a_command_has_its_own_help(folder):
    assert "usage: loremark account" in command(folder, "help", "account").stdout


def test_the_version_is_loremarks(folder):
    assert re.fullmatch(r"Loremark \d\S+\n", command(folder, "--version").stdout)
