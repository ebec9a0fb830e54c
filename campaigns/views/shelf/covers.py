"""The packs' cover pictures."""

from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from campaigns.catalogue import games, library
from campaigns.catalogue.library import Cover
from campaigns.views import memberships
from campaigns.views.access import member_view

IMAGES = {".svg": "image/svg+xml", ".png": "image/png", ".jpg": "image/jpeg"}
YEAR = 365 * 24 * 60 * 60


@require_safe
@member_view
def cover(request: HttpRequest, pack: str) -> HttpResponse:
    covers = {each.version: each for each in _covers(request, pack)}
    if not covers:
        raise Http404
    version = request.GET.get("v", "")
    found = covers.get(version, next(iter(covers.values())))
    # A pack may be a stranger's. Opened by itself, its SVG gets no scripts and no origin.
    headers = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox"}
    response = HttpResponse(found.picture, IMAGES[Path(found.name).suffix], headers=headers)
    # A new picture has a new version, and so a new address.
    patch_cache_control(response, private=True, max_age=YEAR if version in covers else 0)
    return response


def _covers(request: HttpRequest, game_id: str) -> list[Cover]:
    """Returns the covers of each pack with this id: the visitor's own, and those of their GMs."""
    owners = [request.user.pk]
    if not library.is_shipped(game_id):
        joined = memberships.guests_in(request).filter(campaign__pack=game_id)
        owners += joined.values_list("campaign__owner", flat=True)
    return games.covers([owner for owner in owners if owner], game_id)
