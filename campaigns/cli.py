"""The `loremark` command: `serve` by default, or any of `manage.py`'s commands."""

import io
import os
import sys
from contextlib import ExitStack
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from campaigns.hosting import environment
from campaigns.hosting.backups import BackupError

HELP = """\
usage: loremark [OPTIONS]        serve Loremark, and open it in the browser
       loremark COMMAND [...]

options:
  --port N          listen on this port (default: 8420)
  --no-browser      only print the sign-in link
  --lan [ADDRESS]   let phones on this network join
  --host ADDRESS    with LOREMARK_URL, the address to listen on
  --version         print Loremark's version

commands:
  export, import    write a campaign to a file, or read one
  backup, restore   copy the SQLite database, or put a copy back
  checkpacks        check packs for faults
  play              play a pack in the terminal
  pocket            write the pocket edition, which runs on a phone with no server
  account           on a hosted server, add, list, disable or delete GMs, or reset a password
  migrate           bring the database up to date

`loremark help COMMAND` says more. Django's own commands work too: `loremark help --commands`.
LOREMARK_DATA_DIR chooses where campaigns are kept. docs/hosting.md has the other settings.\
"""


def main() -> None:
    match words := sys.argv[1:]:
        case ["help" | "--help" | "-h"]:
            print(HELP)
        case ["version" | "--version"]:
            print(f"Loremark {version('loremark')}")
        case [name, *_] if not name.startswith("-"):
            manage(["loremark", *words])
        case _:
            manage(["loremark", "serve", *words])


def manage(argv: list[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaigns.settings"
    with ExitStack() as stack:
        try:
            if argv[1:2] == ["export"]:
                stack.enter_context(environment.copying_a_read_only_data_dir())
            # Django reports faulty settings late, and with a traceback.
            import campaigns.settings  # noqa: F401
        except ImproperlyConfigured as error:
            sys.exit(f"Loremark cannot start: {error}")
        _execute(argv)


def _execute(argv: list[str]) -> None:
    try:
        execute_from_command_line(argv)
    except (BackupError, DatabaseError) as error:
        if "--traceback" in argv:
            raise
        if isinstance(error, BackupError):
            sys.exit(str(error))
        sys.exit(f"The database cannot be used: {' '.join(str(error).split())}")
