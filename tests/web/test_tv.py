"""A TV joins once by a short code, and shows what fits of the game."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from campaigns import limits
from campaigns.display.tv.layout import TvPanel, TvRow, lay_out
from campaigns.models import Role, TvCode, TvGuess
from tests.table import Table, markup, text
from tests.web.books import BookTable
from tests.web.people import CLUB
from tests.web.playing import HTMX, press


@pytest.fixture(autouse=True)
def _hosted(settings):
    settings.HOSTED_URL = CLUB


def new_code(table):
    table.post("share/tv/", {"withdraw": ""})
    page = press(table.get("share/"), "Get a code for a TV")
    assert f"open {CLUB}/tv and type" in text(page)
    return re.search(r'id="tv-code">(\d{3} \d{3})<', markup(page))[1]


def typed(code, address="192.0.2.1", client=None):
    return (client or Client()).post("/tv/", {"code": code}, REMOTE_ADDR=address)


def other_than(code):
    return "111111" if code == "000 000" else "000000"


def five_minutes_pass():
    for model in (TvCode, TvGuess):
        model.objects.update(made_at=F("made_at") - timedelta(minutes=5, seconds=1))


def test_a_tv_joins_as_a_viewer_and_its_code_works_once(table):
    code = new_code(table)
    assert typed(code).url == f"{table.url}tv/"
    assert "wrong, used or too old" in text(typed(code))
    assert code not in text(table.get("share/"))
    typed(new_code(table))
    joined = list(table.campaign.guests.values_list("name", "role"))
    assert joined == [("TV 1", Role.VIEWER), ("TV 2", Role.VIEWER)]


def test_a_code_ends_after_five_minutes_or_when_it_is_replaced(table):
    code = new_code(table)
    five_minutes_pass()
    assert typed(code).status_code == 422
    assert code not in text(table.get("share/"))
    table.post("share/tv/")
    first = TvCode.objects.get().pk
    table.post("share/tv/")
    assert TvCode.objects.get().pk != first


@pytest.mark.parametrize("written", [" 012-345 ", "０１２３４５", "012345\n"])
def test_a_code_may_be_typed_loosely(table, written):
    TvCode.objects.create(campaign=table.campaign, digits="012345")
    assert typed(written).status_code == 302


def test_too_many_wrong_codes_shut_one_home_out_for_five_minutes(table):
    code = new_code(table)
    for number in range(limits.TV_GUESSES_AN_ADDRESS):
        assert "wrong, used" in text(typed(other_than(code), f"2001:db8::{number + 1}"))
    assert "too many wrong codes" in text(typed(code, "2001:db8::ffff"))
    assert typed(code, "192.0.2.9").status_code == 302
    five_minutes_pass()
    assert typed(new_code(table), "2001:db8::ffff").status_code == 302


def test_wrong_codes_are_limited_over_all_addresses_too(table):
    TvGuess.objects.bulk_create(TvGuess(address=str(each)) for each in range(limits.TV_GUESSES))
    assert "too many wrong codes" in text(typed(new_code(table)))


def test_a_player_who_types_the_code_stays_a_player(table, player):
    assert typed(new_code(table), client=player).status_code == 302
    assert list(table.campaign.guests.values_list("role", flat=True)) == [Role.PLAYER]


def test_the_gm_sees_the_tv_and_removes_it(table):
    tv = Client()
    typed(new_code(table), client=tv)
    assert f'href="{table.url}tv/"' in markup(tv.get("/tv/"))
    assert "Remove TV 1" in text(table.get("share/"))
    table.post(f"guests/{table.campaign.guests.get().pk}/remove/")
    assert table.seen_by(tv).get("tv/").status_code == 404


def test_the_tv_shows_a_fight_and_has_nothing_to_press(gm):
    table = Table.start(gm, "time-twist influence=1")
    press(table.get(), "We have set up the table")
    page = table.get("tv/", headers=HTMX)
    assert all(words in text(page) for words in ("Round 1", "Villains", "Purple Witch"))
    assert not re.search(r"<(a|button|form|input|summary)\b", markup(page))


def test_the_tv_shows_a_groups_own_open_scenarios_and_no_others(gm):
    table = BookTable.imported(gm)
    table.write("scenario", "99", title="Still locked")
    shown = text(table.get("tv/"))
    assert re.search("Open scenarios Scenario 1 · The Ford", shown)
    assert "Still locked" not in shown


def test_what_does_not_fit_is_counted_and_named(table):
    assert re.search(r"Your phones show \d+ more lines: \w", text(table.get("tv/")))


def test_no_step_is_shown_after_one_that_is_left_out():
    rows = [TvRow(text="First"), TvRow(text="word " * 500), TvRow(text="Last")]
    columns, left_out = lay_out([TvPanel("Steps", rows, is_ordered=True), TvPanel("List", rows)])
    assert [column[0].rows for column in columns] == [rows[:1], rows[::2]]
    assert [panel.rows for panel in left_out] == [rows[1:], rows[1:2]]
