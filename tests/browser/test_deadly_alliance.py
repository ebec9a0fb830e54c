"""Deadly Alliance on what a phone's browser really shows."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.looks import SCREEN, assert_tray_in_sight

QUEST = "deadly-alliance explorers=Janus,Pious,Amallyn,Dahyak trusting-at=7"
COMBAT = "draw-combat shading=none; won; "
CHALLENGE = "draw-challenge; end-challenge; "
DEEPS = f"launch to=crawling-deeps; {COMBAT * 3}{CHALLENGE * 2} enter"
MORASS = f"launch to=shifting-morass; {COMBAT * 3}{CHALLENGE * 3} enter"
HALLS = f"launch to=shadowed-halls; {COMBAT * 2}{CHALLENGE * 2} enter"
# A mistrustful Archivist adds a step, and a twist adds words.
MISTRUST = "adjust-trust by=-5; cynicism cause=alone"
FIGHTS = {
    "combat": f"launch to=shadowed-halls; draw-combat shading=both; {MISTRUST}",
    "deeps": f"{DEEPS}; {MISTRUST}",
    "morass": f"{MORASS}; reveal marker=4; {MISTRUST}",
    "halls": f"{HALLS}; reveal marker=4; {MISTRUST}",
}


def conquered(vortex, relic):
    return f"{vortex}; reveal marker=objective; give relic={relic} seat=janus; won"


def assert_opens_on_the_steps(gm):
    """With nothing left to do by hand, the steps are in view and nothing scrolls sideways."""
    gm.visit("?open=todo").tap(gm.page.locator("#drawer").get_by_role("button", name="All done"))
    gm.visit()
    expect(gm.page.locator("#steps")).to_be_in_viewport()
    assert gm.page.evaluate("document.documentElement.scrollWidth") == SCREEN["width"]


@pytest.mark.parametrize("fight", FIGHTS)
def test_a_fight_opens_on_its_steps(device, fight):
    gm = device(viewport=SCREEN).sign_in().start(f"{QUEST}; {FIGHTS[fight]}")
    assert_opens_on_the_steps(gm)
    assert_tray_in_sight(gm.page, ["Trust"])


def test_the_shardcell_opens_on_its_steps_and_ends_in_victory(device):
    story = [
        QUEST,
        conquered(DEEPS, "corpex-aperture"),
        conquered(MORASS, "mandragoran-orbis"),
        conquered(HALLS, "lupina-weld"),
        f"launch; {CHALLENGE * 7} enter shading=both; {MISTRUST}",
    ]
    gm = device(viewport=SCREEN).sign_in().start(";".join(story))
    assert_opens_on_the_steps(gm)
    gm.follow("End fight").tap(re.compile("^Won"))
    expect(gm.main).to_contain_text("The Seethe is quelled")
