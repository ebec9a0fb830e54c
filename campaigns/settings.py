"""One set of settings. `LOREMARK_URL` chooses between a GM's laptop and a club's server."""

from datetime import timedelta
from pathlib import Path

from csp.constants import NONE, SELF

from campaigns import languages
from campaigns.hosting import environment

# A wheel carries the templates, static files and fixtures inside this package.
_PACKAGE = Path(__file__).resolve().parent
ASSETS_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = environment.data_dir()

HOSTED_URL, _HOST = environment.hosted_url()
PUBLIC_ORIGIN = HOSTED_URL  # where a printed link can lead, if anywhere
SIGN_UP_OPEN = environment.switch("SIGN_UP")
TRUSTED_PROXY = environment.variable("TRUSTED_PROXY") or "127.0.0.1"
AUTOMATIC_BACKUPS = not environment.switch("NO_BACKUPS")
LIVE_UPDATES = True  # without them, a page has no stream's address
PHOTO_ENCODER = "campaigns.jpegs.encode"  # takes any picture's bytes, and gives those to keep
YAML_PARSER = "scripts_engine.yaml_events"

DEBUG = environment.debug(hosted=bool(HOSTED_URL))
SECRET_KEY = environment.secret_key(DATA_DIR, hosted=bool(HOSTED_URL))
ALLOWED_HOSTS = [_HOST] if HOSTED_URL else ["127.0.0.1", "localhost", "[::1]"]
DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
ROOT_URLCONF = "campaigns.urls"
WSGI_APPLICATION = "campaigns.wsgi.application"
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en-gb"
# English is British for its dates, whichever English a browser asks for.
LANGUAGES = [
    (LANGUAGE_CODE, "English"),
    *((code, languages.LANGUAGES[code].name) for code in languages.TRANSLATED),
]
LOCALE_PATHS = [_PACKAGE / "locale"]

INSTALLED_APPS = [
    "campaigns",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
]

MIDDLEWARE = [
    "campaigns.middleware.health",
    "campaigns.middleware.sqlite_checkpoints",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "campaigns.middleware.device_language",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "campaigns.middleware.viewer_time_zone",
    "axes.middleware.AxesMiddleware",
]

_CACHED_LOADER = (
    "django.template.loaders.cached.Loader",
    ["django.template.loaders.filesystem.Loader", "django.template.loaders.app_directories.Loader"],
)
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            # As an installed app, template_partials would set these, but import Django's admin.
            "loaders": [("template_partials.loader.Loader", [_CACHED_LOADER])],
            "builtins": [
                "campaigns.templatetags.loremark",
                "django.templatetags.i18n",
                "template_partials.templatetags.partials",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "campaigns.context_processors.backup_failure",
                "campaigns.context_processors.device_settings",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_ALLOW_ALL_ORIGINS = False
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "campaigns.static_files.Storage"},
}

# Django's own cookie names would clash with other apps on localhost.
SESSION_COOKIE_NAME = "loremark_session"
SESSION_ENGINE = "campaigns.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_NAME = "loremark_language"
CSRF_COOKIE_NAME = "loremark_csrf"
CSRF_FAILURE_VIEW = "campaigns.views.errors.expired_form"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2_000
DATA_UPLOAD_MAX_NUMBER_FILES = 1

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
# A proxy may leave the port out of the Host header.
CSRF_TRUSTED_ORIGINS = [HOSTED_URL] if HOSTED_URL else []
if HOSTED_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers log an error for it over plain HTTP

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "shelf"
LOGOUT_REDIRECT_URL = "sign-in"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# On name and address together: a whole table may share one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "campaigns.forms.accounts.attempted_name"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked-out.html"
AXES_VERBOSE = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "{asctime} {levelname} {name} {message}", "style": "{"}},
    "handlers": {
        "stdout": {
            "class": "logging.StreamHandler",
            "stream": "ext://sys.stdout",
            "formatter": "line",
        }
    },
    "root": {"handlers": ["stdout"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING" if HOSTED_URL else "ERROR"},
        # `runserver` would log whole addresses, and a link's key is in its query.
        "django.server": {"handlers": [], "level": "CRITICAL"},
        "uvicorn.error": {"level": "ERROR"},  # it warns of each request that is not HTTP
    },
}
