"""The pages for when something is wrong."""

from typing import TYPE_CHECKING
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from campaigns import library
from campaigns.models import Campaign, Role
from scripts_engine import PackError

if TYPE_CHECKING:
    from campaigns.access import Visit


def signed_out(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """A stranger's 404, which also tells a GM or guest whose session has ended how to get back."""
    back = reverse("table", args=[campaign_id])
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(f"{reverse('sign-in')}?{urlencode({'next': back})}")
    context = {"hosted": settings.HOSTED_URL, "next": back}
    return render(request, "accounts/signed-out.html", context, status=404)


def not_allowed(request: HttpRequest, campaign: Campaign, role: Role) -> HttpResponse:
    return render(request, "403.html", {"campaign": campaign, "role": role.label}, status=403)


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The CSRF check failed, as it does once a browser's cookies are gone."""
    match = request.resolver_match
    if (
        match
        and "campaign_id" in match.kwargs
        and settings.SESSION_COOKIE_NAME not in request.COOKIES
    ):
        return signed_out(request, match.kwargs["campaign_id"])
    return render(request, "403.html", status=403)


def unplayable(request: HttpRequest, visit: "Visit", trouble: Exception) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(visit.campaign.get_absolute_url())
    reasons = library.worded_faults(trouble) if isinstance(trouble, PackError) else [str(trouble)]
    context = {"visit": visit, "campaign": visit.campaign, "reasons": reasons}
    return render(request, "campaign/unplayable.html", context, status=422 if request.POST else 200)


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, since its session may be in a database that is down."""
    return HttpResponse(
        render_to_string("500.html", {"posted": request.method == "POST"}), status=500
    )
