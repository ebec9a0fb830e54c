"""What people type stays text, on every page that shows it and in every update."""

from playwright.sync_api import expect

from tests.browser import games
from tests.browser.drawers import answer


def markup(field):
    return f"<u id=x>{field}</u>&lt;\"'**b**"


def assert_shows(device, *fields):
    for field in fields:
        expect(device.page.locator("#page")).to_contain_text(markup(field))
    expect(device.page.locator("u, #x")).to_have_count(0)


def test_markup_in_every_text_field_stays_text(gm, device):
    gm.visit("/new/deadly-alliance/")
    for number, name in enumerate([markup("explorer"), "Pious", "Amallyn", "Dahyak"]):
        gm.find("textbox", "Name").nth(number).fill(name)
    gm.find("spinbutton", "trust").fill("7")
    gm.find("textbox", "title").fill(markup("title"))
    gm.tap("Begin").stay()
    guest = device().join(gm.invite("player"), markup("guest"))
    guest.find("radio", "Crawling Deeps").check()
    answer(guest.tap("Launch").tap("No shading").follow("explorer"), "Out of action")
    expect(gm.announced).to_contain_text(markup("explorer"))
    assert_shows(gm, "title", "explorer", "guest")

    guest.visit("entries/2/note/").find("textbox", "note").fill(markup("note"))
    guest.tap("Save").visit("notes/").find("textbox", "pinned").fill(markup("pinned"))
    guest.find("textbox").last.fill(markup("blank"))
    guest.tap("Save")
    assert_shows(gm, "pinned", "blank")

    gm.visit("facts/track.trust/").find("spinbutton").fill("3")
    gm.find("textbox", "Why").fill(markup("reason"))
    assert_shows(gm.tap("Save").visit("?open=news"), "reason")

    for path, fields in {
        "/": ["title"],
        "manage/": ["title"],
        "share/": ["guest"],
        "history/?taps=1": ["explorer", "guest", "note", "reason"],
        "history/print/": ["title", "note"],
        "resume/": ["title", "note", "pinned", "blank"],
        "sheet/": ["title", "explorer", "pinned", "blank"],
        "entries/2/rewind/": ["explorer"],
    }.items():
        assert_shows(gm.visit(path), *fields)


def test_markup_in_a_search_stays_text(gm):
    gm.start(games.DARKNESS).visit("search/").find("searchbox").fill(markup("query"))
    assert_shows(gm, "query")
    expect(gm.announced).to_contain_text(markup("query"))
