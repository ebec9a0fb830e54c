"""Paper and files: save sheets, exports, imports, and the packs' covers."""

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_safe

from campaigns import library, limits
from campaigns.display import sheet as display
from campaigns.models import Campaign, Role
from campaigns.position import Position
from campaigns.transfer import exports, save_codes
from campaigns.views.access import Visit, campaign_view, gm_view, member_view
from campaigns.views.new import game_view
from campaigns.views.pages import attempt, campaign_page, page
from scripts_engine import Refused, slug
from scripts_engine.pack import Pack

IMAGES = {".svg": "image/svg+xml", ".png": "image/png", ".jpg": "image/jpeg"}


@campaign_view(get=Role.VIEWER)
def sheet(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    return campaign_page(request, visit, position, "campaign/sheet.html", display.context(position))


@require_safe
@game_view
def blank_sheet(request: HttpRequest, gm: User, game: library.Game, pack: Pack) -> HttpResponse:
    context = display.blank_context(pack) | {"game": game, "about": pack.about}
    return page(request, "blank-sheet.html", context)


@campaign_view(get=Role.GM)
def export(request: HttpRequest, visit: Visit) -> HttpResponse:
    name = f"{slug(visit.campaign.title) or 'campaign'}.loremark.json"
    headers = {"Content-Disposition": str(content_disposition_header(True, name))}
    return HttpResponse(exports.export(visit.campaign), "application/json", headers=headers)


@require_http_methods(["GET", "HEAD", "POST"])
@gm_view
def import_campaign(request: HttpRequest, gm: User) -> HttpResponse:
    result = attempt(lambda: _imported(request, gm)) if request.method == "POST" else None
    if isinstance(result, Campaign):
        return redirect(result)
    return page(request, "import.html", {"limit": limits.FILE_BYTES // 10**6}, result)


def _imported(request: HttpRequest, gm: User) -> Campaign:
    file, code = request.FILES.get("file"), request.POST.get("code", "").strip()
    if file and code:
        raise Refused("Give a file or a save code, but not both.")
    if file:
        return exports.import_file(gm, file.read(limits.FILE_BYTES + 1))
    if code:
        return save_codes.import_code(gm, code)
    raise Refused("Choose a file, or paste a save code.")


@require_safe
@member_view
def cover(request: HttpRequest, pack: str) -> HttpResponse:
    game = library.find(pack)
    if not (game and game.cover):
        raise Http404
    # A pack may be a stranger's. Opened by itself, its SVG gets no scripts and no origin.
    headers = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox"}
    response = HttpResponse(game.cover.read_bytes(), IMAGES[game.cover.suffix], headers=headers)
    patch_cache_control(response, private=True, max_age=24 * 60 * 60)
    return response
