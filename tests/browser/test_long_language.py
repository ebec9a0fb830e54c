"""In a language that is 40% longer than English, no page scrolls sideways at 320 px."""

from playwright.sync_api import expect

from tests import pages, pseudo_language
from tests.browser import games
from tests.browser.device import SMALL_PHONE
from tests.browser.looks import STICKING_OUT, UNFOLD
from tests.server import Server


def test_nothing_sticks_out_of_any_page(device, tmp_path):
    pseudo_language.write_pack(tmp_path)
    with Server(tmp_path, program=pseudo_language.PROGRAM) as server:
        gm = device(server, viewport=SMALL_PHONE).sign_in()
        gm.start("; ".join(["gate", *pseudo_language.MOVES]))
        expect(gm.visit("/bin/").title).to_have_text(pseudo_language.translated("Bin"))
        found = {}
        for path in pages.every_page("gate", "part-2", gm.table):
            gm.visit(path).page.evaluate(UNFOLD, True)
            found[path] = gm.page.evaluate(STICKING_OUT)
        chosen = {"name": "road.json", "mimeType": "", "buffer": pseudo_language.game_file()}
        gm.visit("/import/").page.set_input_files("[name=file]", chosen)
        gm.tap(gm.page.locator("form:has([name=file]) button").first).stay()
        gm.play("; ".join(pseudo_language.BOOK_MOVES))
        for path in pages.BOOK:
            gm.visit(path).page.evaluate(UNFOLD, True)
            found[path] = gm.page.evaluate(STICKING_OUT)
    assert {path: each for path, each in found.items() if each} == {}


def test_the_main_counters_keep_one_row_and_their_names_whole(device):
    gm = device(viewport=SMALL_PHONE, locale="de").sign_in()
    gm.start(f"{games.DARKNESS} _language=de; won; attack")
    gm.post(f"{gm.table}todo/", {"all": "yes", "revision": gm.state["revision"]})
    tray = gm.visit().page.locator("#tray")
    assert tray.get_by_text("Dunkelpunkte").bounding_box()["height"] < 20
    buttons = [button.bounding_box() for button in tray.get_by_role("button").all()]
    assert len(buttons) == 4
    assert len({button["y"] for button in buttons}) == 1
