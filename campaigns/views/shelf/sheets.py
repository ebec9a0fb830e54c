"""Paper: a campaign's save sheet, and a game's blank one."""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.catalogue import library
from campaigns.display import blank_sheet as blank
from campaigns.display import sheet as display
from campaigns.display import unheard
from campaigns.models import Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import back_to_the_passage, campaign_page, page
from campaigns.views.shelf.new import game_view
from scripts_engine.pack import Pack


@campaign_view(get=Role.VIEWER)
def sheet(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    if unheard.is_waiting(position):
        return back_to_the_passage(request, visit.campaign)
    return campaign_page(request, visit, position, "campaign/sheet.html", display.context(position))


@require_safe
@game_view
def blank_sheet(request: HttpRequest, gm: User, game: library.Game, pack: Pack) -> HttpResponse:
    context = blank.context(pack) | {"game": game, "about": pack.about}
    return page(request, "blank-sheet.html", context)
