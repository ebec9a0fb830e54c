"""The TV at 1920 x 1080, and what a device's settings do."""

import pytest
from playwright.sync_api import expect

from campaigns import limits
from tests.browser import games
from tests.browser.looks import axe_findings

FULL_HD = {"width": 1920, "height": 1080}
FAULTS = """() => {
  const floor = document.querySelector(".tv-columns").getBoundingClientRect().bottom;
  const all = [...document.querySelectorAll("#page *")];
  const texts = all.filter((each) => [...each.childNodes].some((node) => node.data?.trim()));
  const small = texts.filter((each) => parseFloat(getComputedStyle(each).fontSize) < 36);
  const rows = all.filter((each) => each.matches("li"));
  const cut = rows.filter((each) => each.getBoundingClientRect().bottom > floor);
  const { scrollHeight, scrollWidth } = document.documentElement;
  const scrolls = scrollHeight > innerHeight || scrollWidth > innerWidth;
  return [...small, ...cut].map((each) => each.outerHTML).concat(scrolls ? ["scrolls"] : []);
}"""


@pytest.fixture
def tv(device):
    return device(viewport=FULL_HD).sign_in()


@pytest.mark.parametrize("game", games.GAMES)
def test_the_fullest_screen_of_each_game_fits_in_large_type(tv, game):
    tv.start(games.fullest(game).moves).visit("tv/")
    assert tv.page.evaluate(FAULTS) == []
    tv.post(f"{tv.table}todo/", {"all": "yes", "revision": tv.state["revision"]})
    assert tv.visit("tv/").page.evaluate(FAULTS) == []


def test_the_tv_follows_the_game(tv):
    tv.start(f"{games.DARKNESS} title={'W' * limits.TITLE}").visit("tv/").play("won")
    expect(tv.main).to_contain_text("What just happened")
    assert tv.page.evaluate(FAULTS) == []
    assert axe_findings(tv.page, "light") == []


@pytest.mark.parametrize(("prefers", "theme"), [("light", "Dark"), ("dark", "Light")])
def test_settings_overrule_the_device_without_scripts(device, prefers, theme):
    backgrounds = {"Dark": "rgb(18, 16, 22)", "Light": "rgb(244, 240, 231)"}
    phone = device(color_scheme=prefers, java_script_enabled=False).sign_in()
    page = phone.start(games.DARKNESS).visit("settings/").page
    page.get_by_role("button", name=theme).click()
    expect(page.locator("body")).to_have_css("background-color", backgrounds[theme])
    page.get_by_role("button", name="Largest").click()
    expect(page.locator("html")).to_have_css("font-size", "21.6px")
