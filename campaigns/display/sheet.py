"""A campaign's save sheet."""

from functools import lru_cache
from itertools import groupby

import segno
from django.conf import settings
from django.urls import reverse

from campaigns.display import as_left, board_svg, ledger, recent_notes, todo, unheard
from campaigns.display.book.now import in_brief
from campaigns.display.shelf import Standing
from campaigns.saves.moments import Moments
from campaigns.saves.position import Position
from campaigns.stored import StoredReading
from campaigns.transfer import save_codes
from scripts_engine import BATTLE, STOP

# Modules a side, past which the code is printed larger. No module is then under 0.42 mm.
DENSE_MODULES = 81
DENSEST_MODULES = 129
QUIET_ZONE = 4  # modules


def context(position: Position) -> dict[str, object]:
    """Returns the template context of the save sheet."""
    scene, moments = position.scene, Moments(position)
    cards = [panel for panel in scene.cards if panel.facts]
    playing = [panel for panel in scene.seats if not (panel.folded or panel.retired)]
    put_away = [panel for panel in scene.seats if panel.folded or panel.retired]
    code = save_codes.encode(position)
    qr, modules, is_link = _picture_of(code)
    return {
        "standing": Standing.of(scene),
        "book_in_brief": in_brief(position),
        "question": scene.question,
        "sections": scene.sheet_notes,
        "last_read": _last_read(position),
        "next_to_act": as_left.next_to_act(position),
        "asks_who_is_next": bool(scene.spaces and as_left.actors(scene)),
        "notes": recent_notes.lines_for_next_time(position),
        "still_to_do": [line for line in todo.changes_to_make(position) if not line.done],
        "shared": ledger.printed_panel(moments, scene.shared),
        "in_play": [ledger.printed_panel(moments, panel) for panel in (*cards, *playing)],
        "put_away": ledger.alike_together(moments, put_away),
        "spaces": ledger.printed_spaces(moments),
        "drawings": [board_svg.picture(shown) for shown in scene.boards],
        "code": code,
        "qr": qr,
        "is_link": is_link,
        "dense": modules > DENSE_MODULES,
        "densest": modules > DENSEST_MODULES,
    }


def _picture_of(code: str) -> tuple[str, int, bool]:
    """Returns a QR code, its width and whether it is a link. A long code may fit only alone."""
    if settings.PUBLIC_ORIGIN:
        qr, modules = qr_code(f"{settings.PUBLIC_ORIGIN}{reverse('code')}#", code)
        if qr:
            return qr, modules, True
    qr, modules = qr_code(code)
    return qr, modules, False


def _last_read(position: Position) -> StoredReading | None:
    """Returns the last passage that was read since the game reached this stop or this battle."""
    if unheard.is_waiting(position):
        return None
    origins = position.origins
    arrival = max(origins[key].entry for key in (STOP, BATTLE) if key in origins)
    since = position.campaign.live_branch.filter(number__gte=arrival, read__gt="")
    readings = since.values_list("readings", flat=True).last() or []
    return next((reading for reading in reversed(readings) if reading["passage"]), None)


@lru_cache(maxsize=32)
def qr_code(*parts: str) -> tuple[str, int]:
    """Returns a QR code as SVG and its width in modules, or ("", 0) if the text is too long.

    Each part is encoded in its own densest way, so a link's small letters cost a save code nothing.
    """
    try:
        # `make` might pick a Micro QR code, which phones do not read.
        code = segno.make_qr(list(parts), error="m")  # type: ignore[arg-type]
    except segno.DataOverflowError:
        return "", 0
    return _filled_svg(code), len(code.matrix)


def _filled_svg(code: segno.QRCode) -> str:
    """Draws each run of dark modules as a filled box.

    Segno's own SVG strokes them as lines, which PDF readers print as hairlines at some scales.
    """
    boxes = []
    for y, row in enumerate(code.matrix_iter(border=QUIET_ZONE)):
        x = 0
        for is_dark, run in groupby(row):
            width = len(list(run))
            if is_dark:
                boxes.append(f"M{x} {y}h{width}v1h-{width}z")
            x += width
    side = len(code.matrix) + 2 * QUIET_ZONE
    light = f'<path fill="#fff" d="M0 0h{side}v{side}H0z"/>'
    dark = f'<path fill="#000" d="{"".join(boxes)}"/>'
    return f'<svg class="qr" viewBox="0 0 {side} {side}">{light}{dark}</svg>'
