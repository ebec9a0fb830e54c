"""The pages for when something is wrong."""

import errno
import sqlite3
import sys
from http import HTTPStatus
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext
from django.views import defaults
from django_htmx.http import HttpResponseClientRedirect

from campaigns.catalogue import library
from campaigns.models import Campaign, Role
from campaigns.views import memberships, tap_protocol
from campaigns.views.tap_protocol import is_swap
from scripts_engine import PackError

NEXT_COOKIE = "loremark_next"
POSTGRESQL_DISK_FULL = "53100"


def to_sign_in(request: HttpRequest, back: str) -> HttpResponse:
    """Redirects to sign-in. htmx is told to load a whole page, or it would swap that page in."""
    address = f"{reverse('sign-in')}?{urlencode({'next': back}, safe='/')}"
    return HttpResponseClientRedirect(address) if is_swap(request) else redirect(address)


def how_to_get_in(request: HttpRequest, back: str, status: int) -> HttpResponse:
    """Renders the signed-out page. A cookie keeps `back`, since a laptop's link is fixed."""
    context = {"hosted": settings.HOSTED_URL, "next": back, "old_link": "token" in request.GET}
    response = render(request, "accounts/signed-out.html", context, status=status)
    if back and not settings.HOSTED_URL:
        response.set_cookie(NEXT_COOKIE, back, max_age=3600, httponly=True, samesite="Lax")
    return response


def signed_out(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Returns a stranger's 404, which also tells someone whose session ended how to get back."""
    table = reverse("table", args=[campaign_id])
    if is_swap(request):
        return to_sign_in(request, table)
    back = escape_uri_path(request.path) if request.method == "GET" else table
    return how_to_get_in(request, back, 404)


def shut_out(request: HttpRequest, loss: memberships.Loss, whole_page: str) -> HttpResponse:
    """Tells a former guest why. It names no campaign, since that is no longer theirs to read."""
    if is_swap(request):
        return HttpResponseClientRedirect(whole_page)
    context = {"loss": loss, "has_shelf": memberships.is_member(request)}
    return render(request, "accounts/shut-out.html", context, status=404)


def not_allowed(request: HttpRequest, campaign: Campaign, role: Role) -> HttpResponse:
    if tap_protocol.tap_id(request):
        reason = gettext("Your role in this campaign does not allow that.")
        return tap_protocol.refusal(request, reason, HTTPStatus.FORBIDDEN)
    context = {"campaign": campaign, "role": role.name.lower()}
    return render(request, "403.html", context, status=403)


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Answers a failed CSRF check, which is usual once a browser's cookies are gone."""
    match = request.resolver_match
    if match and "campaign_id" in match.kwargs and not request.session.keys():
        return signed_out(request, match.kwargs["campaign_id"])
    response = render(request, "403.html", status=403)
    if tap_protocol.tap_id(request):  # a tap may outlive its page's token, and is sent again
        response["Loremark-Token"] = get_token(request)
    return response


def unplayable(
    request: HttpRequest, campaign: Campaign, role: Role, trouble: Exception
) -> HttpResponse:
    if is_swap(request):
        return HttpResponseClientRedirect(campaign.get_absolute_url())
    reasons = library.worded_faults(trouble) if isinstance(trouble, PackError) else [str(trouble)]
    context = {
        "campaign": campaign,
        "is_gm": role == Role.GM,
        "may_play": role >= Role.PLAYER,
        "reasons": reasons,
        "is_the_table": request.path == campaign.get_absolute_url(),
    }
    return render(request, "campaign/unplayable.html", context, status=422 if request.POST else 200)


def deleted(request: HttpRequest) -> HttpResponse:
    """Returns the page for a campaign that was deleted while the request was under way."""
    posted = request.method == "POST"
    context = {"frame": "fragment.html" if is_swap(request) else "document.html", "posted": posted}
    return render(request, "campaign/deleted.html", context, status=409 if posted else 404)


def is_disk_full(error: BaseException | None) -> bool:
    """Returns whether an error, or any error that caused it, came from a full disk."""
    while error:
        if (
            getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
            or getattr(error, "sqlstate", None) == POSTGRESQL_DISK_FULL
            or getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        ):
            return True
        error = error.__cause__ or error.__context__
    return False


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Returns the 400 page, or a 503 if the disk is full.

    Django takes a session that cannot be stored for a bad request.
    """
    if is_disk_full(exception):
        return _bare_page("disk-full.html", {}, 503)
    return defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if is_disk_full(sys.exception()):
        return _bare_page("disk-full.html", {}, 503)
    return _bare_page("500.html", {"posted": request.method == "POST"}, 500)


def _bare_page(template: str, context: dict[str, bool], status: int) -> HttpResponse:
    """Renders a page without the request, whose session may be in a database that is down."""
    return HttpResponse(render_to_string(template, context), status=status)
