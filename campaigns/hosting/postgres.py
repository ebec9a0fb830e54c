"""Backs up and restores a PostgreSQL database, with PostgreSQL's own client programs."""

import hashlib
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal
from urllib.parse import quote, urlencode

from django.conf import settings
from django.db import Error, connection

BACKUP_SUFFIX = ".dump"
HEADER = b"PGDMP"
TABLE_PREFIXES = ("auth_", "axes_", "campaigns_", "django_")  # any other table is left alone

# An earlier release's backup lacks the column, and its migration then makes a history.
NEW_HISTORY = """
RESET search_path;
DO $$ BEGIN
    UPDATE campaigns_campaign SET history = gen_random_uuid();
EXCEPTION WHEN undefined_column THEN NULL;
END $$
"""


class ProgramError(Exception):
    """One of PostgreSQL's programs is missing, or has failed."""


def name() -> str:
    return f"{connection.settings_dict['NAME']} on PostgreSQL"


def fault(*, read_through: bool = False) -> Literal["missing", "empty", "damaged"] | None:
    return None if "campaigns_campaign" in _tables() else "empty"


def size() -> int:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT sum(pg_table_size(name::regclass)) FROM unnest(%s::text[]) AS name", [_tables()]
        )
        return int(cursor.fetchone()[0] or 0)


@contextmanager
def watching() -> Iterator[Callable[[], object]]:
    def snapshot() -> str | None:
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_current_snapshot()::text")
                value: str | None = cursor.fetchone()[0]
                return value
        except Error:
            return None  # the backup will say what is wrong

    yield snapshot


def copy_to(backup: Path) -> None:
    tables = [f"--table={table}" for table in _tables()]
    _run("pg_dump", *_connection_options(), "--format=custom", f"--file={backup}", *tables)


def digest(backup: Path) -> bytes:
    hashed = hashlib.sha256()
    for line in _script(backup):
        if not line.startswith((b"\\restrict ", b"\\unrestrict ")):  # these hold a random key
            hashed.update(line)
    return hashed.digest()


def migrations_of(backup: Path) -> set[tuple[str, str]]:
    applied = set()
    is_in_table = False
    for line in _script(backup):
        if line.startswith((b"COPY ", b"\\.")):
            is_in_table = b".django_migrations (id, app, name" in line
        elif is_in_table:
            _, app, migration, *_ = line.decode().split("\t")
            applied.add((app, migration))
    return {(app, migration) for app, migration in applied if app == "campaigns"}


def replace_with(backup: Path) -> None:
    # `pg_restore --clean` would leave the tables of migrations that came after the backup.
    quoted = [connection.ops.quote_name(table) for table in _tables()]
    drop = [f"--command=DROP TABLE {', '.join(quoted)} CASCADE"] if quoted else []
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        script = Path(scratch) / "restore.sql"
        with script.open("wb") as file:
            file.writelines(_script(backup))
        _run(
            "psql",
            *_connection_options(),
            "--no-psqlrc",
            "--single-transaction",
            "--set=ON_ERROR_STOP=1",
            *drop,
            f"--file={script}",
            f"--command={NEW_HISTORY}",
        )


def _tables() -> list[str]:
    tables = connection.introspection.table_names()
    return [table for table in tables if table.startswith(TABLE_PREFIXES)]


def _connection_options() -> list[str]:
    """Returns the options that name the database. The password goes in the environment."""
    config = connection.settings_dict
    parts = {
        "dbname": config["NAME"],
        "user": config["USER"],
        "host": config["HOST"],
        "port": config["PORT"],
        **config["OPTIONS"],
    }
    query = urlencode({key: value for key, value in parts.items() if value}, quote_via=quote)
    return ["--no-password", f"--dbname=postgresql://?{query}"]


def _script(backup: Path) -> Iterator[bytes]:
    """Yields the lines of SQL that a backup stands for."""
    options = ["--no-owner", "--no-privileges", "--file=-"]
    return _output("pg_restore", *options, str(backup.absolute()))


def _run(program: str, *arguments: str) -> None:
    for _ in _output(program, *arguments):
        pass


def _output(program: str, *arguments: str) -> Iterator[bytes]:
    """Yields the lines that a program prints, and raises `ProgramError` if it fails."""
    variables = dict(os.environ)
    if password := connection.settings_dict["PASSWORD"]:
        variables["PGPASSWORD"] = password
    with tempfile.TemporaryFile() as errors:
        try:
            process = subprocess.Popen(
                [program, *arguments], env=variables, stdout=subprocess.PIPE, stderr=errors
            )
        except FileNotFoundError:
            raise ProgramError(
                f"{program} is not installed. Install PostgreSQL's client programs"
            ) from None
        with process:
            yield from process.stdout or ()
        if process.returncode:
            errors.seek(0)
            said = " ".join(errors.read().decode(errors="replace").split())
            raise ProgramError(said or f"{program} was stopped")
