"""The save sheet, printed to PDF and read back."""

import re
import unicodedata
from collections import Counter

import pytest
import zxingcpp
from PIL import ImageOps
from playwright.sync_api import expect

from tests.browser import games
from tests.browser.device import text_of
from tests.web.sheets import CITIES, SURVIVORS

PAPERS = ["A4", "Letter"]
DPI = 200
MARGIN = 9 * DPI / 25.4  # few printers reach the last 9 mm
TITLE = "The long road of the second-Tuesday group, begun again after the summer break"
PINNED = "Bring the second box of tokens next time. We agreed to replay the last turn first."
LINE = "Get the wounded off the middle of the board before anything else acts."


def in_black_and_white(page):
    return page.render(DPI / 72).to_pil().convert("L").point(lambda grey: 255 * (grey > 128))


def letters(text):
    return Counter(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def assert_whole(device, pdf):
    assert letters(device.find("article").inner_text()) - letters(text_of(pdf)) == {}
    for picture in map(in_black_and_white, pdf):
        left, top, right, bottom = ImageOps.invert(picture).getbbox()
        assert min(left, top, picture.width - right, picture.height - bottom) >= MARGIN


def scanned(pdf):
    [code] = zxingcpp.read_barcodes(in_black_and_white(pdf[0]), zxingcpp.BarcodeFormat.QRCode)
    return code.text


def pack_up(gm):
    """Counts every other counter, so that the sheet has both numbers and spaces."""
    page = gm.context.request.get(f"{gm.table}pack-up/").text()
    for key in re.findall(r'id="check-([^"]+)"', page)[::2]:
        gm.mark(key, to=1)
    actor = re.findall(r'name="next" value="([^"]+)"', page)[:1]
    gm.post(f"{gm.table}pack-up/", {"revision": gm.state["revision"], "next": actor, "line": LINE})


def assert_prints_and_resumes(gm, pages):
    pack_up(gm)
    gm.post(f"{gm.table}manage/", {"title": TITLE})
    gm.post(f"{gm.table}notes/", {"pinned": PINNED, "seen:pinned": ""})
    original, table = gm.visit("sheet/").state, gm.table
    expect(gm.main).to_contain_text(PINNED)
    pdfs = [gm.printed(paper) for paper in PAPERS]
    for pdf in pdfs:
        assert len(pdf) <= pages
        assert_whole(gm, pdf)
    [code] = {scanned(pdf) for pdf in pdfs}
    assert code in "".join(text_of(pdfs[0]).split())

    gm.visit("/import/").find("textbox", "save code").fill(code)
    resumed = gm.tap("Import").stay().state
    assert gm.table != table
    for part in ("at", "ending", "moves", "facts"):
        assert resumed[part] == original[part]


@pytest.mark.parametrize("game", games.GAMES)
def test_the_fullest_sheet_prints_whole_and_its_code_resumes_the_game(gm, game):
    gm.start(games.fullest(game).moves)
    assert_prints_and_resumes(gm, pages=2 if game == "time-twist" else 1)


def test_both_logs_full_take_two_pages_and_the_code_still_scans(gm):
    gm.start(games.with_both_logs_full())
    gm.play("add-heroes hero-1=Ash hero-2=Birch hero-3=Cedar hero-4=Elm")
    assert_prints_and_resumes(gm, pages=2)


def test_a_groups_own_fields_print_whole_on_as_many_pages_as_they_need(gm):
    gm.start("; ".join(["any-game title=Hearth", *(f"join name={name}" for name in SURVIVORS)]))
    fields = [
        {
            "label": "Scenarios",
            "kind": "checklist",
            "first": 1,
            "last": 95,
            "options": "Locked, Won",
        },
        {
            "label": "Cities",
            "kind": "checklist",
            "items": "\n".join(CITIES),
            "options": "0,1,2,3,4,5",
        },
        {"label": "Vigour", "kind": "counter", "per_seat": "true"},
        {"label": "Skills", "kind": "list", "per_seat": "true", "items": "Tracker\nFirekeeper"},
    ]
    for field in fields:
        gm.post(f"{gm.table}fields/", {"revision": gm.state["revision"], **field})
    pdf = gm.visit("sheet/").printed("Letter")
    assert len(pdf) == 2
    assert_whole(gm, pdf)
    for words in ("95: Locked", f"{CITIES[-1]}: 0", f"{SURVIVORS[-1]} Vigour 0"):
        assert words in text_of(pdf)


def test_a_sheet_in_mid_battle_says_where_the_game_stands(gm):
    gm.start(f"{games.DARKNESS} title=Tuesdays; won; attack; next-turn")
    gm.summary("Menu").click()
    gm.follow("Save sheet")
    text = text_of(gm.printed("A4"))
    for words in (
        "Tuesdays",
        "Into the Breach",
        "Nightfall",
        "D02",
        "Write down what is on the table",
    ):
        assert words in text
    assert "History" not in text


@pytest.mark.parametrize(
    "game", ["darkness", "world-eater", "time-twist", "deadly-alliance", "dark-star"]
)
def test_a_blank_sheet_prints_whole(gm, game):
    gm.visit(f"/new/{game}/sheet/")
    for paper in PAPERS:
        pdf = gm.printed(paper)
        assert len(pdf) <= (2 if game == "time-twist" else 1)
        assert_whole(gm, pdf)


def test_the_print_button_opens_the_browsers_dialog(gm):
    gm.start(games.DARKNESS).visit("sheet/")
    gm.page.evaluate("addEventListener('beforeprint', () => document.title = 'Printing')")
    gm.find("button", "Print").click()
    expect(gm.page).to_have_title("Printing")
