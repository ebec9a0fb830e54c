"""The floor uses only Django's own tables, so that nothing in Loremark can slow it down."""

import tracemalloc
from uuid import uuid4

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.utils import timezone

BARE_PAGE = """<!doctype html>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="htmx-config" content='{"includeIndicatorStyles": false}'>
<link rel="icon" href="%(icon)s">
<script defer src="%(htmx)s"></script>
<button hx-get="/floor/empty/" hx-target="p">Swap</button>
<p></p>"""

answer = bytearray()


@login_required
def floor(request: HttpRequest) -> HttpResponse:
    """Locks a row, writes five in one statement, and sends the bytes that were kept."""
    with transaction.atomic():
        User.objects.select_for_update().get(username=request.user.get_username())
        Session.objects.bulk_create(Session(uuid4().hex, "A row", timezone.now()) for _ in range(5))
    return HttpResponse(bytes(answer))


@login_required
def keep(request: HttpRequest) -> HttpResponse:
    answer[:] = request.POST["answer"].encode()
    return HttpResponse()


def bare_page(request: HttpRequest) -> HttpResponse:
    files = {"icon": static("favicon.svg"), "htmx": static("django_htmx/htmx-2.min.js")}
    return HttpResponse(BARE_PAGE % files)


@login_required
def empty(request: HttpRequest) -> HttpResponse:
    return HttpResponse()


def start_tracing(request: HttpRequest) -> HttpResponse:
    tracemalloc.start()
    return HttpResponse()


def traced_peak(request: HttpRequest) -> HttpResponse:
    """The most bytes that Python has held at once, of those taken since tracing started."""
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return HttpResponse(str(peak))
