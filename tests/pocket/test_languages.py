"""A worker is not shown Accept-Language, and gettext cannot read a catalogue in a zip."""

import json
import re

from django.utils.translation import gettext
from playwright.sync_api import expect

from campaigns import languages

POLISH_DAY = re.compile("poniedziałek|wtorek|środa|czwartek|piątek|sobota|niedziela", re.I)


def test_settings_changes_the_language_of_loremarks_words_and_of_djangos(phone):
    phone.tap("Try a sample campaign").stay().visit("settings/")
    phone.page.get_by_role("button", name="Polski").click()
    expect(phone.page.locator("html")).to_have_attribute("lang", "pl")
    with languages.speaking("pl"):
        expect(phone.page.get_by_role("heading", level=1)).to_have_text(gettext("Settings"))
    phone.visit("history/")
    expect(phone.page.locator("main")).to_contain_text(POLISH_DAY)


def german(words, **values):
    with languages.speaking("de"):
        return gettext(words) % values


def test_an_own_game_is_begun_taught_searched_and_downloaded_in_german(phone):
    phone.tap("Try a sample campaign").stay().visit("settings/").tap("Deutsch")
    expect(phone.visit("/").page.locator("html")).to_have_attribute("lang", "de")
    phone.follow(german("Start your own"))
    phone.find("textbox", german("What is your campaign called?")).fill("Die Salzstraße")
    phone.find("radio", german("None of these")).check()
    phone.page.locator("[name=scenario]").fill("1")
    phone.tap(german("Start playing")).stay()
    phone.follow(german("End %(scenario)s", scenario=german("Scenario %(number)s", number=1)))
    phone.tap(german("Won")).tap(german("Add a line")).tap(german("Unlock a scenario"))
    phone.page.keyboard.type("27")
    phone.press("Enter").tap(german("Save"))
    assert phone.state["scenarios"] == {"1": "done", "27": "open"}

    phone.visit("search/").find("searchbox").fill("27")
    expect(phone.page.locator("#results")).to_contain_text(german("Scenario %(number)s", number=27))

    game_file = phone.download(phone.visit("fields/").find("link", german("Save the game file")))
    first = json.loads(game_file.read_bytes())["scenarios"][0]
    lines = {outcome["id"]: outcome.get("do") for outcome in first["outcomes"]}
    assert lines == {"Won": [{"unlock": "27"}], "Lost": None}
