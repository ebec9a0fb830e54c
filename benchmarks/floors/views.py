"""The floor uses only Django's own tables, so that nothing in Loremark can slow it down."""

import tracemalloc
from uuid import uuid4

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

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


def start_tracing(request: HttpRequest) -> HttpResponse:
    tracemalloc.start()
    return HttpResponse()


def traced_peak(request: HttpRequest) -> HttpResponse:
    """The most bytes that Python has held at once, of those taken since tracing started."""
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return HttpResponse(str(peak))
