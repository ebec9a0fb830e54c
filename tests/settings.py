"""The real settings, with a throwaway data folder and static files served from the checkout."""

import atexit
import os
import shutil
import tempfile

# Only the database may be chosen from outside.
for name in [name for name in os.environ if name.startswith("LOREMARK_")]:
    if name != "LOREMARK_DATABASE_URL":
        del os.environ[name]
os.environ["LOREMARK_DATA_DIR"] = tempfile.mkdtemp(prefix="loremark-tests-")
atexit.register(shutil.rmtree, os.environ["LOREMARK_DATA_DIR"], ignore_errors=True)

from campaigns.settings import *  # noqa: E402, F403
from campaigns.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that threads can really race.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
STATIC_ROOT = None
STORAGES["staticfiles"]["BACKEND"] = "django.contrib.staticfiles.storage.StaticFilesStorage"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
