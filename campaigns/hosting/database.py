"""What backups need of a database. The modules `sqlite` and `postgres` each provide it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Literal, Protocol

from django.db import connection

from campaigns.hosting import postgres, sqlite


class Engine(Protocol):
    BACKUP_SUFFIX: str

    def name(self) -> str:
        """Returns the database's name, for a message."""

    def fault(self, *, read_through: bool = False) -> Literal["missing", "empty", "damaged"] | None:
        """Returns what is wrong with the database. `read_through` checks every page of a file."""

    def size(self) -> int:
        """Returns about the most bytes that a backup can take."""

    def watching(self) -> AbstractContextManager[Callable[[], object]]:
        """Gives a function whose value changes with each write, or is None if it cannot tell."""

    def copy_to(self, backup: Path) -> None:
        """Writes a consistent copy of the database into an empty file."""

    def digest(self, backup: Path) -> bytes:
        """Returns a hash that is the same for two backups of the same rows."""

    def migrations_of(self, backup: Path) -> set[tuple[str, str]]:
        """Reads a backup through, and returns the migrations of Loremark's that it has."""

    def replace_with(self, backup: Path) -> None:
        """Replaces the database's rows by a backup's, in one transaction.

        The campaigns get a new `history`, by which open pages and waiting taps know of it.
        """


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def engine() -> Engine:
    """Returns the module that backs up and restores the database in use."""
    if is_sqlite():
        return sqlite
    return postgres
