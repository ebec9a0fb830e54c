"""Signing in: by the printed link on a laptop, and by Django's own views when hosted."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import views
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from campaigns import laptop
from campaigns.access import View
from campaigns.forms import SignInForm, SignUpForm

BACKEND = "django.contrib.auth.backends.ModelBackend"
FORM = "accounts/form.html"
NEXT_COOKIE = "loremark_next"


def hosted_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponse:
        if not settings.HOSTED_URL:
            raise Http404
        return view(request, **parts)

    return guarded


@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    if not settings.HOSTED_URL:
        return _by_link(request)
    context = {"sign_up_open": settings.SIGN_UP_OPEN}
    view = views.LoginView.as_view(
        template_name="accounts/sign-in.html", form_class=SignInForm, extra_context=context
    )
    return view(request)  # type: ignore[return-value]


def _by_link(request: HttpRequest) -> HttpResponse:
    """The link is printed before anyone knows where it should lead, so a cookie remembers that."""
    if laptop.admits(request.GET.get("token", ""), request.META["REMOTE_ADDR"]):
        auth.login(request, laptop.gm(), BACKEND)
    if request.user.is_authenticated:
        back = request.GET.get("next") or request.COOKIES.get(NEXT_COOKIE, "")
        response: HttpResponse = redirect(back if _is_ours(back) else "shelf")
        response.delete_cookie(NEXT_COOKIE)
        return response
    response = render(
        request, "accounts/signed-out.html", {"old_link": "token" in request.GET}, status=403
    )
    if _is_ours(back := request.GET.get("next", "")):
        response.set_cookie(NEXT_COOKIE, back, max_age=3600, httponly=True, samesite="Lax")
    return response


def _is_ours(address: str) -> bool:
    return (
        address.startswith("/")
        and address.isprintable()
        and url_has_allowed_host_and_scheme(address, None)
    )


@hosted_only
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.SIGN_UP_OPEN:
        raise Http404
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        auth.login(request, form.save(), BACKEND)
        return redirect("shelf")
    return render(request, FORM, {"form": form, "title": "Make an account"})


sign_out = hosted_only(views.LogoutView.as_view())  # type: ignore[arg-type]
change_password = hosted_only(
    views.PasswordChangeView.as_view(template_name=FORM, success_url=reverse_lazy("shelf"))  # type: ignore[arg-type]
)
set_password = hosted_only(
    views.PasswordResetConfirmView.as_view(  # type: ignore[arg-type]
        template_name=FORM,
        success_url=reverse_lazy("shelf"),
        post_reset_login=True,
        post_reset_login_backend=BACKEND,
    )
)
