"""The page that a sheet's QR code opens."""

import re

import zxingcpp
from PIL import Image, ImageDraw

from campaigns.models import Campaign
from tests.table import Table, text
from tests.web.files import save_code
from tests.web.people import CLUB
from tests.web.playing import press


def scanned(sheet):
    """Draws the SVG's dark path, which is all boxes one module high, and reads that."""
    path = re.search(r'QR save code.*?fill="#000" d="([^"]+)', sheet.content.decode())[1]
    picture = Image.new("L", (200, 200), "white")
    for box in re.findall(r"M([0-9]+) ([0-9]+)h([0-9]+)", path):
        x, y, width = map(int, box)
        ImageDraw.Draw(picture).line([x, y, x + width - 1, y], "black")
    return zxingcpp.read_barcode(picture.resize((800, 800), Image.Resampling.NEAREST)).text


def test_the_qr_code_is_a_link_only_where_there_is_a_public_address(table, settings):
    assert scanned(table.get("sheet/")) == save_code(table)
    assert "not a link" in text(table.get("sheet/"))
    settings.PUBLIC_ORIGIN = CLUB
    assert scanned(table.get("sheet/")) == f"{CLUB}/code/#{save_code(table)}"
    assert "point a phone’s camera" in text(table.get("sheet/"))


def test_a_scanned_link_is_previewed_without_storing_it_and_one_tap_resumes(table, other_gm):
    table.play("won")
    preview = other_gm.post("/code/", {"code": f"{CLUB}/code/#{save_code(table)}"})
    assert table.campaign.title in text(preview)
    assert "Into the Breach" in text(preview)
    assert Campaign.objects.count() == 1

    press(preview, "Resume")
    assert Table(other_gm, Campaign.objects.latest("pk").pk).facts == table.facts


def test_a_damaged_code_is_refused_and_stays_in_its_field(table, gm):
    cut = save_code(table)[:-20]
    refused = gm.post("/code/", {"code": cut})
    assert refused.status_code == 422
    assert "cut short or mistyped" in text(refused)
    assert f"{cut}</textarea>" in refused.content.decode()
