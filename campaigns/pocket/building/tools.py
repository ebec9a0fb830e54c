"""The programs that a build runs: npm, pip and Node.js."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from django.core.management import CommandError

HERE = Path(__file__).parent
LAST_LINES = 12


def check_installed() -> None:
    for program in ("node", "npm"):
        if not shutil.which(program):
            raise CommandError(
                f"`{program}` is missing. Install Node.js 20 or later, which comes with npm."
            )
    if not find_spec("pip"):
        raise CommandError(f"pip is missing. Run: {sys.executable} -m ensurepip")


def run(purpose: str, program: str, *words: str | Path) -> None:
    """Runs a program, and raises `CommandError` if it fails.

    `purpose` ends the sentence "Loremark could not …".
    """
    command = [shutil.which(program) or program, *words]  # on Windows, npm is `npm.cmd`
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        said = [line[:200] for line in done.stderr.strip().splitlines()[-LAST_LINES:]]
        raise CommandError("\n".join([f"Loremark could not {purpose}.", *said]))


def compile_to_zips(pyodide: Path, *folders: Path) -> None:
    """Writes `FOLDER.zip` beside each. Only Pyodide's own Python can make its bytecode."""
    run("compile Python for the browser", "node", HERE / "compile.mjs", pyodide, *folders)
