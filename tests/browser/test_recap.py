"""The recap on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser import games

LONG = "Wolfeschlegelsteinhausenbergerdorffsenio"
MONUMENTS = f"{games.DARKNESS}; won; attack; won; conquer area=C; conquer area=D; conquer area=B"
NARROW = {"width": 320, "height": 664}


def overflow(device):
    return device.page.evaluate("document.documentElement.scrollWidth - innerWidth")


def test_a_cards_name_is_not_broken_in_two(gm):
    gm.start(MONUMENTS).mark("track.monument-1", to=2)
    name = gm.visit("resume/").page.locator(".whose bdi", has_text="Monuments")
    assert name.evaluate("name => name.getClientRects().length") == 1


@pytest.mark.parametrize("path", ["resume/", "pack-up/"])
def test_a_long_name_does_not_scroll_the_page_sideways(gm, path):
    gm.start(f"time-twist influence=1 title={LONG * 2}; add-heroes hero-1={LONG} hp-1=55")
    [hp] = [key for key in gm.state["facts"] if key.endswith(".hp")]
    gm.mark(hp, to=38)
    said = {"revision": gm.state["revision"], "next": hp.split(".")[1], "line": LONG * 3}
    gm.post(f"{gm.table}pack-up/", said)
    gm.page.set_viewport_size(NARROW)
    assert overflow(gm.visit(path)) == 0


def test_a_tick_is_there_after_a_reload(gm):
    gm.start(games.DARKNESS).visit("resume/").find("checkbox", "Echoes").click()
    expect(gm.find("checkbox", "Echoes")).to_be_checked()
    gm.page.reload()
    expect(gm.find("checkbox", "Echoes")).to_be_checked()
