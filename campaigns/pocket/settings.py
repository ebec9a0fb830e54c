"""Loremark's settings, as they differ in a browser. The worker sets the `POCKET_*` variables."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from campaigns import settings as usual
from campaigns.settings import *  # noqa: F403

_ROOT = urlsplit(os.environ["POCKET_ROOT"])

PUBLIC_ORIGIN = f"{_ROOT.scheme}://{_ROOT.netloc}"
FORCE_SCRIPT_NAME = _ROOT.path.rstrip("/")
ALLOWED_HOSTS = ["*"]  # the worker is asked only for its own site
LOCALE_PATHS = [*usual.LOCALE_PATHS, Path(__file__).parent / "django_locale"]
LIVE_UPDATES = False
PHOTO_ENCODER = "campaigns.pocket.jpegs.keep"
YAML_PARSER = "campaigns.pocket.yaml_cache.events"

# The file is in memory. The worker stores it between requests, when no transaction is open.
usual.DATABASES["default"]["OPTIONS"]["init_command"] = (
    "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"
)

# A worker can set no cookie. Another site can still post a form to it, so CSRF is checked.
SESSION_ENGINE = "campaigns.pocket.owner"
CSRF_USE_SESSIONS = True

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "campaigns.middleware.device_language",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "campaigns.pocket.owner.OwnerMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "campaigns.middleware.viewer_time_zone",
]
AXES_ENABLED = False

usual.TEMPLATES[0]["DIRS"] = [Path(__file__).parent / "templates", usual.ASSETS_DIR / "templates"]

STATIC_URL = f"{_ROOT.path}{os.environ['POCKET_VERSION']}/static/"
usual.STORAGES["staticfiles"]["BACKEND"] = "django.contrib.staticfiles.storage.StaticFilesStorage"
