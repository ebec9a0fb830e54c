"""The table page, and the same for programs."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from campaigns.display import table as display
from campaigns.models import Role
from campaigns.position import Position, Unplayable
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import Failure, campaign_page
from scripts_engine import Move
from scripts_engine.play import report


@campaign_view(get=Role.VIEWER)
def table(request: HttpRequest, visit: Visit) -> HttpResponse:
    return show(request, visit, Position.load(visit.campaign))


@campaign_view(get=Role.VIEWER)
def state(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    head = position.head
    try:
        answer, status = report(position.pack, position.state, head.read.split()), 200
    except Unplayable as trouble:
        answer, status = {"error": str(trouble)}, 409
    return JsonResponse(answer | {"revision": position.campaign.revision}, status=status)


def show(
    request: HttpRequest,
    visit: Visit,
    position: Position,
    failure: Failure | None = None,
    refused: Move | None = None,
) -> HttpResponse:
    context = display.context(position, refused) | {"refused": refused}
    if not position.scene.stop.ending:
        return campaign_page(request, visit, position, "campaign/table.html", context, failure)
    context |= display.ending(position)
    return campaign_page(request, visit, position, "campaign/ending.html", context, failure)
