"""Links as chats deliver them, guests who come back, and guests who are shut out."""

import html
import re
from datetime import datetime, timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client

from campaigns import limits
from campaigns.models import Campaign, Guest, Note, invite_key
from campaigns.writes.people import guests
from tests.table import Table, text
from tests.web.conftest import joined
from tests.web.people import PASSWORD, account, hosted, open_invite
from tests.web.playing import HTMX, links, press


def join(client, table, name):
    return client.post(open_invite(client, table.campaign.player_key), {"name": name})


def link_back(table, name="Player"):
    path = f"guests/{Guest.objects.get(name=name).pk}/link/"
    assert path in table.get("share/").content.decode()
    page = table.get(path).content.decode()
    return html.unescape(re.search(r'value="(http[^"]*token=[^"]*)"', page)[1])


def follow(client, link):
    client.get(link)
    return client.post(link)


def remove(table, name="Player"):
    table.post(f"guests/{Guest.objects.get(name=name).pk}/remove/")


def sign_out_and_in(client, name):
    client.post("/sign-out/")
    assert client.get("/").status_code == 302
    client.force_login(User.objects.get(username=name), "django.contrib.auth.backends.ModelBackend")


@pytest.mark.parametrize("stuck_on", ["", ".", ").", "_", "%E2%80%9D", "?utm_source=chat", "&a=b"])
def test_an_invite_survives_a_preview_another_browser_and_punctuation(table, stuck_on):
    link = f"/join/?key={table.campaign.player_key}{stuck_on}"
    preview = Client().get(link)
    assert "You join as a player" in text(preview)
    assert "loremark_session" not in preview.cookies
    assert Session.objects.count() == 1  # the GM's
    assert follow(browser := Client(), link).status_code == 422
    assert browser.post(link, {"name": "Zoë"}).url == table.url


@pytest.mark.parametrize("last", "-_")
def test_an_old_key_whose_end_a_chat_took_for_punctuation_works(table, stranger, last):
    Campaign.objects.update(viewer_key="k" * 23 + last)
    assert "You join as a viewer" in text(stranger.get("/join/", {"key": "k" * 23}))
    assert invite_key().isalnum()


def test_one_ticket_makes_only_a_few_sessions(table, stranger):
    tab = open_invite(stranger, table.campaign.player_key)
    for _ in range(20):
        again = Client()
        again.cookies["loremark_joining"] = stranger.cookies["loremark_joining"].value
        again.post(tab, {"name": "Guest"})
    assert Guest.objects.count() == 1
    assert Session.objects.count() == 2 + guests.MAX_JOIN_REPEATS


@pytest.mark.parametrize("name", ["Zoë", "zoe", " ZOE. ", "Z\u200boe"])
def test_a_name_is_not_given_twice(table, stranger, name):
    joined(table.campaign.viewer_key, "Zoë")
    assert "“Zoë” is at this table already" in text(join(stranger, table, name))
    assert join(stranger, table, "Zoë B").url == table.url


def test_names_of_signs_alone_are_told_apart(table):
    for name in ("🐉", "🦊", "?", "!"):
        assert join(Client(), table, name).url == table.url


@pytest.mark.parametrize("name", ["GM", "gm", "G.M.", "ＧＭ", "Other GM"])
def test_no_guest_is_called_what_the_gm_is(other_gm, stranger, name):
    assert "calls its GM" in text(join(stranger, Table.start(other_gm), name))


def test_a_guest_comes_back_as_themselves_once_and_can_edit_their_note(table, player, stranger):
    table.seen_by(player).post("entries/1/note/", {"text": "Mine"})
    link = link_back(table)
    assert "You come back as Player" in text(Client().get(link))  # a chat's preview
    assert follow(stranger, f"{link}).").url == table.url
    table.seen_by(stranger).post(f"notes/{Note.objects.get().pk}/", {"seen": "Mine", "text": "New"})
    assert (Note.objects.get().text, Guest.objects.count()) == ("New", 1)
    assert "has been used" in text(follow(Client(), link))
    assert stranger.get(link).url == table.url


def test_a_double_tap_on_coming_back_gets_in(table, player, stranger):
    link = link_back(table)
    stranger.get(link)
    second_tap = Client()
    second_tap.cookies["loremark_joining"] = stranger.cookies["loremark_joining"].value
    stranger.post(link)
    assert second_tap.post(link).url == table.url
    assert table.seen_by(second_tap).get().status_code == 200


@pytest.mark.parametrize("who", ["stranger", "other_gm"])
def test_coming_back_takes_the_place_of_a_second_name(table, who, request):
    browser = request.getfixturevalue(who)
    join(browser, table, "Player 2")
    joined(table.campaign.player_key, "Player")
    follow(browser, link_back(table))
    table.seen_by(browser).play("won")
    assert table.campaign.live_branch.last().author == "Player"


def test_the_gm_does_not_spend_a_link_by_trying_it(gm, table, player, stranger):
    link = link_back(table)
    assert follow(gm, link).url == follow(stranger, link).url == table.url


def test_a_link_back_is_for_one_guest_for_three_days_unless_removed(
    table, player, viewer, monkeypatch
):
    link, viewers = link_back(table), link_back(table, "Viewer")
    assert follow(Client(), f"{link.split('?')[0]}?{viewers.split('?')[1]}").status_code == 404
    remove(table, "Viewer")
    assert follow(Client(), viewers).status_code == 404
    later = datetime.now() + timedelta(days=3, minutes=1)
    monkeypatch.setattr(guests.ReturnTokens, "_now", lambda self: later)
    assert follow(Client(), link).status_code == 404


