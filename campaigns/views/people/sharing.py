"""The GM's invites, and the guests who have joined."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.display.sheet import qr_code
from campaigns.hosting.network import sharing
from campaigns.models import Campaign, Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import campaign_page
from campaigns.views.people import phones
from campaigns.writes.people import guests, tvs


@campaign_view(get=Role.GM)
def share(request: HttpRequest, visit: Visit) -> HttpResponse:
    address = _for_phones(request, reverse("join"))
    invites = []
    for role, key_field in guests.KEY_FIELDS.items():
        link = f"{address}?key={getattr(visit.campaign, key_field)}"
        invites.append({"role": role.name.lower(), "link": link, "qr": qr_code(link)[0]})
    context = {
        "reachable": bool(_reachable_at()),
        "invites": invites,
        "guests": visit.campaign.guests.all(),
        "player_role": Role.PLAYER,
        "tv_address": _for_phones(request, reverse("join-tv")).removesuffix("/"),
        "tv_code": _tv_code(visit.campaign),
        **phones.share_context(request),
    }
    position = Position.load(visit.campaign)
    return campaign_page(request, visit, position, "campaign/share.html", context)


@campaign_view(post=Role.GM)
def replace_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    roles = {role.name.lower(): role for role in guests.KEY_FIELDS}
    if not (role := roles.get(request.POST.get("role", ""))):
        raise Http404
    guests.replace_link(visit.campaign, role)
    messages.success(request, _("The old link no longer works. Guests who have joined stay."))
    return redirect("share", visit.campaign.pk)


@campaign_view(get=Role.GM, post=Role.GM)
def remove_guest(request: HttpRequest, visit: Visit, guest_id: int) -> HttpResponse:
    """GET asks first. POST removes the guest, and replaces the links unless it is told not to."""
    if not (guest := visit.campaign.guests.filter(pk=guest_id).first()):
        return redirect("share", visit.campaign.pk)
    if request.method != "POST":
        position = Position.load(visit.campaign)
        context = {"guest": guest}
        return campaign_page(request, visit, position, "campaign/remove-guest.html", context)
    keeps_links = request.POST.get("links") == "keep"
    guests.remove(guest, replace_links=not keeps_links)
    if keeps_links:
        message = _("You removed %(name)s. They can join again with the invite link.")
    else:
        message = _("You removed %(name)s. The old invite links no longer work.")
    messages.success(request, message % {"name": guest.name})
    return redirect("share", visit.campaign.pk)


@campaign_view(get=Role.GM)
def guest_link(request: HttpRequest, visit: Visit, guest_id: int) -> HttpResponse:
    guest = get_object_or_404(visit.campaign.guests, pk=guest_id)
    path = reverse("come-back", args=[guest.pk], query={"token": guests.return_token(guest)})
    link = _for_phones(request, path)
    context = {"guest": guest, "link": link, "qr": qr_code(link)[0] if _reachable_at() else ""}
    position = Position.load(visit.campaign)
    return campaign_page(request, visit, position, "campaign/guest-link.html", context)


def _tv_code(campaign: Campaign) -> dict[str, object] | None:
    if not (code := tvs.current_code(campaign)):
        return None
    until = code.made_at + tvs.LIFETIME
    return {
        "digits": f"{code.digits[:3]} {code.digits[3:]}",
        "until": until,
        "seconds_left": phones.seconds_until(until),
    }


def _reachable_at() -> str:
    return settings.HOSTED_URL or sharing.url


def _for_phones(request: HttpRequest, path: str) -> str:
    return request.build_absolute_uri(_reachable_at() + path)
