"""Renders the table for one device: the views that it shows, and any drawer over them."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

from campaigns.display.ending import ending
from campaigns.display.screen import Place, ScreenBuilder
from campaigns.models import Campaign
from campaigns.saves.position import Position
from campaigns.views.access import Visit
from campaigns.views.pages import Failure, campaign_page
from scripts_engine import Move

SEATS = "seats"  # in the session: the seat that this browser has claimed, by campaign


def show(
    request: HttpRequest,
    visit: Visit,
    position: Position,
    failure: Failure | None = None,
    refused: Move | None = None,
) -> HttpResponse:
    """Returns the table, the passage that waits to be read aloud, or the ending."""
    has_moved = "move" in request.POST and not failure
    place = Place() if has_moved else Place.of(request.GET)
    my_seat = seat_of(request, position.campaign)
    is_over = bool(position.scene.stop.ending)
    # Every phone's browser says "Mobi". Anything else may be wide enough for all the views.
    is_wide = "Mobi" not in request.headers.get("User-Agent", "")
    builder = ScreenBuilder(position, place, my_seat, refused)
    screen = builder.build(all_views=is_wide or is_over)
    context: dict[str, object] = {
        **_addresses(position.campaign, screen.place),
        "screen": screen,
        "is_wide": is_wide,
        "head": position.head,
        "origins": position.origins,
        "refused": refused,
        "result": None if failure else _focus(request, builder),
        "unsaved": request.POST if failure else None,
        "may_mark": visit.may_play and not is_over,
    }
    template = "campaign/table.html"
    if screen.aloud:
        template = "campaign/aloud.html"
    elif is_over:
        template = "campaign/ending.html"
        context |= ending(position)
    response = campaign_page(request, visit, position, template, context, failure)
    patch_vary_headers(response, ["User-Agent"])
    return response


def seat_of(request: HttpRequest, campaign: Campaign) -> str:
    return str(request.session.get(SEATS, {}).get(str(campaign.pk), ""))


def remember_seat(request: HttpRequest, campaign: Campaign, seat: str) -> None:
    request.session[SEATS] = request.session.get(SEATS, {}) | {str(campaign.pk): seat}


def _focus(request: HttpRequest, builder: ScreenBuilder) -> str | None:
    """Returns "news" to scroll to the top, "" to move only the focus, or `None` for neither."""
    if "all" in request.POST or "passages" in request.POST:
        return "news"
    if "move" not in request.POST:
        # With nothing left to undo, that button can no longer hold the focus.
        is_spent = request.path.endswith("/undo/") and not builder.position.head.parent
        return "" if is_spent else None
    has_news = builder.has_news_to_scroll_to(is_on_a_card="on-a-card" in request.GET)
    return "news" if has_news or request.GET.get("view") else ""


def _addresses(campaign: Campaign, place: Place) -> dict[str, str]:
    """Returns the page's own URLs. `opens` lacks only a drawer's name, and `edits` a fact's key."""
    home = campaign.get_absolute_url()
    return {
        "query": place.query,
        "here": home + place.query,
        "shuts": home + place.beneath.query,
        "dismisses": home + replace(place.bare, dismissed=str(campaign.revision)).query,
        "opens": f"{home}{place.bare.query}&open=",
        # A script shuts a drawer without drawing the views again, so their links never name it.
        "edits": f"{home}{place.bare.query}&key=",
        "edits_over_the_drawer": f"{home}{place.without_key.query}&key=",
    }
