"""The save sheet, filled in or blank."""

from functools import lru_cache
from typing import Any

import segno

from campaigns.display import drawing, table
from campaigns.position import Position
from campaigns.transfer import save_codes
from scripts_engine.expressions import Scope
from scripts_engine.facts import Board, Sticker
from scripts_engine.pack import Pack
from scripts_engine.scene import ShownBoard, printed_code, questions

DENSE = 81  # modules a side, past which the code is printed larger


def context(position: Position) -> dict[str, Any]:
    campaign, scene = position.campaign, position.scene
    last = campaign.line.filter(read__gt="").values_list("readings", flat=True).last() or []
    code = save_codes.encode(position)
    qr, modules = qr_code(code)
    return {
        "last_read": next((reading for reading in reversed(last) if reading["passage"]), None),
        "drawings": [drawing.picture(shown) for shown in scene.boards],
        "spaces": table.typed_spaces(campaign, scene),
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


def blank_context(pack: Pack) -> dict[str, Any]:
    """Spaces for what carries over from part to part. Stickers go by their codes alone."""
    carried = {name for entry in pack.entries.values() for name in entry.carries}
    facts = [
        (name, fact)
        for name, fact in pack.stored.items()
        if fact.label and (name in carried or not fact.when)
    ]
    grids = [(name, fact) for name, fact in facts if isinstance(fact, Board) and fact.grid]
    stickers = [(name, fact) for name, fact in facts if isinstance(fact, Sticker)]
    return {
        "questions": questions(pack.setup.args, Scope(pack, {})),
        "lines": [fact for name, fact in facts if name not in dict([*grids, *stickers])],
        "codes": [printed_code(name) or fact.label for name, fact in stickers],
        "drawings": [drawing.picture(ShownBoard(n, b, [], b.window or b.grid)) for n, b in grids],
    }
