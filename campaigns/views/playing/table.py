"""The table page, and the same for programs."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from campaigns.models import Role
from campaigns.saves import books
from campaigns.saves.position import Position, Unplayable
from campaigns.views.access import Visit, campaign_view
from campaigns.views.playing.screen import show
from scripts_engine.play import report


@campaign_view(get=Role.VIEWER)
def table(request: HttpRequest, visit: Visit) -> HttpResponse:
    return show(request, visit, Position.load(visit.campaign))


@campaign_view(get=Role.VIEWER)
def state(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    read = position.last_move.read.split()  # a mark reads nothing, and leaves these on the page
    try:
        answer, status = report(position.pack, position.state, read, books.for_page(position)), 200
    except Unplayable as trouble:
        answer, status = {"error": str(trouble)}, 409
    return JsonResponse(answer | {"revision": position.campaign.revision}, status=status)
