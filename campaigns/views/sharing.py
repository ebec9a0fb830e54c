"""The GM's invites, and joining by one."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns import forms, guests, limits
from campaigns.access import GUEST_IDS, Visit, campaign_view, visit_to
from campaigns.display.sheet import qr_code
from campaigns.models import Guest, Role
from campaigns.saves import Position
from campaigns.views.pages import attempt, campaign_page, page

INVITE = "invite"  # in the session, between opening a link and giving a name


@campaign_view(get=Role.GM)
def share(request: HttpRequest, visit: Visit) -> HttpResponse:
    reachable_at = settings.HOSTED_URL or settings.LAN_URL
    address = (
        reachable_at + reverse("join")
        if reachable_at
        else request.build_absolute_uri(reverse("join"))
    )
    links = {
        role: f"{address}?key={getattr(visit.campaign, key)}"
        for role, key in guests.KEY_FIELDS.items()
    }
    context = {
        "reachable": bool(reachable_at),
        "invites": [
            {"role": role.label, "link": link, "qr": qr_code(link)[0]}
            for role, link in links.items()
        ],
        "guests": visit.campaign.guests.all(),
    }
    return campaign_page(
        request, visit, Position.load(visit.campaign), "campaign/share.html", context
    )


@campaign_view(post=Role.GM)
def replace_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not (
        role := next((r for r in guests.KEY_FIELDS if r.label == request.POST.get("role")), None)
    ):
        raise Http404
    guests.replace_link(visit.campaign, role)
    messages.success(request, f"The old {role.label} link no longer works. Those who joined stay.")
    return redirect("share", visit.campaign.pk)


@campaign_view(post=Role.GM)
def remove_guest(request: HttpRequest, visit: Visit, guest_id: int) -> HttpResponse:
    guest = get_object_or_404(visit.campaign.guests, pk=guest_id)
    guest.delete()
    messages.success(request, f"{guest} has left. To keep them out, replace the link as well.")
    return redirect("share", visit.campaign.pk)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest) -> HttpResponse:
    key = request.GET.get("key", request.session.get(INVITE, "")).strip()
    if not (invite := guests.invited_to(key)):
        return render(request, "accounts/no-invite.html", status=404)
    campaign, role = invite
    if visit := visit_to(request, campaign.pk):
        if visit.guest and visit.role < role:
            campaign.guests.filter(pk=visit.guest.pk).update(role=role)
        return redirect(campaign)
    if request.method != "POST" and "key" in request.GET:
        request.session[INVITE] = key  # and so out of the address bar and the browser's history
        return redirect("join")
    name, result = request.POST.get("name", ""), None
    if request.method == "POST":
        result = attempt(
            lambda: guests.admit(
                campaign, role, forms.line(name, "A name", limits.NAME, required=True)
            )
        )
    if isinstance(result, Guest):
        request.session.cycle_key()
        request.session.pop(INVITE, None)
        request.session[GUEST_IDS] = [*request.session.get(GUEST_IDS, []), result.pk]
        return redirect(campaign)
    return page(
        request,
        "accounts/join.html",
        {"campaign": campaign, "role": role.label, "name": name},
        result,
    )
