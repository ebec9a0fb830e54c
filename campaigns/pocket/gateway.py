"""What the service worker calls: a request into the WSGI app, and the database's upgrade."""

import io
import json
import sys
from typing import Any
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.utils.translation import gettext as _

from campaigns.wsgi import application


def answer(method: str, address: str, headers: str, body: Any) -> tuple[int, str, bytes]:
    """Gives the status, the headers and the body. Headers travel both ways as JSON pairs."""
    environ = _environ(method, address, dict(json.loads(headers)), body.to_bytes())
    response = application(environ, lambda *status_and_headers: io.BytesIO().write)
    try:
        return response.status_code, json.dumps(list(response.items())), response.getvalue()
    finally:
        response.close()


def _environ(method: str, address: str, headers: dict[str, str], body: bytes) -> dict[str, Any]:
    parts = urlsplit(address)
    path = parts.path.removeprefix(settings.FORCE_SCRIPT_NAME or "")
    environ: dict[str, Any] = {
        "REQUEST_METHOD": method,
        "PATH_INFO": unquote(path, "latin-1"),
        "QUERY_STRING": parts.query,
        "CONTENT_TYPE": headers.pop("content-type", ""),
        "CONTENT_LENGTH": str(len(body)),
        "HTTP_HOST": parts.netloc,
        "REMOTE_ADDR": "127.0.0.1",
        "wsgi.url_scheme": parts.scheme,
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
    }
    for name, value in headers.items():
        environ[f"HTTP_{name.upper().replace('-', '_')}"] = value
    return environ


def close() -> None:
    """Closes the database, so that its file can be replaced."""
    connection.close()


def migrate() -> None:
    """Upgrades the database.

    Raises if the database is from a later version, whose rows this one might spoil.
    """
    # Imported only now, since they would slow every start.
    from django.core.management.commands.migrate import Command
    from django.db.migrations.loader import MigrationLoader

    from campaigns.hosting import expiry, sqlite

    loader = MigrationLoader(connection)
    if set(loader.applied_migrations) - set(loader.disk_migrations):
        raise RuntimeError(_("These campaigns were saved by a later version of Loremark."))
    call_command(Command(), verbosity=0, skip_checks=True)
    sqlite.shrink_on_deletes()
    expiry.clear()
