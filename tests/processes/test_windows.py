"""Windows's own ways, as far as they can be staged on another system."""

import ctypes
import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured

from campaigns.hosting import environment, sqlite, windows


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\a b.db"), "file:////nas/games/a%20b.db"),
        (PureWindowsPath(r"C:\Zoë\#1?.db"), "file:///C:/Zo%C3%AB/%231%3F.db"),
        (PurePosixPath("/home/100%.db"), "file:///home/100%25.db"),
    ],
)
def test_a_paths_uri_names_no_host(path, uri):
    assert sqlite.uri(path) == uri


def test_sqlite_opens_a_network_drives_uri(tmp_path):
    on_a_network_drive = PureWindowsPath(f"/{tmp_path}/shared.db")
    with closing(sqlite3.connect(sqlite.uri(on_a_network_drive), uri=True)) as database:
        database.execute("CREATE TABLE reached (id)")
    assert (tmp_path / "shared.db").exists()


@pytest.fixture
def app_data(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "AppData").mkdir()
    return tmp_path / "AppData"


@pytest.fixture
def redirected(app_data):
    """AppData, as the Store's Python sees it."""
    private = app_data / "Packages" / "PythonSoftwareFoundation.Python" / "LocalCache" / "Local"
    private.mkdir(parents=True)
    (app_data / "Local").symlink_to(private)
    return app_data / "Local"


def test_another_python_keeps_the_usual_data_folder(app_data):
    assert windows.lasting_data_dir(app_data / "loremark") == app_data / "loremark"


def test_a_folder_that_the_stores_python_hid_moves_into_view_for_every_python(redirected, tmp_path):
    (redirected / "loremark").mkdir()
    (redirected / "loremark" / "secret-key").write_text("kept")
    folder = windows.lasting_data_dir(redirected / "loremark")
    assert folder == tmp_path / "Loremark data"
    assert (folder / "secret-key").read_text() == "kept"
    assert windows.lasting_data_dir(tmp_path / "not redirected") == folder


def test_a_named_folder_that_the_stores_python_hides_is_refused(redirected, monkeypatch):
    monkeypatch.setenv("LOREMARK_DATA_DIR", str(redirected / "mine"))
    with pytest.raises(ImproperlyConfigured, match="deleted when that Python is removed"):
        environment.data_dir()


def test_closing_the_console_waits_for_the_last_act_and_ctrl_c_is_left_to_python(monkeypatch):
    handlers, acts = [], []

    def set_handler(handler, is_added):
        (handlers.append if is_added else handlers.remove)(handler)

    kernel32 = SimpleNamespace(SetConsoleCtrlHandler=set_handler)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    ctrl_c, close = 0, 2
    with windows.on_console_close(lambda: acts.append("backed up")):
        [handler] = handlers
        assert (handler(ctrl_c), acts) == (0, [])
        handler(close)
        assert acts == ["backed up"]
    assert not handlers
