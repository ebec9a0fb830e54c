"""A worker is not shown Accept-Language, and gettext cannot read a catalogue in a zip."""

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