def test_a_gm_gets_no_link_for_another_tables_guest(table, player, other_gm):
    assert Table.start(other_gm).get(f"guests/{Guest.objects.get().pk}/link/").status_code == 404


@hosted
def test_a_gms_place_at_a_friends_table_outlasts_signing_out(table, other_gm):
    join(other_gm, table, "Friend")
    sign_out_and_in(other_gm, "other-gm")
    table.seen_by(other_gm).play("won")
    assert table.campaign.title in text(other_gm.get("/"))


def sign_in(client, name="zoe"):
    if not User.objects.filter(username=name).exists():
        User.objects.create_user(name, password=PASSWORD)
    return client.post("/sign-in/", {"username": name, "password": PASSWORD}, follow=True)


def gets_in(table, *browsers):
    return [table.seen_by(browser).get().status_code == 200 for browser in browsers]


@hosted
def test_someone_who_signs_in_and_out_on_a_guests_phone_does_not_get_their_place(table, player):
    sign_in(player, "borrower")
    player.post("/sign-out/")
    sign_in(own_phone := Client(), "borrower")
    assert gets_in(table, player, own_phone) == [True, False]
    assert "Signed in as" not in text(player.get("/"))


@hosted
def test_a_guest_who_signs_in_is_offered_their_place_for_all_their_devices(table, player):
    shelf = sign_in(player)
    sign_in(laptop := Client())
    assert "Are you Player?" in text(shelf)
    assert gets_in(table, player, laptop) == [True, False]
    assert "Are you Player?" not in text(press(shelf, "Add to my account"))
    assert gets_in(table, player, laptop) == [True, True]
    player.post("/sign-out/")
    assert gets_in(table, player, laptop) == [False, True]


@hosted
def test_an_account_cannot_keep_a_place_that_its_browser_does_not_have(table, player, other_gm):
    other_gm.post("/keep-place/", {"guest": Guest.objects.get().pk})
    assert gets_in(table, player, other_gm) == [True, False]


@hosted
@pytest.mark.parametrize("ending", ["new password", "disabled", "another account"])
def test_a_phone_keeps_its_place_however_its_sign_in_ends(table, player, ending):
    sign_in(player)
    if ending == "new password":
        User.objects.filter(username="zoe").update(password="changed")
    elif ending == "disabled":
        account("zoe", "--disable")
    else:
        sign_in(player, "another")
    assert "Signed in as zoe" not in text(player.get("/"))
    assert gets_in(table, player) == [True]


def test_letting_a_guest_back_in_shuts_their_earlier_phones_out(table, player):
    second, third = Client(), Client()
    link = link_back(table)
    assert gets_in(table, player) == [True]
    follow(second, link)
    assert gets_in(table, player, second) == [False, True]
    assert "on another device" in text(table.seen_by(player).get())
    follow(third, link_back(table))
    assert gets_in(table, player, second, third) == [False, False, True]
    follow(player, link_back(table))
    assert gets_in(table, player, second, third) == [True, False, False]


def test_letting_a_guest_back_in_takes_their_place_from_an_account(table, other_gm, stranger):
    join(other_gm, table, "Friend")
    follow(stranger, link_back(table, "Friend"))
    assert gets_in(table, other_gm, stranger) == [False, True]


@pytest.mark.parametrize(("button", "status"), [("Remove", 404), ("Remove, and keep", 200)])
def test_removing_a_guest_asks_first_and_leads_with_new_links(table, player, button, status):
    keys = table.campaign.player_key, table.campaign.viewer_key
    [address] = [address for address, words in links(table.get("share/")) if "Remove" in words]
    question = table.client.get(address)
    assert gets_in(table, player) == [True]
    press(question, button)
    assert gets_in(table, player) == [False]
    assert [player.get("/join/", {"key": key}).status_code for key in keys] == [status, status]


def bin_and_empty(table):
    table.post("delete/")
    table.client.post("/bin/", {"empty": table.id})


LOSSES = {
    "has removed you": remove,
    "in the bin": lambda table: table.post("delete/"),
    "has disabled": lambda table: account("gm", "--disable"),
    "has deleted": bin_and_empty,
}


@hosted
@pytest.mark.parametrize("reason", LOSSES)
def test_a_guest_who_is_shut_out_is_told_why_and_a_stranger_is_not(table, player, stranger, reason):
    LOSSES[reason](table)
    phone = table.seen_by(player)
    assert phone.get("history/", headers=HTMX)["HX-Redirect"] == table.url
    for response in (phone.get(), player.post(f"{table.url}undo/"), player.get("/")):
        assert response.status_code == 404
        assert reason in text(response)
    assert text(stranger.get(table.url)) == text(stranger.get("/campaigns/999999/"))


def test_a_signed_in_guest_is_told_too(table, other_gm):
    join(other_gm, table, "Friend")
    remove(table, "Friend")
    assert "has removed you" in text(table.seen_by(other_gm).get())


def test_a_removed_guest_can_join_again_by_the_same_name(table, player):
    remove(table)
    assert join(player, table, "Player").url == table.url
    assert table.seen_by(player).get().status_code == 200


def test_only_so_many_removed_guests_are_remembered(table, monkeypatch):
    monkeypatch.setattr(limits, "GUESTS_A_CAMPAIGN", 2)
    for _ in range(5):
        joined(table.campaign.player_key, "Player")
        remove(table)
    assert Guest.with_removed.count() == 3
