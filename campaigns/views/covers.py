"""The packs' cover pictures."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from campaigns import library
from campaigns.views.access import member_view

IMAGES = {".svg": "image/svg+xml", ".png": "image/png", ".jpg": "image/jpeg"}


@require_safe
@member_view
def cover(request: HttpRequest, pack: str) -> HttpResponse:
    game = library.find(pack)
    if not (game and game.cover):
        raise Http404
    try:
        picture = game.cover.read_bytes()
    except OSError:  # its folder has just been moved
        raise Http404 from None
    # A pack may be a stranger's. Opened by itself, its SVG gets no scripts and no origin.
    headers = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox"}
    response = HttpResponse(picture, IMAGES[game.cover.suffix], headers=headers)
    patch_cache_control(response, private=True, max_age=24 * 60 * 60)
    return response
