"""Signing in: by the printed link on a laptop, and by Django's own views when hosted."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns import limits
from campaigns.forms.accounts import SignInForm, SignUpForm, link_token
from campaigns.hosting import laptop
from campaigns.views import memberships
from campaigns.views.access import gm_view
from campaigns.views.errors import NEXT_COOKIE, how_to_get_in
from campaigns.writes.people import accounts, guests
from scripts_engine import Refused

BACKEND = "django.contrib.auth.backends.ModelBackend"
FORM = "accounts/form.html"

AnyView = Callable[..., HttpResponseBase]  # as Django types its own


def hosted_only(view: AnyView) -> AnyView:
    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if not settings.HOSTED_URL:
            raise Http404
        return view(request, **parts)

    return guarded


@never_cache
def sign_in(request: HttpRequest) -> HttpResponseBase:
    if not settings.HOSTED_URL:
        return _by_link(request)
    if request.method == "POST" and _names_tried(request) >= limits.FAILED_SIGN_INS_AN_ADDRESS:
        return render(request, "accounts/locked-out.html", {"any_name": True}, status=429)
    return views.LoginView.as_view(
        template_name="accounts/sign-in.html",
        form_class=SignInForm,
        extra_context={"sign_up_open": settings.SIGN_UP_OPEN},
    )(request)


def _names_tried(request: HttpRequest) -> int:
    """Returns how many names have lately failed to sign in from this address.

    Each is a stored row, so one address may not make them without end.
    """
    since = timezone.now() - settings.AXES_COOLOFF_TIME
    address = request.META["REMOTE_ADDR"]
    return AccessAttempt.objects.filter(ip_address=address, attempt_time__gt=since).count()


def _by_link(request: HttpRequest) -> HttpResponse:
    token = request.GET.get("token", "")
    back = _if_ours(request.GET.get("next", ""))
    # Signing in twice would change the CSRF token under the tabs that are open.
    if not request.user.is_authenticated:
        if not laptop.admits(token, request.META["REMOTE_ADDR"]):
            return how_to_get_in(request, back, 403)
        auth.login(request, laptop.gm(), BACKEND)
    response = redirect(back or _if_ours(request.COOKIES.get(NEXT_COOKIE, "")) or "shelf")
    response.delete_cookie(NEXT_COOKIE)
    return response


def _if_ours(address: str) -> str:
    """Returns an address if it is a path on this site, or else ""."""
    is_path = address.startswith("/") and address.isprintable()
    return address if is_path and url_has_allowed_host_and_scheme(address, None) else ""


@hosted_only
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.SIGN_UP_OPEN:
        raise Http404
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        user = form.save(commit=False)
        try:
            accounts.sign_up(user)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            auth.login(request, user, BACKEND)
            return redirect("shelf")
    return render(request, FORM, {"form": form, "title": _("Make an account")})


@hosted_only
@require_POST
def sign_out(request: HttpRequest) -> HttpResponseBase:
    return views.LogoutView.as_view()(request)


@hosted_only
@require_POST
@gm_view
def keep_place(request: HttpRequest, user: User) -> HttpResponse:
    """Moves one of this browser's places as a guest to the account that is signed in."""
    for guest in memberships.on_this_device_only(request, user):
        if str(guest.pk) == request.POST.get("guest"):
            guests.keep_with_account(guest, user)
            memberships.remember(request, guest)
            message = _("Your account now has your place in “%(campaign)s”.")
            messages.success(request, message % {"campaign": guest.campaign.title})
    return redirect("shelf")


class ChangePassword(views.PasswordChangeView):
    template_name = FORM

    def get_success_url(self) -> str:
        message = _("Your password is changed. Your other devices are signed out.")
        messages.success(self.request, message)
        return reverse("shelf")


@never_cache
@hosted_only
def set_password(request: HttpRequest, uidb64: str) -> HttpResponse:
    """Sets a password from a link. The token is in the query, since logs keep paths.

    It stays there until it is used. Django's own view moves it into the session, which a chat's
    preview, or its "open in browser", would leave behind.
    """
    user = views.PasswordResetConfirmView().get_user(uidb64)
    token = link_token(request.GET.get("token", ""))
    if not (user and accounts.may_set_password(user, token)):
        return render(request, FORM, {"title": _("This link does not work")})
    form = SetPasswordForm(user, request.POST or None)
    if form.is_valid():
        auth.login(request, form.save(), BACKEND)
        return redirect("shelf")
    return render(request, FORM, {"form": form, "title": _("Choose a password")})


change_password = hosted_only(ChangePassword.as_view())
