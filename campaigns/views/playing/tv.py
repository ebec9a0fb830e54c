"""The game on a TV."""

from django.http import HttpRequest, HttpResponse

from campaigns.display.tv import tv_screen
from campaigns.models import Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import campaign_page


@campaign_view(get=Role.VIEWER)
def tv(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    return campaign_page(request, visit, position, "tv/screen.html", {"tv": tv_screen(position)})
