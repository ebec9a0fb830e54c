"""The `loremark` command: `serve` by default, or any of `manage.py`'s commands."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    words = sys.argv[1:]
    named = words and not words[0].startswith("-")
    manage(["loremark", *(words if named else ["serve", *words])])


def manage(argv: list[str]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaigns.settings"
    try:
        # Django reports faulty settings late, and with a traceback.
        import campaigns.settings  # noqa: F401
    except ImproperlyConfigured as error:
        sys.exit(f"Loremark cannot start: {error}")
    execute_from_command_line(argv)
