"""A throwaway PostgreSQL on loopback.

`python -m tests.postgres COMMAND…` runs a command with `LOREMARK_DATABASE_URL` pointing at one.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from tests.server import free_port


def programs():
    """The folder of PostgreSQL's server programs, if it is installed."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    return next((Path(path).resolve().parent for path in reversed(found) if path), None)


class Postgres:
    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="loremark-postgres-")), free_port()
        self.url = f"postgres://loremark@127.0.0.1:{self.port}/postgres"
        self.user = "postgres" if os.geteuid() == 0 else None  # it will not run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run("initdb", "-U", "loremark", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def new_database(self, name):
        """Returns the URL of a new, empty database."""
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f'CREATE DATABASE "{name}"')
        return self.url.removesuffix("postgres") + name

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self.run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", options)

    def stop(self):
        self.run("pg_ctl", "stop", "-w", "-m", "fast")

    def run(self, program, *words):
        argv = [programs() / program, "-D", self.folder / "data", *words]
        subprocess.run(argv, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    with Postgres() as postgres:
        sys.exit(
            subprocess.call(sys.argv[1:], env={**os.environ, "LOREMARK_DATABASE_URL": postgres.url})
        )
