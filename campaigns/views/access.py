"""Who gets in. Every view of a campaign is wrapped in `campaign_view`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from http import HTTPStatus

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from campaigns.models import Campaign, Guest, Role
from campaigns.saves.position import Unplayable
from campaigns.views import errors, memberships, tap_protocol
from scripts_engine import PackError

View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class Visit:
    """One person at one campaign."""

    campaign: Campaign
    role: Role
    name: str
    guest: Guest | None = None

    @property
    def author_id(self) -> str:
        """Returns an id that tells this person from another who uses the same browser."""
        return f"guest-{self.guest.pk}" if self.guest else f"gm-{self.campaign.owner_id}"

    @property
    def may_play(self) -> bool:
        return self.role >= Role.PLAYER

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM


def visit_to(request: HttpRequest, campaign_id: int) -> Visit | None:
    user = request.user
    if isinstance(user, User):
        for own in Campaign.objects.filter(pk=campaign_id, owner_id=user.pk, binned=False):
            own.owner = user
            return Visit(own, Role.GM, user.get_username())
    guest = memberships.guests_in(request).filter(campaign__pk=campaign_id).first()
    return Visit(guest.campaign, Role(guest.role), guest.name, guest) if guest else None


def campaign_view(*, get: Role | None = None, post: Role | None = None) -> Callable[[View], View]:
    """Gives a view its `Visit`, if the visitor has the role that the method needs."""
    roles = {"GET": get, "HEAD": get, "POST": post}
    needs = {method: role for method, role in roles.items() if role}

    def decorate(view: View) -> View:
        @wraps(view)
        @require_http_methods(list(needs))
        def guarded(request: HttpRequest, campaign_id: int, **parts: object) -> HttpResponse:
            if not (visit := visit_to(request, campaign_id)):
                return _turn_away(request, campaign_id)
            respond = partial(_answer, view, request, visit, parts)
            if visit.role < needs[str(request.method)]:
                respond = partial(errors.not_allowed, request, visit.campaign, visit.role)
            if tap_protocol.tap_id(request):
                response = tap_protocol.answer(request, visit.campaign, visit.author_id, respond)
            else:
                response = respond()
            patch_cache_control(response, private=True, no_store=True)
            return response

        return guarded

    return decorate


def _turn_away(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if loss := memberships.loss_of(request, campaign_id):
        return errors.shut_out(request, loss, reverse("table", args=[campaign_id]))
    # The same answer whether or not the campaign exists.
    if not request.user.is_authenticated:
        return errors.signed_out(request, campaign_id)
    if tap_protocol.tap_id(request):
        reason = gettext("This campaign is no longer open to this device.")
        return tap_protocol.refusal(request, reason, HTTPStatus.NOT_FOUND)
    raise Http404


def _answer(
    view: View, request: HttpRequest, visit: Visit, parts: dict[str, object]
) -> HttpResponse:
    try:
        return view(request, visit, **parts)
    except Exception as trouble:
        # Any row may be the first to be missed, so the error's type does not tell.
        if not Campaign.objects.filter(pk=visit.campaign.pk).exists():
            return errors.deleted(request)
        if isinstance(trouble, PackError | Unplayable):
            return errors.unplayable(request, visit.campaign, visit.role, trouble)
        raise


def gm_view(view: View) -> View:
    """Gives a view the signed-in GM."""

    @wraps(view)
    def guarded(request: HttpRequest, **parts: object) -> HttpResponse:
        if not isinstance(request.user, User):
            back = request.get_full_path() if request.method == "GET" else "/"
            return errors.to_sign_in(request, back)
        return view(request, request.user, **parts)

    return guarded


def member_view(view: View) -> View:
    """Restricts a view to GMs, and to guests of any campaign."""

    @wraps(view)
    def guarded(request: HttpRequest, **parts: object) -> HttpResponse:
        if memberships.is_member(request):
            return view(request, **parts)
        if loss := memberships.loss_of(request):
            return errors.shut_out(request, loss, reverse("shelf"))
        return errors.to_sign_in(request, request.get_full_path())

    return guarded
