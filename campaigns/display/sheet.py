"""A campaign's save sheet."""

from functools import lru_cache
from typing import Any

import segno

from campaigns.display import drawing
from campaigns.position import Position
from campaigns.transfer import save_codes

DENSE = 81  # modules a side, past which the code is printed larger


def context(position: Position) -> dict[str, Any]:
    campaign, scene = position.campaign, position.scene
    last = campaign.line.filter(read__gt="").values_list("readings", flat=True).last() or []
    code = save_codes.encode(position)
    qr, modules = qr_code(code)
    return {
        "last_read": next((reading for reading in reversed(last) if reading["passage"]), None),
        "drawings": [drawing.picture(shown) for shown in scene.boards],
        "code": code,
        "qr": qr,
        "dense": modules > DENSE,
    }


@lru_cache(maxsize=32)
def qr_code(text: str) -> tuple[str, int]:
    """A QR code as SVG markup, and its width in modules. Nothing, if the text is too long."""
    try:
        # `make` might pick a Micro QR code, which phones do not read.
        code = segno.make_qr(text, error="m")
    except segno.DataOverflowError:
        return "", 0
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return svg, int(code.symbol_size(border=0)[0])
