"""Reads the `LOREMARK_*` variables, for the settings. Each fault is one line for the host."""

import os
import re
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

from campaigns.hosting import windows

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
SQLITE_FILE = "loremark.sqlite3"
SQLITE_LOG_BYTES = 4_000_000
# For every connection. Without `fullfsync`, macOS leaves a commit in the drive's own cache.
# `sqlite.checkpoint_if_due` takes the place of the automatic checkpoints.
SQLITE_PRAGMAS = "PRAGMA fullfsync=ON; PRAGMA wal_autocheckpoint=0"
MIN_KEY_LENGTH = 50
ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")


def variable(name: str) -> str:
    """Returns the environment variable `LOREMARK_<name>`, or "" if it is not set."""
    return os.environ.get(f"LOREMARK_{name}", "").strip()


def switch(name: str) -> bool:
    """Returns the yes or no in the environment variable `LOREMARK_<name>`."""
    word = variable(name).lower()
    if word not in ("", "0", "no", "false", "off", "1", "yes", "true", "on"):
        raise ImproperlyConfigured(f"LOREMARK_{name} must be yes or no.")
    return word in ("1", "yes", "true", "on")


def _named_data_dir() -> Path:
    if named := variable("DATA_DIR"):
        return Path(named).expanduser().absolute()
    usual = platformdirs.user_data_path("loremark", appauthor=False)
    if sys.platform != "win32":
        return usual
    try:
        return windows.lasting_data_dir(usual)
    except OSError as error:
        raise _unwritable(usual, error) from None


def _unwritable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"the data folder {folder} cannot be written ({error.strerror}). "
        "Set LOREMARK_DATA_DIR to one that can."
    )


def data_dir() -> Path:
    """Returns the data folder, which it makes if it is new."""
    folder = _named_data_dir()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unwritable(folder, error) from None
    if windows.is_in_store_storage(folder):
        raise ImproperlyConfigured(
            f"the Microsoft Store's Python keeps the data folder in {folder.resolve()}, which is "
            "deleted when that Python is removed. Move it out of AppData, and set "
            "LOREMARK_DATA_DIR to its new place."
        )
    return folder


@contextmanager
def copying_a_read_only_data_dir() -> Iterator[None]:
    """Points the settings at a temporary copy, where SQLite can keep its log and can migrate."""
    folder = _named_data_dir()
    needed = (folder, folder / SQLITE_FILE, folder / "secret-key")
    if all(os.access(path, os.W_OK) for path in needed if os.access(path, os.F_OK)):
        yield
        return
    with tempfile.TemporaryDirectory(prefix="loremark-") as copy:
        try:
            _copy_campaigns(folder, Path(copy))
        except OSError as error:
            raise ImproperlyConfigured(
                f"the data folder {folder} cannot be read ({error.strerror or error})."
            ) from None
        os.environ["LOREMARK_DATA_DIR"] = copy
        if not variable("DATABASE_URL"):
            os.environ.pop("LOREMARK_URL", None)  # the copy is not shared, so it migrates by itself
        yield


def _copy_campaigns(folder: Path, copy: Path) -> None:
    for name in (SQLITE_FILE, f"{SQLITE_FILE}-wal"):
        if (folder / name).exists():
            shutil.copyfile(folder / name, copy / name)
    if (folder / "packs").is_dir():
        shutil.copytree(folder / "packs", copy / "packs", ignore_dangling_symlinks=True)


def hosted_url() -> tuple[str, str]:
    """Returns the server's address and its host's name. On a laptop both are empty."""
    if not (url := variable("URL").lower()):
        return "", ""
    if not (origin := ORIGIN.fullmatch(url.rstrip("/"))):
        raise ImproperlyConfigured(
            "LOREMARK_URL must be like https://club.example, in ASCII and with no path."
        )
    return origin[0], origin[2]


def debug(*, hosted: bool) -> bool:
    """Returns Django's `DEBUG` setting, which a hosted server may not turn on."""
    if hosted and switch("DEBUG"):
        raise ImproperlyConfigured("LOREMARK_DEBUG would show a hosted server's insides to anyone.")
    return switch("DEBUG")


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
                key = secrets.token_urlsafe(MIN_KEY_LENGTH)
                file.write(key)
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be used ({error.strerror}).") from None
    return key


def database(folder: Path) -> dict[str, Any]:
    """Returns Django's settings for the default database."""
    config: dict[str, Any] = {"ENGINE": SQLITE, "NAME": str(folder / SQLITE_FILE)}
    if url := variable("DATABASE_URL"):
        config = _parsed(url)
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"] == SQLITE:
        # IMMEDIATE takes the write lock first, so that racing moves queue instead of failing.
        options["transaction_mode"] = "IMMEDIATE"
        options["init_command"] = (
            f"{SQLITE_PRAGMAS}; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
            f"PRAGMA journal_size_limit={SQLITE_LOG_BYTES}"
        )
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
