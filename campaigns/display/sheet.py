"""A campaign's save sheet."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import segno
from django.conf import settings
from django.urls import reverse

from campaigns.display import drawing
from campaigns.position import Position
from campaigns.transfer import save_codes
from scripts_engine import BATTLE, STOP, listed
from scripts_engine.scene import Panel

DENSE = 81  # modules a side, past which the code is printed larger


def context(position: Position) -> dict[str, Any]:
    scene = position.scene
    code = save_codes.encode(position)
    link = f"{settings.PUBLIC_ORIGIN}{reverse('code')}#" if settings.PUBLIC_ORIGIN else ""
    if link and not qr_code(link, code)[0]:
        link = ""  # the code alone may still fit
    qr, modules = qr_code(link, code) if link else qr_code(code)
    return {
        "last_read": _last_read(position),
        "seats_in_play": [panel for panel in scene.seats if not panel.folded],
        "seats_put_away": _alike_together([panel for panel in scene.seats if panel.folded]),
        "drawings": [drawing.picture(shown) for shown in scene.boards],
        "code": code,
        "qr": qr,
        "is_link": bool(link),
        "dense": modules > DENSE,
    }


def _alike_together(panels: list[Panel]) -> list[Panel]:
    """Seats whose facts read the same share a line, so that a long roster stays on the page."""
    groups: dict[tuple[tuple[str, str], ...], list[Panel]] = {}
    for panel in panels:
        words = tuple((fact.label, fact.text) for fact in panel.facts)
        groups.setdefault(words, []).append(panel)
    lines = []
    for alike in groups.values():
        lines.append(replace(alike[0], name=listed([panel.name for panel in alike])))
    return lines


def _last_read(position: Position) -> Any:
    """A passage from before the game came to this stop, or to this battle, is settled."""
    origins = position.origins
    arrival = max(origins[key].entry for key in (STOP, BATTLE) if key in origins)
    since = position.campaign.line.filter(number__gte=arrival, read__gt="")
    readings = since.values_list("readings", flat=True).last() or []
    return next((reading for reading in reversed(readings) if reading["passage"]), None)


@lru_cache(maxsize=32)
def qr_code(*parts: str) -> tuple[str, int]:
    """A QR code as SVG markup, and its width in modules. Nothing, if the text is too long.

    Each part is encoded in its own densest way, so a link's small letters cost a save code nothing.
    """
    try:
        # `make` might pick a Micro QR code, which phones do not read.
        code = segno.make_qr(list(parts), error="m")  # type: ignore[arg-type]
    except segno.DataOverflowError:
        return "", 0
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return svg, int(code.symbol_size(border=0)[0])
