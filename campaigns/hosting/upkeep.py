"""What a server does by itself, beside its requests. No request depends on it."""

import logging
import signal
import sqlite3
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.db import DatabaseError, connection

from campaigns.hosting import backups, database, expiry

logger = logging.getLogger(__name__)

BACKUP_SECONDS = 5 * 60
RETRY_SECONDS = 60 * 60
EXPIRY_SECONDS = 15 * 60
STOP_SIGNALS = {"SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"}  # each system has some of them

# Why this process's last backup failed, for the shelf. A full disk could not store it.
backup_failure = ""

Chore = Callable[[], float]  # gives the seconds until it is next due


@contextmanager
def running() -> Iterator[None]:
    """Enter it on the main thread, after `startup.prepare()` and before announcing the server."""
    with ExitStack() as stack:
        stack.enter_context(_stopping_cleanly())
        stack.enter_context(_repeating(clear_expired))
        if database.is_sqlite():
            stack.enter_context(database.serving())
            watcher = stack.enter_context(database.connect(database.live_file()))
            automatic = AutomaticBackups(watcher)
            stack.callback(automatic.keep_up)
            stack.enter_context(_repeating(automatic.keep_up))
        yield


def clear_expired() -> float:
    try:
        expiry.clear()
    except DatabaseError as error:
        logger.warning("Expired rows cannot be cleared: %s", error)
    finally:
        connection.close()  # it would lie idle until the next time
    return EXPIRY_SECONDS


class AutomaticBackups:
    """Copies the database only if it has been written to, which `watcher` tells at no cost."""

    def __init__(self, watcher: sqlite3.Connection) -> None:
        self.watcher = watcher
        self.copied_version: int | None = None

    def keep_up(self) -> float:
        global backup_failure
        version = self._version()
        if version is None or version != self.copied_version:
            try:
                backups.back_up_if_changed()
            except backups.BackupError as error:
                backup_failure = str(error)
                logger.error("%s", error)
                return RETRY_SECONDS
        self.copied_version, backup_failure = version, ""
        return BACKUP_SECONDS

    def _version(self) -> int | None:
        with suppress(sqlite3.Error):  # the backup will say what is wrong
            return self.watcher.execute("PRAGMA data_version").fetchone()[0]
        return None


@contextmanager
def _repeating(chore: Chore) -> Iterator[None]:
    """Does a chore now, and then on a thread whenever it is due."""
    stopped = threading.Event()

    def repeat(seconds: float) -> None:
        while not stopped.wait(seconds):
            seconds = chore()

    thread = threading.Thread(target=repeat, args=[chore()], name="upkeep", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Has Ctrl+C, a service manager's stop or a closed terminal unwind the program quietly."""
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
