"""The sheet's QR code, printed to PDF and decoded, at sizes up to the largest that fits."""

import io
import json
import re
import shutil
import subprocess
from bisect import bisect
from random import Random

import pytest
import zxingcpp
from PIL import Image

from tests.browser import games
from tests.web.files import packed, unpacked

DPI = 200
LIMIT = 3_391  # the characters of a code that a QR code holds
# One length for each size of QR code from 2,000 characters up, and a few below.
EVERY_SIZE = [400, 800, 1_200, 1_600, *range(2_000, LIMIT, 120), LIMIT]


def by_pdfium(device):
    return device.printed("A4")[0].render(DPI / 72).to_pil()


def by_poppler(device):
    if not shutil.which("pdftoppm"):
        pytest.skip("There is no `pdftoppm` on PATH.")
    command = ["pdftoppm", "-r", str(DPI), "-gray", "-singlefile", "-"]
    pdf = device.page.pdf(format="Letter")
    picture = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout
    return Image.open(io.BytesIO(picture))


def code_on(device):
    return re.search(r"LOREMARK-\d-[A-Z2-7]+", device.page.content())[0]


def open_sheet(gm, game, length):
    """Opens the game's fullest sheet, with a fact that fills its code to nearly this length."""
    gm.context.request.get("/import/")
    state = games.fullest(game).scene.state
    gm.table = gm.post("/import/", {"code": packed({"pack": game, "title": "T", "facts": state})})
    snapshot = unpacked(code_on(gm.visit("sheet/")))
    filler = Random(length).randbytes(length).hex()

    def code(letters):
        facts = dict(sorted({**snapshot["facts"], "value.filler": filler[:letters]}.items()))
        return packed(json.dumps(snapshot | {"facts": facts}, separators=(",", ":")).encode())

    fitting = bisect(range(len(filler)), length, key=lambda letters: len(code(letters)))
    gm.table = gm.post("/import/", {"code": code(max(0, fitting - 1))})
    return code_on(gm.visit("sheet/"))


def assert_scans(gm, game, length):
    code = open_sheet(gm, game, length)
    assert len(code) > length - 20
    for render in (by_pdfium, by_poppler):
        picture = render(gm).convert("L").point(lambda grey: 255 * (grey > 128))
        found = zxingcpp.read_barcodes(picture, zxingcpp.BarcodeFormat.QRCode)
        assert [each.text for each in found] == [code], (render.__name__, len(code))


def test_a_code_of_every_size_scans_from_paper(gm):
    for length in EVERY_SIZE:
        assert_scans(gm, "any-game", length)


@pytest.mark.parametrize("game", games.GAMES)
def test_the_largest_code_scans_from_each_games_sheet(gm, game):
    assert_scans(gm, game, LIMIT)
