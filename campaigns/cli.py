"""The `loremark` command: `serve` by default, or any of `manage.py`'s commands."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from campaigns.hosting import environment, terminal
from campaigns.hosting.backups import BackupError

HELP = """\
usage: loremark [OPTIONS]        serve Loremark, and open it in the browser
       loremark COMMAND [...]

options:
  --port N          listen on this port (default: 8420)
  --no-browser      only print the sign-in link
  --lan [ADDRESS]   let phones on this network join
  --host ADDRESS    with LOREMARK_URL, the address to listen on
  --data-dir DIR    keep campaigns in this folder; every command takes it
  --version         print Loremark's version

commands:
  export, import    write a campaign to a file, or read one
  backup, restore   copy the database, or put a copy back
  checkpacks        check packs for faults
  play              play a pack in the terminal
  translate         write or update the PO file that translates a pack
  pocket            write the pocket edition, which runs on a phone with no server
  account           on a hosted server, add, list, disable or delete GMs, or reset a password
  migrate           bring the database up to date

`loremark help COMMAND` says more. Django's own commands work too: `loremark help --commands`.
LOREMARK_DATA_DIR does what --data-dir does. docs/hosting.md has the other settings.\
"""

INTERRUPTED = 130  # the exit statuses that a shell gives for SIGINT and SIGPIPE
BROKEN_PIPE = 141


def main() -> None:
    match words := _take_data_dir(sys.argv[1:]):
        case ["help" | "--help" | "-h"]:
            with _ending_quietly():
                print(HELP)
        case ["version" | "--version"]:
            print(f"Loremark {version('loremark')}")
        case [name, *_] if not name.startswith("-"):
            manage(["loremark", *words])
        case _:
            manage(["loremark", "serve", *words])


def manage(argv: list[str]) -> None:
    """Runs one of Django's or Loremark's commands. An expected failure prints one line."""
    argv = _take_data_dir(argv)
    if argv[1:2] != ["shell"]:  # its prompt draws with control characters
        terminal.print_only_text()
    with _ending_quietly():
        _execute(argv)


@contextmanager
def _ending_quietly() -> Iterator[None]:
    """Exits with no traceback on Ctrl+C, or when a reader such as `head` has had enough."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # Python would flush once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(BROKEN_PIPE)


def _take_data_dir(words: list[str]) -> list[str]:
    """Moves `--data-dir` into the environment, for the settings, and returns the other words."""
    parser = ArgumentParser("loremark", add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir", metavar="DIR")
    options, others = parser.parse_known_args(words)
    if options.data_dir:
        os.environ["LOREMARK_DATA_DIR"] = options.data_dir
    return others


def _execute(argv: list[str]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaigns.settings"
    with ExitStack() as stack:
        try:
            if argv[1:2] == ["export"]:
                stack.enter_context(environment.copying_a_read_only_data_dir())
            # Django reports faulty settings late, and with a traceback.
            import campaigns.settings  # noqa: F401
        except ImproperlyConfigured as error:
            sys.exit(f"Loremark cannot start: {error}")
        try:
            execute_from_command_line(argv)
        except (BackupError, DatabaseError) as error:
            if "--traceback" in argv:
                raise
            if isinstance(error, BackupError):
                sys.exit(str(error))
            sys.exit(f"The database cannot be used: {' '.join(str(error).split())}")
