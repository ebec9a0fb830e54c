"""Help: one page on how to play with Loremark."""

from django.http import HttpRequest, HttpResponse

from campaigns.models import Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import campaign_page


@campaign_view(get=Role.VIEWER)
def help_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    return campaign_page(request, visit, Position.load(visit.campaign), "campaign/help.html", {})
