import html
import re
from copy import deepcopy

import pytest
from django.test import Client

from campaigns import limits
from campaigns.models import Guest, Role
from tests.table import Table, text
from tests.web.conftest import joined
from tests.web.people import CLUB, expire, open_invite
from tests.web.playing import HTMX


def links(table):
    page = table.get("share/").content.decode()
    return [html.unescape(link) for link in re.findall(r'value="(http[^"]*key=[^"]*)"', page)]


def guests(table):
    return list(table.campaign.guests.values_list("name", "role"))


def test_a_guest_opens_the_link_gives_a_name_and_plays(table, stranger):
    tab = links(table)[0]
    assert "You join as a player" in text(stranger.get(tab))
    assert stranger.post(tab, {"name": "\ufeff  Zoe\u0308  the Bold "}).url == table.url
    table.seen_by(stranger).play("won")
    assert table.campaign.live_branch.last().author == "Zoë the Bold"
    assert "Zoë the Bold player" in text(table.get("share/"))


def test_the_second_link_is_for_viewers(table, stranger):
    stranger.post(links(table)[1], {"name": "Viewer"})
    assert guests(table) == [("Viewer", Role.VIEWER)]


def test_without_the_key_nobody_joins(table, stranger):
    open_invite(stranger, table.campaign.player_key)
    assert Client().post("/join/", {"name": "Onlooker"}).status_code == 404


def test_keys_are_on_the_share_page_only(table, player):
    keys = [table.campaign.player_key.encode(), table.campaign.viewer_key.encode()]
    assert all(key in table.get("share/").content for key in keys)
    for path in ("", "export/", "sheet/", "state.json", "history/print/", "manage/"):
        response = table.get(path)
        assert response.status_code == 200
        assert not any(key in response.content for key in keys), path


def test_a_copy_has_its_own_links_and_no_guests(gm, table, player):
    copy = Table.at(gm, table.post("copy/"))
    assert not set(links(copy)) & set(links(table))
    assert guests(copy) == []


def test_two_invites_open_in_two_tabs_each_join_their_own_table(gm, table, stranger):
    other = Table.start(gm, "time-twist influence=1 title=Elsewhere")
    first = open_invite(stranger, table.campaign.viewer_key)
    second = open_invite(stranger, other.campaign.player_key)
    assert "Elsewhere" not in text(stranger.get(first))
    assert stranger.post(first, {"name": "First"}).url == table.url
    assert stranger.post(second, {"name": "Second"}).url == other.url
    assert guests(table) == [("First", Role.VIEWER)]
    assert guests(other) == [("Second", Role.PLAYER)]


def test_a_tab_joins_in_the_role_that_it_showed(table, stranger):
    tab = open_invite(stranger, table.campaign.viewer_key)
    open_invite(stranger, table.campaign.player_key)
    stranger.post(tab, {"name": "Guest"})
    assert guests(table) == [("Guest", Role.VIEWER)]


def test_a_double_tap_on_join_makes_one_guest(table, stranger):
    tab = open_invite(stranger, table.campaign.player_key)
    before = deepcopy(stranger.cookies)
    stranger.post(tab, {"name": "Guest"})
    stranger.cookies = before  # the browser dropped the first answer
    assert stranger.post(tab, {"name": "Guest"}).url == table.url
    assert table.seen_by(stranger).get().status_code == 200
    assert guests(table) == [("Guest", Role.PLAYER)]


def test_opening_an_invite_renews_the_session(gm, player):
    before = player.session.session_key
    open_invite(player, Table.start(gm).campaign.player_key)
    assert player.session.session_key != before


def test_a_player_link_promotes_a_viewer_and_a_viewer_link_demotes_nobody(table, viewer):
    assert open_invite(viewer, table.campaign.player_key) == table.url
    assert open_invite(viewer, table.campaign.viewer_key) == table.url
    assert guests(table) == [("Viewer", Role.PLAYER)]


def test_the_gms_own_link_leads_to_the_table(gm, table):
    assert open_invite(gm, table.campaign.viewer_key) == table.url
    assert guests(table) == []


@pytest.mark.parametrize("key", ["", "cut-short", "\0", "ключ", "x" * 5_000], ids=range(5))
def test_a_wrong_key_says_to_scan_again(table, stranger, key):
    response = stranger.get("/join/", {"key": key})
    assert response.status_code == 404
    assert "scan it again" in text(response)


def test_a_guest_needs_a_name(table, stranger):
    response = stranger.post(open_invite(stranger, table.campaign.player_key), {"name": " \t"})
    assert response.status_code == 422
    assert "Fill in “Name”." in text(response)


def test_replacing_a_link_ends_that_link_and_nothing_else(table, player, stranger):
    old = links(table)
    tab = open_invite(stranger, table.campaign.player_key)
    table.post("share/replace/", {"role": "player"})
    assert Client().get(old[0]).status_code == 404
    assert stranger.post(tab, {"name": "Late"}).status_code == 404
    assert Client().get(links(table)[0]).status_code == 200
    assert links(table)[1] == old[1]
    assert table.seen_by(player).get().status_code == 200


def test_a_removed_guest_is_out_at_once_and_what_they_wrote_stays(table, player):
    table.seen_by(player).post("entries/1/note/", {"text": "Mind the ford"})
    remove = f"guests/{Guest.objects.get().pk}/remove/"
    assert "You removed Player" in text(table.post(remove, follow=True))
    assert table.seen_by(player).send("won").status_code == 404
    assert "Mind the ford" in text(table.get("history/"))
    assert table.post(remove).status_code == 302  # a double tap


def test_a_gm_cannot_remove_another_tables_guest(table, player, other_gm):
    Table.start(other_gm).post(f"guests/{Guest.objects.get().pk}/remove/")
    assert guests(table) == [("Player", Role.PLAYER)]


def test_a_full_table_says_so_until_a_guest_is_removed(table, stranger):
    for number in range(limits.GUESTS_A_CAMPAIGN):
        joined(table.campaign.viewer_key, f"Guest {number}")
    tab = open_invite(stranger, table.campaign.player_key)
    assert "it has 24 guests" in text(stranger.post(tab, {"name": "One more"}))
    table.post(f"guests/{Guest.objects.first().pk}/remove/", {"links": "keep"})
    assert stranger.post(tab, {"name": "One more"}).url == table.url


@pytest.mark.parametrize("url", ["", CLUB], ids=["laptop", "hosted"])
def test_a_guest_whose_session_has_expired_is_told_to_scan_again(table, player, settings, url):
    settings.HOSTED_URL = url
    expire(player)
    assert "scan it again" in text(table.seen_by(player).get())
    sent_to = table.seen_by(player).get("news/", headers=HTMX)["HX-Redirect"]
    assert "scan it again" in text(player.get(sent_to))


def test_hosted_links_carry_the_public_address(table, settings):
    settings.HOSTED_URL = CLUB
    assert links(table)[0] == f"{CLUB}/join/?key={table.campaign.player_key}"
    page = table.get("share/").content.decode()
    assert "QR code of the player link" in page
    assert "Sharing is" not in page
