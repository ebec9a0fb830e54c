"""Ways for a server or a browser to fail, for the tests of every browser."""

from contextlib import contextmanager

from tests.server import command, sql

REFUSE_ENTRIES = """
    CREATE TRIGGER refuse BEFORE INSERT ON campaigns_entry BEGIN SELECT RAISE(ABORT, 'no'); END
"""
FILL_STORAGE = """
    for (let size = 2 ** 22, count = 0; size >= 1; ) {
        try { localStorage.setItem(`filler-${count++}`, "x".repeat(size)); } catch { size /= 2; }
    }
"""


def database_of(server):
    return server.data_dir / "loremark.sqlite3"


@contextmanager
def failing_database(server):
    sql(database_of(server), REFUSE_ENTRIES)
    try:
        yield
    finally:
        sql(database_of(server), "DROP TRIGGER refuse")


def back_up(server, file):
    done = command(server.data_dir, "backup", file)
    assert done.returncode == 0, done.stderr
    return file


def restore(server, file):
    done = command(server.data_dir, "restore", file)
    assert done.returncode == 0, done.stderr
