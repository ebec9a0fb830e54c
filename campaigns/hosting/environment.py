"""Reads the `LOREMARK_*` variables, for the settings. Each fault is one line for the host."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
MIN_KEY_LENGTH = 50
ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")


def variable(name: str) -> str:
    return os.environ.get(f"LOREMARK_{name}", "").strip()


def switch(name: str) -> bool:
    word = variable(name).lower()
    if word not in ("", "0", "no", "false", "off", "1", "yes", "true", "on"):
        raise ImproperlyConfigured(f"LOREMARK_{name} must be yes or no.")
    return word in ("1", "yes", "true", "on")


def data_dir() -> Path:
    default = platformdirs.user_data_dir("loremark", appauthor=False)
    folder = Path(variable("DATA_DIR") or default).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"the data folder {folder} cannot be written ({error.strerror}). "
            "Set LOREMARK_DATA_DIR to one that can."
        ) from None
    return folder


def hosted_url() -> tuple[str, str]:
    """The server's address and its host's name. On a laptop both are empty."""
    if not (url := variable("URL").lower()):
        return "", ""
    if not (origin := ORIGIN.fullmatch(url.rstrip("/"))):
        raise ImproperlyConfigured(
            "LOREMARK_URL must be like https://club.example, in ASCII and with no path."
        )
    return origin[0], origin[2]


def secret_key(folder: Path, *, hosted: bool) -> str:
    key = variable("SECRET_KEY")
    if hosted and len(key) < MIN_KEY_LENGTH:
        raise ImproperlyConfigured(
            f"with LOREMARK_URL, set LOREMARK_SECRET_KEY to {MIN_KEY_LENGTH} or more "
            "random characters."
        )
    return key or _kept_key(folder / "secret-key")


def _kept_key(path: Path) -> str:
    try:
        path.touch(mode=0o600)
        with path.open("r+", encoding="ascii", errors="ignore") as file:
            locks.lock(file, locks.LOCK_EX)  # two first starts agree on one key
            if not (key := file.read().strip()):
                file.write(key := secrets.token_urlsafe(MIN_KEY_LENGTH))
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be used ({error.strerror}).") from None
    return key


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": SQLITE, "NAME": str(folder / "loremark.sqlite3")}
    if url := variable("DATABASE_URL"):
        config = _parsed(url)
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"] == SQLITE:
        # IMMEDIATE takes the write lock first, so that racing moves queue instead of failing.
        options["transaction_mode"] = "IMMEDIATE"
        options["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
        options["timeout"] = 20
    else:
        options.setdefault("connect_timeout", 5)
    # Each of the server's threads keeps one connection, and replaces it at once if it has died.
    # A pool would add waits, and fail the first requests after a database restart.
    return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def _parsed(url: str) -> dict[str, Any]:
    with suppress(ValueError):
        config = dict(dj_database_url.parse(url))
        if config["ENGINE"] in (SQLITE, POSTGRESQL) and config["NAME"]:
            return config
    raise ImproperlyConfigured(
        "LOREMARK_DATABASE_URL must be like postgres://USER:PASSWORD@HOST/NAME, "
        "with the password percent-encoded."
    )
