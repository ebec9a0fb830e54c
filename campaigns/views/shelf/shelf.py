"""My campaigns, the bin, and renaming, copying or deleting a campaign."""

import re

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.catalogue import library
from campaigns.display import shelf as display
from campaigns.forms.text import RenameForm
from campaigns.models import Campaign, Role
from campaigns.views.access import Visit, campaign_view, gm_view, member_view
from campaigns.views.memberships import guests_in, on_this_device_only
from campaigns.views.pages import Failure, attempt, page
from campaigns.writes import samples
from campaigns.writes import shelf as writes


@require_safe
@member_view
def shelf(request: HttpRequest) -> HttpResponse:
    return _shelf_page(request)


def _shelf_page(request: HttpRequest, failure: Failure | None = None) -> HttpResponse:
    joined = [guest.campaign for guest in guests_in(request)]
    context: dict[str, object] = {"joined": display.cards(joined)}
    if isinstance(request.user, User):
        context |= display.page_of_campaigns(request.user, _page_number(request))
        context |= display.game_lists(request.user)
        context["binned"] = display.binned(request.user).count()
        context |= {"is_gm": True, "hosted": settings.HOSTED_URL}
        context["device_places"] = on_this_device_only(request, request.user)
    return page(request, "shelf.html", context, failure)


def _page_number(request: HttpRequest) -> int:
    asked = request.GET.get("page", "")
    return int(asked) if re.fullmatch(r"[1-9][0-9]{0,5}", asked) else 1


@require_POST
@gm_view
def example(request: HttpRequest, gm: User) -> HttpResponse:
    open_sample = samples.open_own_game if "own-game" in request.POST else writes.open_example
    result = attempt(lambda: open_sample(gm))
    if isinstance(result, Failure):
        return _shelf_page(request, result)
    return redirect(result)


@campaign_view(get=Role.GM, post=Role.GM)
def manage(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Shows the Rename, Export, Copy and Delete page. It works even if the pack is missing."""
    if request.method != "POST":
        return _manage_page(request, visit.campaign)
    form = RenameForm(request.POST)
    if failure := attempt(lambda: writes.rename(visit.campaign, form.accepted()["title"])):
        return _manage_page(request, visit.campaign, failure)
    return redirect("shelf")


def _manage_page(
    request: HttpRequest, campaign: Campaign, failure: Failure | None = None
) -> HttpResponse:
    context = {
        "campaign": campaign,
        "title": request.POST.get("title", campaign.title),
        "carries_pack": not library.is_shipped(campaign.pack),
    }
    return page(request, "campaign/manage.html", context, failure)


@campaign_view(post=Role.GM)
def copy(request: HttpRequest, visit: Visit) -> HttpResponse:
    result = attempt(lambda: writes.copy(visit.campaign))
    if isinstance(result, Failure):
        return _manage_page(request, visit.campaign, result)
    messages.success(
        request, _("This is a copy. The original has not changed, and is in My campaigns.")
    )
    return redirect(result)


@campaign_view(post=Role.GM)
def delete(request: HttpRequest, visit: Visit) -> HttpResponse:
    if failure := attempt(lambda: writes.put_in_bin(visit.campaign)):
        return _manage_page(request, visit.campaign, failure)
    notice = _("“%(title)s” is in the bin. You can restore it until you empty the bin.")
    messages.success(request, notice % {"title": visit.campaign.title})
    return redirect("shelf")


@require_http_methods(["GET", "HEAD", "POST"])
@gm_view
def the_bin(request: HttpRequest, gm: User) -> HttpResponse:
    def change() -> None:
        # The form names its campaigns, so one that was binned since it was shown is safe.
        writes.restore(gm, _ids(request, "restore"))
        writes.empty_bin(gm, _ids(request, "empty"))

    failure = None
    if request.method == "POST" and not (failure := attempt(change)):
        return redirect("shelf")
    return page(request, "bin.html", {"binned": display.binned(gm)}, failure)


def _ids(request: HttpRequest, name: str) -> list[int]:
    return [int(each) for each in request.POST.getlist(name) if re.fullmatch(r"[0-9]{1,18}", each)]
