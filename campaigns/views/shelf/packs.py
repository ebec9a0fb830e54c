"""A GM's own packs: listed, downloaded and removed. Import adds and replaces them."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.catalogue import games, library
from campaigns.transfer import pack_zips
from campaigns.views.access import gm_view
from campaigns.views.pages import Failure, attachment, attempt, page
from campaigns.writes import packs as writes
from scripts_engine import slug


@require_http_methods(["GET", "HEAD", "POST"])
@gm_view
def packs(request: HttpRequest, gm: User) -> HttpResponse:
    if request.method != "POST":
        return show(request, gm)
    game_id = slug(request.POST.get("remove", "")[: library.MAX_ID])
    if failure := attempt(lambda: writes.remove(gm, game_id)):
        return show(request, gm, failure)
    messages.success(request, _("The pack was removed."))
    return redirect("packs")


def show(request: HttpRequest, gm: User, failure: Failure | None = None) -> HttpResponse:
    own = [game for game in games.summaries(gm.pk) if game.is_own]
    return page(request, "packs.html", {"games": own}, failure)


@require_safe
@gm_view
def download(request: HttpRequest, gm: User, pack: str) -> HttpResponse:
    game = games.find(gm.pk, pack)
    content = pack_zips.zip_of(game) if game and not game.is_shipped else b""
    if not (game and content):
        raise Http404
    return attachment(f"{game.id}.zip", content, "application/zip")
