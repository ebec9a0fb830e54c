"""Packing up: photos of the table, the counters, who is next, and a line for next time."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from campaigns import limits
from campaigns.display import as_left as display
from campaigns.display import ledger, recent_notes, unheard
from campaigns.display.screen import Place, drawers
from campaigns.forms.pack_up_form import PackUpForm, PhotoForm
from campaigns.models import Role
from campaigns.saves.moments import Moments, up_next
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import (
    Failure,
    attempt,
    back_to_the_passage,
    campaign_page,
    once,
    revision_seen,
)
from campaigns.views.tap_protocol import tap_id
from campaigns.writes.evening import end_of_evening, photos


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def pack_up(request: HttpRequest, visit: Visit) -> HttpResponse:
    def write() -> None:
        form = PackUpForm(request.POST)
        typed = form.accepted()
        said = end_of_evening.PackUp(typed["next"], typed["line"], form.figures())
        end_of_evening.pack_up(
            visit.campaign, revision_seen(request), said, visit.name, visit.guest
        )

    failure, change = None, once(request, visit.campaign, write)
    if request.method == "POST" and not (failure := attempt(change)):
        return redirect("packed", visit.campaign.pk)
    return _show(request, visit, failure)


@campaign_view(get=Role.PLAYER)
def packed(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    album = display.album(Moments(position))
    context = {"album": album, "next_to_act": display.next_to_act(position)}
    return campaign_page(request, visit, position, "campaign/packed.html", context)


@campaign_view(post=Role.PLAYER)
def add_photo(request: HttpRequest, visit: Visit) -> HttpResponse:
    def write() -> None:
        content = PhotoForm(request.POST, request.FILES).accepted()["photo"]
        photos.add(visit.campaign, content, visit.name, tap_id(request))

    if failure := attempt(write):
        return _show(request, visit, failure)
    return redirect("pack-up", visit.campaign.pk)


@campaign_view(get=Role.VIEWER)
def photo(request: HttpRequest, visit: Visit, photo_id: int) -> HttpResponse:
    found = get_object_or_404(visit.campaign.photos, pk=photo_id)
    return HttpResponse(found.jpeg, "image/jpeg")


@campaign_view(post=Role.PLAYER)
def remove_photo(request: HttpRequest, visit: Visit, photo_id: int) -> HttpResponse:
    if failure := attempt(lambda: photos.remove(visit.campaign, photo_id)):
        return _show(request, visit, failure)
    return redirect("pack-up", visit.campaign.pk)


def _show(request: HttpRequest, visit: Visit, failure: Failure | None) -> HttpResponse:
    """Renders Pack up. A counter is corrected on the table's number pad, over this page."""
    position = Position.load(visit.campaign)
    if not failure and unheard.is_waiting(position):
        return back_to_the_passage(request, visit.campaign)
    key = Place.of(request.GET).key
    pad = drawers.for_key(position.scene, key) if key else None
    home = reverse("pack-up", args=[visit.campaign.pk])
    query = Place(key=key if pad else "").query
    moments = Moments(position)
    spaces = ledger.printed_spaces(moments)
    offered = display.figures_to_offer(spaces)
    context = {
        "album": display.album(moments),
        "counts": display.counts(moments),
        "spaces": spaces,
        "has_figures": any(space.filled_cells for space in spaces),
        "offered": offered,
        "figures": offered | PackUpForm(request.POST).figures(),
        "actors": display.actors(position.scene),
        "up_next": request.POST.get("next", up_next(position)),
        "notes": recent_notes.lines_for_next_time(position),
        "line": request.POST.get("line", ""),
        "longest_side": limits.PHOTO_SIDE,
        "most_bytes": limits.PHOTO_BYTES,
        "screen": {"drawer": pad},
        "may_mark": not position.scene.stop.ending,
        "query": query,
        "here": home + query,
        "shuts": f"{home}?",
    }
    return campaign_page(request, visit, position, "campaign/pack-up.html", context, failure)
