import tracemalloc
from typing import Any, NoReturn
from unittest.mock import patch

from django.contrib.auth.decorators import login_required
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.backends.django import Template

from benchmarks.floors.ready import ready
from campaigns.models import Campaign, Note
from campaigns.views import taps

fragments: dict[int, tuple[str, dict[str, Any]]] = {}  # each campaign's template and its data


@login_required
def move(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Writes, and renders the fragment from ready data."""
    _lock_and_write(campaign_id)
    return render(request, *fragments[campaign_id])


@login_required
def write(request: HttpRequest, campaign_id: int) -> HttpResponse:
    _lock_and_write(campaign_id)
    return HttpResponse()


def _lock_and_write(campaign_id: int) -> None:
    """Locks a row, and writes five in one statement."""
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update().get(pk=campaign_id)
        Note.objects.bulk_create(
            Note(campaign=campaign, moment=campaign.played_at, text="A row") for _ in range(5)
        )


def prepare(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Makes a real move, and keeps what its template was given."""
    with patch.object(Template, "render", autospec=True, side_effect=Template.render) as rendering:
        response = taps.move(request, campaign_id)
    template, context, _ = rendering.call_args.args
    fragments[campaign_id] = template.template.name, ready(context)
    with connection.execute_wrapper(_no_query):
        render(request, *fragments[campaign_id])
    return response


def _no_query(execute: Any, sql: str, *others: Any) -> NoReturn:
    raise AssertionError(f"The floor's data is not ready. Rendering it ran: {sql}")


def start_tracing(request: HttpRequest) -> HttpResponse:
    tracemalloc.start()
    return HttpResponse()


def traced_peak(request: HttpRequest) -> HttpResponse:
    """The most bytes that Python has held at once, of those taken since tracing started."""
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return HttpResponse(str(peak))
