"""Reads the `LOREMARK_*` variables, for the settings. Each fault is one line for the host."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

MIN_KEY_LENGTH = 50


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


def hosted_url() -> SplitResult | None:
    if not variable("URL"):
        return None
    url = urlsplit(variable("URL").lower())
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/"):
        raise ImproperlyConfigured("LOREMARK_URL must be like https://club.example, with no path.")
    return url


def secret_key(folder: Path, *, hosted: bool) -> str:
    key = variable("SECRET_KEY")
    if hosted and len(key) < MIN_KEY_LENGTH:
        raise ImproperlyConfigured(
            f"with LOREMARK_URL, set LOREMARK_SECRET_KEY to {MIN_KEY_LENGTH} or more "
            "random characters."
        )
    return key or _kept_key(folder / "secret-key")


def _kept_key(path: Path) -> str:
    if not path.exists():
        # Written whole, readable by its owner alone, and then given its name.
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text()


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3"}
    config["NAME"] = str(folder / "loremark.sqlite3")
    if url := variable("DATABASE_URL"):
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError:
            config["ENGINE"] = ""
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"].endswith("sqlite3"):
        # IMMEDIATE takes the write lock first, so that racing moves queue instead of failing.
        options["transaction_mode"] = "IMMEDIATE"
        options["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
        options["timeout"] = 20
        return config | {"CONN_MAX_AGE": None}
    if config["ENGINE"].endswith("postgresql"):
        options["pool"] = {"min_size": 1, "max_size": 8, "timeout": 5}
        return config | {"CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": True}
    raise ImproperlyConfigured(
        "LOREMARK_DATABASE_URL must be like postgres://USER:PASSWORD@HOST/NAME."
    )
