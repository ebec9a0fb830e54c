"""The shelf, its bin, and what a GM does with a campaign as a whole."""

import re
from collections import defaultdict
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns import library
from campaigns.forms.text import RenameForm
from campaigns.models import Campaign, Fact, Role
from campaigns.position import Position, Save, Unplayable
from campaigns.views.access import Visit, campaign_view, gm_view, guests_in, member_view
from campaigns.views.pages import attempt, page
from campaigns.writes import journal
from campaigns.writes import shelf as writes
from scripts_engine import PackError

PAGE = 12


@require_safe
@member_view
def shelf(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"joined": _cards([guest.campaign for guest in guests_in(request)])}
    if isinstance(request.user, User):
        context |= _saves(request.user, request.GET.get("page", "")) | _games(request.user)
        context |= {"is_gm": True, "hosted": settings.HOSTED_URL}
    return page(request, "shelf.html", context)


def _saves(gm: User, asked: str) -> dict[str, Any]:
    number = int(asked) if re.fullmatch(r"[1-9][0-9]{0,5}", asked) else 1
    own = gm.campaign_set.filter(binned=False).order_by("-played_at", "pk")
    # One more than a page tells whether there is another, without counting them all.
    campaigns = list(own[(number - 1) * PAGE : number * PAGE + 1])
    older = number + 1 if len(campaigns) > PAGE else 0
    return {"saves": _cards(campaigns[:PAGE]), "newer": number - 1, "older": older}


def _games(gm: User) -> dict[str, Any]:
    games = [game for game in library.games() if game.id != library.EXAMPLE]
    order = {game.id: game.pack.about.order for game in games if game.pack}
    return {
        "games": sorted((game for game in games if game.pack), key=lambda game: order[game.id]),
        "faulty": [game for game in games if not game.pack],
        "scores": writes.best_scores(gm.pk),
    }


def _cards(campaigns: list[Campaign]) -> list[dict[str, Any]]:
    rows = defaultdict(list)
    facts = Fact.objects.filter(campaign__in=campaigns)
    for campaign_id, key, value in facts.values_list("campaign", "key", "value"):
        rows[campaign_id].append((key, value, None))
    return [_card(Position(campaign, Save.of(rows[campaign.pk]))) for campaign in campaigns]


def _card(position: Position) -> dict[str, Any]:
    card: dict[str, Any] = {"campaign": position.campaign, "game": position.game}
    try:
        scene = position.scene
        return card | {
            "scene": scene,
            "standing": " · ".join(filter(None, [scene.status, scene.glance])),
        }
    except Unplayable as trouble:
        return card | {"trouble": str(trouble)}
    except PackError as error:
        return card | {"trouble": library.worded_faults(error)[0]}


@require_POST
@gm_view
def example(request: HttpRequest, gm: User) -> HttpResponse:
    return redirect(writes.open_example(gm))


@campaign_view(get=Role.GM, post=Role.GM)
def manage(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Needs no pack, so that a campaign whose game is missing can still be looked after."""
    title, failure = request.POST.get("title", visit.campaign.title), None

    def rename() -> None:
        journal.notify_devices(visit.campaign, title=RenameForm(request.POST).accepted()["title"])

    if request.method == "POST" and not (failure := attempt(rename)):
        return redirect("shelf")
    return page(
        request, "campaign/manage.html", {"campaign": visit.campaign, "title": title}, failure
    )


@campaign_view(post=Role.GM)
def copy(request: HttpRequest, visit: Visit) -> HttpResponse:
    messages.success(request, "This is a copy. The original is on the shelf, as it was.")
    return redirect(writes.copy(visit.campaign))


@campaign_view(post=Role.GM)
def delete(request: HttpRequest, visit: Visit) -> HttpResponse:
    journal.notify_devices(visit.campaign, binned=True)
    messages.success(request, f"“{visit.campaign}” is in the bin, until you empty it.")
    return redirect("shelf")


@require_http_methods(["GET", "HEAD", "POST"])
@gm_view
def the_bin(request: HttpRequest, gm: User) -> HttpResponse:
    binned = gm.campaign_set.filter(binned=True).order_by("-played_at")
    if request.method != "POST":
        return page(request, "bin.html", {"binned": binned})
    # The form names its campaigns, so one that was binned since it was shown is safe.
    binned.filter(pk__in=_ids(request, "restore")).update(binned=False)
    binned.filter(pk__in=_ids(request, "empty")).delete()
    return redirect("shelf")


def _ids(request: HttpRequest, name: str) -> list[str]:
    return [each for each in request.POST.getlist(name) if re.fullmatch(r"[0-9]{1,18}", each)]
