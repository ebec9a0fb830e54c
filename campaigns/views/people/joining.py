"""Joining a table by an invite, and coming back to one by a link from its GM.

A link's secret stays in the address, and opening it stores nothing. So a chat's preview does not
spend it, and "open in browser" takes it along.
"""

import re

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns.forms.accounts import invite_keys, link_token
from campaigns.forms.text import JoinForm
from campaigns.models import Guest, Role, invite_key
from campaigns.views import memberships
from campaigns.views.access import visit_to
from campaigns.views.pages import Failure, attempt, page
from campaigns.writes.people import guests

# Between opening a link and tapping Join: the browser's ticket, and the key that it opened last.
COOKIE = "loremark_joining"
COOKIE_VALUE = re.compile(r"(?P<ticket>[A-Za-z0-9]{24})\.(?P<key>.*)")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest) -> HttpResponse:
    keys = invite_keys(request.GET.get("key", _from_cookie(request, "key")))
    if not (invite := guests.invited_to(keys)):
        return render(request, "accounts/no-invite.html", status=404)
    campaign, role = invite
    if visit := visit_to(request, campaign.pk):
        if visit.guest:
            guests.promote(visit.guest, role)
        return redirect(campaign)
    context = {
        "campaign": campaign,
        "is_player": role == Role.PLAYER,
        "name": request.POST.get("name", ""),
    }
    if request.method != "POST":
        response = page(request, "accounts/join.html", context)
        return _with_ticket(request, response, getattr(campaign, guests.KEY_FIELDS[role]))
    form = JoinForm(request.POST)
    result = attempt(
        lambda: guests.admit(campaign, role, form.accepted()["name"], _arrival(request))
    )
    if isinstance(result, Failure):
        return page(request, "accounts/join.html", context, result)
    return _seat(request, result)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def come_back(request: HttpRequest, guest_id: int) -> HttpResponse:
    token = link_token(request.GET.get("token", ""))
    if not (guest := Guest.objects.filter(memberships.OPEN, pk=guest_id).first()):
        return _spent(request)
    visit = visit_to(request, guest.campaign_id)
    if visit and (visit.is_gm or visit.guest == guest):
        return redirect(guest.campaign)
    failure = None
    if request.method == "POST":
        result = attempt(lambda: guests.let_back_in(guest, token, _arrival(request)))
        if not isinstance(result, Failure):
            return _seat(request, result)
        failure = result
    if not guests.may_return(guest, token):
        return _spent(request)
    context = {"guest": guest, "is_player": guest.role == Role.PLAYER}
    response = page(request, "accounts/come-back.html", context, failure)
    return response if failure else _with_ticket(request, response)


def _spent(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/no-invite.html", {"spent": True}, status=404)


def _with_ticket(request: HttpRequest, response: HttpResponse, key: str = "") -> HttpResponse:
    # A session is given a new key now, since at joining a double tap would lose the new cookie.
    if request.session.keys():
        request.session.cycle_key()
    response.set_cookie(
        COOKIE,
        f"{invite_key()}.{key}",
        path=reverse("join"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _from_cookie(request: HttpRequest, part: str) -> str:
    held = COOKIE_VALUE.fullmatch(request.COOKIES.get(COOKIE, ""))
    return held[part] if held else ""


def _arrival(request: HttpRequest) -> guests.Arrival:
    user = request.user if isinstance(request.user, User) else None
    return guests.Arrival(_from_cookie(request, "ticket") or invite_key(), user)


def _seat(request: HttpRequest, guest: Guest) -> HttpResponse:
    memberships.remember(request, guest)
    response = redirect(guest.campaign)
    response.delete_cookie(COOKIE, path=reverse("join"), samesite="Lax")
    return response
