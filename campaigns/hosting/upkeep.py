"""What a server does by itself, beside its requests. No request depends on it."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.hosting import backups


@contextmanager
def running() -> Iterator[None]:
    """Enter it on the main thread, after `startup.prepare()` and before announcing the server."""
    try:
        yield
    finally:
        backups.keep_todays()
