"""Real `loremark` processes on loopback, each with a data folder of the test's own."""

import os
import re
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOREMARK = [sys.executable, "-c", "from campaigns.cli import main; main()"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(data_dir, **variables):
    """`variables` are `LOREMARK_*` ones, without the prefix."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("LOREMARK_", "DJANGO_"))}
    own = {f"LOREMARK_{name}": str(value) for name, value in variables.items()}
    return {**inherited, "LOREMARK_DATA_DIR": str(data_dir), **own}


def command(data_dir, *words, program=LOREMARK, stdin="", timeout=120, **variables):
    """Runs `loremark WORDS` to its end."""
    return subprocess.run(
        [*program, *map(str, words)],
        env=environment(data_dir, **variables),
        cwd=ROOT,
        input=stdin,
        capture_output=True,
        text=True,
        timeout=timeout,
    )


def sql(path, statement, *values):
    """Runs one statement on a SQLite file, and gives its rows."""
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


class Server:
    """Use as a context manager. `link` is the sign-in link that it printed, if it did."""

    def __init__(self, data_dir, *options, program=LOREMARK, cwd=ROOT, port=None, **variables):
        self.data_dir, self.port, self.cwd = Path(data_dir), port or free_port(), cwd
        self.base = f"http://127.0.0.1:{self.port}"
        self.argv = [*program, "--port", str(self.port), "--no-browser", *options]
        self.env = environment(data_dir, **variables)
        self.log = self.data_dir / f"server-{self.port}.log"

    def start(self):
        self.data_dir.mkdir(parents=True, exist_ok=True)
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.argv, env=self.env, cwd=self.cwd, stdout=log, stderr=log
            )
        deadline = time.monotonic() + 60
        while not re.search(r"token=\S+\n|is serving", output := self.log.read_text()):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start: {output}")
            time.sleep(0.02)
        self.link = next(iter(re.findall(r"http://\S+token=\S+", output)), None)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *error):
        self.kill()
