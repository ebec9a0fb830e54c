"""A device's settings are its own, and hold on every page."""

import pytest

from tests.table import Table, markup, text
from tests.web.people import hosted
from tests.web.playing import press


def test_text_size_and_theme_hold_on_every_page_of_that_device_alone(table, viewer):
    watching = table.seen_by(viewer)
    press(press(watching.get("settings/"), "Largest"), "Dark")
    for page in (watching.get(), viewer.get("/")):
        assert 'data-theme="dark" data-text-size="largest"' in markup(page)
    assert 'data-theme="automatic" data-text-size="normal"' in markup(table.get())


@pytest.mark.parametrize(("name", "value"), [("theme", "pink"), ("font", "dark"), ("seat", "x")])
def test_a_choice_that_is_not_offered_is_refused(table, name, value):
    response = table.post("settings/", {"setting": name, "value": value})
    assert response.status_code == 422
    assert 'data-theme="automatic"' in markup(response)


@hosted
def test_settings_outlast_signing_out(table, gm):
    press(table.get("settings/"), "Light")
    gm.post("/sign-out/")
    assert 'data-theme="light"' in markup(gm.get("/sign-in/"))


def test_only_a_player_of_a_game_with_passages_is_offered_to_hide_them(table, gm, viewer):
    assert "Hide each passage" in text(table.get("settings/"))
    assert "Hide each passage" not in text(table.seen_by(viewer).get("settings/"))
    assert "Hide each passage" not in text(Table.start(gm, "any-game").get("settings/"))


def test_the_shelf_leads_to_the_settings_of_a_device_that_has_no_campaign(gm):
    assert 'href="/settings/"' in markup(gm.get("/"))
    press(press(gm.get("/settings/"), "Dark"), "Deutsch")
    assert 'lang="de" data-theme="dark"' in markup(gm.get("/"))
    assert gm.post("/settings/", {"setting": "seat", "value": ""}).status_code == 422
