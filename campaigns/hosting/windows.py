"""What Windows needs: a data folder that outlasts the Store's Python, and a console's closing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

VISIBLE_FOLDER = "Loremark data"  # in the home folder
CLOSING_EVENTS = (2, 5, 6)  # CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT and CTRL_SHUTDOWN_EVENT


def is_in_store_storage(folder: Path) -> bool:
    """Returns whether a folder really lies in the private storage of an app from the Store.

    Whatever the Store's Python writes under AppData goes there, and is deleted with that Python.
    """
    return {"Packages", "LocalCache"} <= set(folder.resolve().parts)


def lasting_data_dir(usual: Path) -> Path:
    """Returns the usual data folder, or one in the home folder if the Store's Python hides that.

    A hidden folder is moved there. Any other Python then finds it there too.
    """
    visible = Path.home() / VISIBLE_FOLDER
    if visible.is_dir():
        return visible
    usual.mkdir(mode=0o700, parents=True, exist_ok=True)
    return usual.resolve().rename(visible) if is_in_store_storage(usual) else usual


@contextmanager
def on_console_close(last_act: Callable[[], object]) -> Iterator[None]:
    """Calls a function when the console is closed. Windows ends the process once it returns.

    A signal's handler would not do: Python runs it only after Windows has been told to go ahead.
    """
    import ctypes  # the pocket edition has none

    def handle(event: int) -> bool:
        if event in CLOSING_EVENTS:
            last_act()
        return False  # Ctrl+C goes on to Python's own handler

    handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle)  # type: ignore[attr-defined]
    set_handler = ctypes.windll.kernel32.SetConsoleCtrlHandler  # type: ignore[attr-defined]
    set_handler(handler, True)
    try:
        yield
    finally:
        set_handler(handler, False)
