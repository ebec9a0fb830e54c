import zoneinfo
from collections.abc import Callable
from functools import lru_cache

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.cache import patch_vary_headers

from campaigns import device
from campaigns.hosting import database, sqlite

Handler = Callable[[HttpRequest], HttpResponse]

TIME_ZONE_COOKIE = "loremark_zone"


def health(get_response: Handler) -> Handler:
    """Answers `/health/` first, since a monitor calls by address and over plain HTTP."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/health/":
            return get_response(request)
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1")
        except DatabaseError:
            return HttpResponse("no database\n", "text/plain", status=503)
        return HttpResponse("ok\n", "text/plain")

    return middleware


def sqlite_checkpoints(get_response: Handler) -> Handler:
    """Keeps SQLite's log short, after each request that may have written to it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "POST" and database.is_sqlite():
            sqlite.checkpoint_if_due()
        return response

    return middleware


def device_language(get_response: Handler) -> Handler:
    """Answers in the language that was chosen in Settings, or else in the browser's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with translation.override(device.language(request)):
            response = get_response(request)
        patch_vary_headers(response, ["Accept-Language"])
        return response

    return middleware


def viewer_time_zone(get_response: Handler) -> Handler:
    """Shows times in the zone that the browser's script put in a cookie."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(_zone(request.COOKIES.get(TIME_ZONE_COOKIE, "UTC")[:60])):
            return get_response(request)

    return middleware


@lru_cache(maxsize=64)
def _zone(name: str) -> zoneinfo.ZoneInfo | None:
    try:
        return zoneinfo.ZoneInfo(name)
    except (OSError, ValueError, zoneinfo.ZoneInfoNotFoundError):
        return None
