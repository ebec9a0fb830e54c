"""The GM's invites, and joining by one."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns.display.sheet import qr_code
from campaigns.forms.text import JoinForm
from campaigns.hosting.network import sharing
from campaigns.models import Campaign, Guest, Role
from campaigns.position import Position
from campaigns.views import phones
from campaigns.views.access import Visit, campaign_view, remember, visit_to
from campaigns.views.pages import attempt, campaign_page, page
from campaigns.writes import guests

# In the session: the keys of the invites that this browser has opened, the latest last. Each is
# under a label that is no secret, so a tab's address can say which invite it shows.
INVITES = "invites"


@campaign_view(get=Role.GM)
def share(request: HttpRequest, visit: Visit) -> HttpResponse:
    reachable_at = settings.HOSTED_URL or sharing.url
    address = request.build_absolute_uri(reachable_at + reverse("join"))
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
        **phones.share_context(request),
    }
    return campaign_page(
        request, visit, Position.load(visit.campaign), "campaign/share.html", context
    )


@campaign_view(post=Role.GM)
def replace_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    roles = {role.label: role for role in guests.KEY_FIELDS}
    if not (role := roles.get(request.POST.get("role", ""))):
        raise Http404
    guests.replace_link(visit.campaign, role)
    messages.success(request, f"The old {role.label} link no longer works. Those who joined stay.")
    return redirect("share", visit.campaign.pk)


@campaign_view(post=Role.GM)
def remove_guest(request: HttpRequest, visit: Visit, guest_id: int) -> HttpResponse:
    if guest := visit.campaign.guests.filter(pk=guest_id).first():
        guests.remove(guest)
        messages.success(request, f"{guest} has left. To keep them out, replace the link as well.")
    return redirect("share", visit.campaign.pk)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest) -> HttpResponse:
    key = request.GET.get("key", _opened_key(request)).strip()
    if not (invite := guests.invited_to(key)):
        return render(request, "accounts/no-invite.html", status=404)
    campaign, role = invite
    if visit := visit_to(request, campaign.pk):
        if visit.guest:
            guests.promote(visit.guest, role)
        return redirect(campaign)
    if request.method == "POST" or "key" not in request.GET:
        return _ask_name(request, campaign, role)
    # The session is renewed now, since at joining a double tap would lose its new cookie.
    request.session.cycle_key()
    label, opened = f"{campaign.pk}-{role.label}", request.session.get(INVITES, {})
    opened.pop(label, None)
    request.session[INVITES] = opened | {label: key}
    return redirect(reverse("join", query={"invite": label}))


def _opened_key(request: HttpRequest) -> str:
    opened = request.session.get(INVITES, {})
    return opened.get(request.GET.get("invite") or next(reversed(opened), ""), "")


def _ask_name(request: HttpRequest, campaign: Campaign, role: Role) -> HttpResponse:
    name = request.POST.get("name", "")

    def admit() -> Guest:
        return guests.admit(campaign, role, JoinForm(request.POST).accepted()["name"])

    result = attempt(admit) if request.method == "POST" else None
    if isinstance(result, Guest):
        remember(request, result)
        return redirect(campaign)
    context = {"campaign": campaign, "role": role.label, "name": name}
    return page(request, "accounts/join.html", context, result)
