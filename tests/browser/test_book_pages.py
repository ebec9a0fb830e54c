"""The first run of a game of one's own, and the looks of the pages that its book adds."""

from playwright.sync_api import expect

from tests import pages
from tests.browser.device import IN_THE_HAND
from tests.browser.looks import UNFOLD, double_the_text, faults, misfits
from tests.web.books import game_file

PAGES = [
    *pages.BOOK,
    "book/?kind=section&unread=yes",
    "book/passage/?kind=section&number=41&unread=yes",
    "book/uses/",
    "book/uses/?field=deeds&unread=yes",
    "book/deck/?deck=road&different=yes",
]


def test_a_name_and_one_tap_reach_scenario_1_with_no_script(device):
    gm = device(java_script_enabled=False, **IN_THE_HAND).sign_in().visit("/new/any-game/")
    gm.find("textbox", "What is your campaign called").fill("The Salt Road")
    expect(gm.tap("Start playing").find("link", "End scenario 1")).to_be_in_viewport()


def imported(device, content):
    gm = device(**IN_THE_HAND).sign_in().visit("/import/")
    chosen = {"name": "road.json", "mimeType": "application/json", "buffer": content}
    gm.page.set_input_files("[name=file]", chosen)
    return gm.tap("Import").stay()


def test_a_books_ending_fits_and_can_be_read(device):
    won = {"label": "Won", "do": [{"end": "Home"}]}
    gm = imported(
        device, game_file(scenarios=[{"number": "1", "unlocked": True, "outcomes": [won]}])
    )
    gm.play("play scenario=1; finish outcome=Won").visit()
    expect(gm.main).to_contain_text("The campaign is over.")
    assert faults(gm.page) == []


def test_the_books_pages_fit_and_can_be_read(device):
    gm = device(**IN_THE_HAND).sign_in().open_own_game().play("play scenario=4; draw deck=road")
    assert {path: found for path in PAGES if (found := faults(gm.visit(path).page))} == {}
    double_the_text(gm.page)
    for path in [*PAGES, "/new/any-game/"]:
        gm.visit(path).page.evaluate(UNFOLD, True)
        assert misfits(gm.page) == [], path


def test_a_laptop_has_the_book_in_its_header(device):
    gm = device(viewport={"width": 1280, "height": 720}).sign_in().open_own_game()
    gm.tap(gm.find("banner").get_by_role("link", name="Book"))
    expect(gm.find("navigation", "Parts of the book")).to_be_visible()
