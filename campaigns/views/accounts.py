"""Signing in: by the printed link on a laptop, and by Django's own views when hosted."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from campaigns.forms.accounts import SignInForm, SignUpForm
from campaigns.hosting import laptop
from campaigns.views.errors import NEXT_COOKIE, how_to_get_in

BACKEND = "django.contrib.auth.backends.ModelBackend"
FORM = "accounts/form.html"

View = Callable[..., HttpResponseBase]


def hosted_only(view: View) -> View:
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
    return views.LoginView.as_view(
        template_name="accounts/sign-in.html",
        form_class=SignInForm,
        extra_context={"sign_up_open": settings.SIGN_UP_OPEN},
    )(request)


def _by_link(request: HttpRequest) -> HttpResponse:
    token, back = request.GET.get("token", ""), _if_ours(request.GET.get("next", ""))
    # Signing in twice would change the CSRF token under the tabs that are open.
    if not request.user.is_authenticated:
        if not laptop.admits(token, request.META["REMOTE_ADDR"]):
            return how_to_get_in(request, back, 403)
        auth.login(request, laptop.gm(), BACKEND)
    response = redirect(back or _if_ours(request.COOKIES.get(NEXT_COOKIE, "")) or "shelf")
    response.delete_cookie(NEXT_COOKIE)
    return response


def _if_ours(address: str) -> str:
    is_path = address.startswith("/") and address.isprintable()
    return address if is_path and url_has_allowed_host_and_scheme(address, None) else ""


@hosted_only
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.SIGN_UP_OPEN:
        raise Http404
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        auth.login(request, form.save(), BACKEND)
        return redirect("shelf")
    return render(request, FORM, {"form": form, "title": "Make an account"})


class ChangePassword(views.PasswordChangeView):
    template_name = FORM

    def get_success_url(self) -> str:
        messages.success(self.request, "Your password is changed. Other devices are signed out.")
        return reverse("shelf")


class SetPassword(views.PasswordResetConfirmView):
    template_name = FORM
    title = "Choose a password"
    success_url = reverse_lazy("shelf")
    post_reset_login = True
    post_reset_login_backend = BACKEND


@hosted_only
def set_password(request: HttpRequest, uidb64: str) -> HttpResponseBase:
    """The token comes in the query, since logs keep paths. Django moves it into the session."""
    token = request.GET.get("token", SetPassword.reset_url_token)
    return SetPassword.as_view()(request, uidb64=uidb64, token=token)


change_password = hosted_only(ChangePassword.as_view())
sign_out = hosted_only(views.LogoutView.as_view())
