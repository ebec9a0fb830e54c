"""The headers by which a page's outbox sends a tap, and learns what became of it.

Any POST to a campaign can be sent as a tap. docs/architecture.md describes the exchange.
"""

from collections.abc import Callable
from http import HTTPStatus
from typing import Literal

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django_htmx.http import reswap

from campaigns.forms.taps import TapHeaders
from campaigns.models import BREAK, Campaign

Outcome = Literal["saved", "refused", "held"]


def tap_id(request: HttpRequest) -> str:
    """Returns the id of the tap that the outbox sent, or "" for any other request."""
    return request.headers.get("Loremark-Tap", "") if request.method == "POST" else ""


def answer(
    request: HttpRequest, campaign: Campaign, author_id: str, view: Callable[[], HttpResponse]
) -> HttpResponse:
    """Runs a tap's view if the tap belongs here, and gives the response its outcome."""
    headers = TapHeaders.of(request.headers)
    if not headers.is_valid():
        return refusal(request, gettext("Loremark could not read that tap. Reload the page."))
    response = _objection(request, headers, campaign, author_id) or _run(request, view)
    is_unsaved = response.get("Loremark-Outcome") in ("refused", "held")
    if is_unsaved and campaign.taps.filter(name=tap_id(request)).exists():
        response = _brief(request, "saved")
    response["Loremark-Author"] = author_id
    return response


def refusal(request: HttpRequest, reason: str, status: int = HTTPStatus.CONFLICT) -> HttpResponse:
    return _brief(request, "refused", reason, status)


def _objection(
    request: HttpRequest, headers: TapHeaders, campaign: Campaign, author_id: str
) -> HttpResponse | None:
    """Returns the response to a tap that belongs elsewhere or has waited too long, if it does."""
    tap = headers.cleaned_data
    if tap["history"] not in ("", str(campaign.history)):
        reason = gettext("That was for another campaign, or from before a backup was restored.")
        return refusal(request, reason)
    if tap["author"] not in ("", author_id):
        return refusal(request, gettext("That was tapped by someone else who used this browser."))
    if tap["pack_ups"] not in (None, campaign.pack_ups):
        question = gettext("The game was packed up while this was waiting to be sent.")
        return _brief(request, "held", question, HTTPStatus.CONFLICT)
    if (tap["waited"] or 0) >= BREAK.total_seconds():
        question = gettext("This has been waiting to be sent for more than five hours.")
        return _brief(request, "held", question, HTTPStatus.CONFLICT)
    return None


def _run(request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
    """Returns the view's response, with an outcome unless the server failed and the tap waits."""
    try:
        response = view()
    except Http404:
        return refusal(request, gettext("What that was for has gone."), HTTPStatus.NOT_FOUND)
    if response.status_code == HTTPStatus.FOUND:
        # The browser would follow a redirect unseen, and the tap's page may have been left.
        saved = _brief(request, "saved")
        saved["Loremark-Next"] = response["Location"]
        return saved
    is_settled = response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR
    if is_settled and not response.has_header("HX-Redirect"):
        is_saved = response.status_code == HTTPStatus.OK
        response.setdefault("Loremark-Outcome", "saved" if is_saved else "refused")
    return response


def _brief(
    request: HttpRequest, outcome: Outcome, reason: str = "", status: int = HTTPStatus.OK
) -> HttpResponse:
    response = render(request, "parts/tap-answer.html", {"reason": reason}, status=status)
    response["Loremark-Outcome"] = outcome
    return reswap(response, "none")


def is_swap(request: HttpRequest) -> bool:
    """Returns whether htmx sent the request, to swap the response into an open page."""
    return bool(request.htmx)  # type: ignore[attr-defined]  # set by django-htmx's middleware
