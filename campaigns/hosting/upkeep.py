"""A server's background tasks: backups, and clearing expired rows. No request depends on them."""

import logging
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

from django.conf import settings
from django.db import DatabaseError, connection

from campaigns.hosting import backups, database, expiry, sqlite, windows

logger = logging.getLogger(__name__)

BACKUP_SECONDS = 5 * 60
EXPIRY_SECONDS = 15 * 60
STOP_SIGNALS = {"SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"}  # each system has some of them

# Why this process's last backup failed, for the pages. A full disk could not store it.
backup_failure = ""


@contextmanager
def running() -> Iterator[None]:
    """Runs the background tasks, and makes a last backup when a signal stops the program.

    Enter it on the main thread, after `startup.prepare()` and before announcing the server.
    """
    with ExitStack() as stack:
        stack.enter_context(_stopping_cleanly())
        stack.enter_context(_repeating(clear_expired, EXPIRY_SECONDS))
        if database.is_sqlite():
            stack.enter_context(sqlite.serving())
        if settings.AUTOMATIC_BACKUPS:
            automatic = AutomaticBackups(stack.enter_context(database.engine().watching()))
            if sys.platform == "win32":
                stack.enter_context(windows.on_console_close(automatic.back_up))
            stack.callback(automatic.back_up)
            stack.enter_context(_repeating(automatic.back_up, BACKUP_SECONDS))
        yield


def clear_expired() -> None:
    try:
        with closing(connection):  # it would lie idle until the next time
            expiry.clear()
    except DatabaseError as error:
        logger.warning("Expired rows cannot be cleared: %s", error)


class AutomaticBackups:
    """Copies the database only if it has been written to, which `version` tells at no cost."""

    def __init__(self, version: Callable[[], object]) -> None:
        self.version = version
        self.copied_version: object = None

    def back_up(self) -> None:
        global backup_failure
        with closing(connection):
            version = self.version()
            try:
                if version is None or version != self.copied_version:
                    backups.back_up_if_changed()
            except backups.BackupError as error:
                if str(error) != backup_failure:
                    logger.error("%s", error)
                backup_failure = str(error)
            else:
                self.copied_version = version
                backup_failure = ""


@contextmanager
def _repeating(task: Callable[[], None], seconds: float) -> Iterator[None]:
    """Calls a function now, and then on a thread at an interval."""
    stopped = threading.Event()

    def repeat() -> None:
        while not stopped.wait(seconds):
            task()

    task()
    thread = threading.Thread(target=repeat, name="upkeep", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Makes Ctrl+C, a service manager's stop or a closed terminal end the program cleanly."""
    stops = [each for each in signal.Signals if each.name in STOP_SIGNALS]

    def stop(*details: object) -> None:
        for each in stops:  # a closed terminal may signal twice, which would cut the backup short
            signal.signal(each, signal.SIG_IGN)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.exit(0)

    with ExitStack() as handlers:
        for each in stops:
            before = signal.getsignal(each)
            handlers.callback(signal.signal, each, before)
            is_under_nohup = each.name == "SIGHUP" and before == signal.SIG_IGN
            if not is_under_nohup:
                signal.signal(each, stop)
        yield
