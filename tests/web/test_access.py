"""Every address, tried by every kind of visitor. A new address fails here until it is listed."""

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test import Client, override_settings
from django.urls import URLResolver, get_resolver, reverse

from campaigns.catalogue import library
from campaigns.hosting import laptop
from campaigns.models import Guest, Note, TvCode
from campaigns.writes.people import gm_phones
from tests.table import Table, text
from tests.web.conftest import joined, signed_in
from tests.web.people import CLUB

GM = {"gm", "gm_phone"}
PLAYERS = GM | {"player"}
TABLE = PLAYERS | {"viewer", "tv"}
ACCOUNTS = GM | {"other_gm"}
MEMBERS = TABLE | ACCOUNTS
ANYONE = MEMBERS | {"removed_guest", "signed_out_phone", "stranger"}
NOBODY = set()

# Each address's name: who may GET it, and who may POST to it.
AT_A_TABLE = {
    "table": (TABLE, NOBODY),
    "move": (NOBODY, PLAYERS),
    "undo": (NOBODY, PLAYERS),
    "redo": (NOBODY, PLAYERS),
    "reading-aloud": (NOBODY, PLAYERS),
    "heard": (NOBODY, PLAYERS),
    "claim-seat": (NOBODY, TABLE),
    "mark": (NOBODY, PLAYERS),
    "todo": (NOBODY, PLAYERS),
    "take-move-back": (PLAYERS, PLAYERS),
    "events": (TABLE, NOBODY),
    "state": (TABLE, NOBODY),
    "board": (TABLE, NOBODY),
    "pack-up": (PLAYERS, PLAYERS),
    "packed": (PLAYERS, NOBODY),
    "photos": (NOBODY, PLAYERS),
    "photo": (TABLE, NOBODY),
    "remove-photo": (NOBODY, PLAYERS),
    "resume": (TABLE, NOBODY),
    "search": (TABLE, NOBODY),
    "history": (TABLE, NOBODY),
    "printed-story": (TABLE, NOBODY),
    "branches": (TABLE, NOBODY),
    "chronicle": (TABLE, NOBODY),
    "keepsake": (TABLE, NOBODY),
    "story-map": (TABLE, NOBODY),
    "entry": (TABLE, NOBODY),
    "add-note": (PLAYERS, PLAYERS),
    "rewind": (GM, GM),
    "repair": (GM, GM),
    "take-back": (GM, GM),
    "entered": (NOBODY, PLAYERS),
    "facts": (GM, NOBODY),
    "fact": (TABLE, GM),
    "fields": (GM, GM),
    "new-field": (GM, NOBODY),
    "field": (NOBODY, GM),  # that is not there
    "start-scenario": (PLAYERS, PLAYERS),
    "finish": (PLAYERS, PLAYERS),
    "read-section": (PLAYERS, PLAYERS),
    "edit-passage": (GM, GM),
    "edit-after-scenario": (GM, GM),
    "played-before": (GM, NOBODY),
    # This game has no book of the group's own. test_book_pages.py tries these in one that has.
    **dict.fromkeys(["book", "book-passage", "book-titles", "book-words"], (NOBODY, NOBODY)),
    **dict.fromkeys(["another-scenario", "section-number", "add-date"], (NOBODY, NOBODY)),
    **dict.fromkeys(["book-map", "book-uses", "book-gaps", "deck"], (NOBODY, NOBODY)),
    "layout": (GM, GM),
    "start-another": (NOBODY, GM),
    "table-notes": (PLAYERS, PLAYERS),
    "edit-note": (PLAYERS, PLAYERS),
    "campaign-rules": (TABLE, NOBODY),
    "campaign-topic": (TABLE, NOBODY),
    "sheet": (TABLE, NOBODY),
    "export": (GM, NOBODY),
    "older": (GM, NOBODY),
    "settings": (TABLE, TABLE),
    "help": (TABLE, NOBODY),
    "tv": (TABLE, NOBODY),
    "offer-tv-code": (NOBODY, GM),
    "share": (GM, NOBODY),
    "replace-link": (NOBODY, GM),
    "guest-link": (GM, NOBODY),
    "remove-guest": (GM, GM),
    "manage": (GM, GM),
    "copy": (NOBODY, GM),
    "delete": (NOBODY, GM),
}
ELSEWHERE = {
    "shelf": (MEMBERS, NOBODY),
    "example": (NOBODY, ACCOUNTS),
    "bin": (ACCOUNTS, ACCOUNTS),
    "new": (ACCOUNTS, ACCOUNTS),
    "from-paper": (ACCOUNTS, ACCOUNTS),
    "blank-sheet": (ACCOUNTS, NOBODY),
    "cover": (MEMBERS, NOBODY),
    "packs": (ACCOUNTS, ACCOUNTS),
    "download-pack": (NOBODY, NOBODY),  # of a shipped game
    "import": (ACCOUNTS, ACCOUNTS),
    "code": (ACCOUNTS, ACCOUNTS),
    "device-settings": (MEMBERS, MEMBERS),
    "rules": (MEMBERS, NOBODY),
    "topic": (MEMBERS, NOBODY),
    "join": (NOBODY, NOBODY),  # without an invite
    "join-tv": (ANYONE, ANYONE),  # to be told that the code is no good
    "come-back": (GM | {"player"}, GM | {"player"}),  # without its token, only to their table
    "sign-up": (NOBODY, NOBODY),  # until it is opened
}
ON_A_LAPTOP = {
    "switch-sharing": (NOBODY, {"gm"}),
    "offer-gm-phone": (NOBODY, {"gm"}),
    "sign-out-gm-phone": (NOBODY, GM),
    "gm-phone": (ACCOUNTS, ACCOUNTS),  # without a pass, to be sent on to the shelf
    "sign-in": (ACCOUNTS, ACCOUNTS),
    "sign-out": (NOBODY, NOBODY),
    "keep-place": (NOBODY, NOBODY),
    "change-password": (NOBODY, NOBODY),
    "set-password": (NOBODY, NOBODY),
}
WHEN_HOSTED = {
    "switch-sharing": (NOBODY, NOBODY),
    "offer-gm-phone": (NOBODY, NOBODY),
    "sign-out-gm-phone": (NOBODY, NOBODY),
    "gm-phone": (NOBODY, NOBODY),
    "sign-in": (ANYONE, ANYONE),
    "sign-out": (NOBODY, ANYONE),
    "keep-place": (NOBODY, ACCOUNTS),
    "change-password": (ACCOUNTS, ACCOUNTS),
    "set-password": (ANYONE, ANYONE),  # to be told that the link is no good
}
TITLE = "A private title"


@pytest.fixture
def gm():
    return signed_in("GM")  # a laptop's one user


@pytest.fixture
def table(gm):
    """A game with a board, so that every address has something to show."""
    return Table.start(gm, f"time-twist influence=1 'title={TITLE}'", "draw-fate roll=2")


@pytest.fixture
def removed_guest(table):
    client = joined(table.campaign.player_key, "Removed")
    table.post(f"guests/{Guest.objects.get(name='Removed').pk}/remove/")
    return client


@pytest.fixture
def tv(table):
    table.post("share/tv/")
    client = Client()
    client.post("/tv/", {"code": TvCode.objects.get().digits})
    return client


def phone_by_pass():
    client = Client(REMOTE_ADDR="192.0.2.2")
    laptop.phone_pass.offer("/")
    with override_settings(HOSTED_URL=""):
        assert client.post(f"/gm-phone/?key={laptop.phone_pass.current().key}").url == "/"
    return client


@pytest.fixture
def gm_phone(table):
    return phone_by_pass()


@pytest.fixture
def signed_out_phone(table):
    client = phone_by_pass()
    gm_phones.sign_out(gm_phones.signed_in()[0].id)
    return client


@pytest.fixture
def addresses(table, player):
    """Every named pattern of the project, filled in."""
    table.seen_by(player).post("entries/2/note/", {"text": "The player's own"})
    parts = {
        "campaign_id": table.id,
        "board": "vault",
        "number": 2,
        "how": "replace",
        "key": "track.influence",
        "name": "_gone",
        "note_id": Note.objects.get().pk,
        "photo_id": table.campaign.photos.create(jpeg=b"").pk,
        "guest_id": Guest.objects.get(name="Player").pk,
        "topic": next(iter(library.topics())),
        "pack": "darkness",
        "start_point": "scenario-2",
        "uidb64": "MA",
    }
    return {
        name: reverse(name, kwargs={part: parts[part] for part in needs})
        for name, needs in patterns(get_resolver())
    }


def patterns(resolver, needs=()):
    for each in resolver.url_patterns:
        own = [*needs, *each.pattern.regex.groupindex]
        yield from patterns(each, own) if isinstance(each, URLResolver) else [(each.name, own)]


def stored():
    """Every row of the app's tables. It is read thousands of times, so it spares the ORM."""
    rows = []
    with connection.cursor() as cursor:
        for model in apps.all_models["campaigns"].values():
            cursor.execute(f"SELECT * FROM {model._meta.db_table} ORDER BY {model._meta.pk.column}")
            rows.append(cursor.fetchall())
    return rows


def tried(client, method, address, fields):
    """The answer, and all that was stored after it. Any change is then taken back."""
    cookies = client.cookies.copy()
    with transaction.atomic():
        response = client.post(address, fields) if method == "POST" else client.get(address)
        after = stored()
        transaction.set_rollback(True)
    client.cookies.load({name: morsel.value for name, morsel in cookies.items()})
    return response, after


def let_in(response):
    sent_to_sign_in = response.get("Location", "").startswith("/sign-in/?next=")
    return response.status_code in (200, 302, 409, 422) and not sent_to_sign_in


@pytest.mark.parametrize("url", ["", CLUB], ids=["laptop", "hosted"])
@pytest.mark.parametrize("who", sorted(ANYONE))
def test_every_address_lets_in_only_those_it_should(who, url, table, addresses, settings, request):
    settings.HOSTED_URL = url
    known = AT_A_TABLE | ELSEWHERE | (WHEN_HOSTED if url else ON_A_LAPTOP)
    assert addresses.keys() == known.keys(), "Say above who may use each address."
    client = request.getfixturevalue(who)
    fields = {"revision": table.campaign.revision, "move": "pull-lever", "role": "player"}
    fields |= {"title": "Renamed", "text": "A note", "seen:pinned": "", "pinned": "Pinned"}
    before = stored()
    for name, address in addresses.items():
        for method, allowed in zip(("GET", "POST"), known[name], strict=True):
            response, after = tried(client, method, address, fields)
            case = f"{method} {address}: {response.status_code}"
            assert response.status_code < 500, case
            assert let_in(response) == (who in allowed), case
            assert after == before or (who in allowed and method == "POST"), case
            assert who in TABLE or TITLE.encode() not in response.content, case
            if name in AT_A_TABLE and allowed and who not in allowed:
                assert response.status_code == (403 if who in TABLE else 404), case


def test_a_guest_who_asks_for_a_huge_number_gets_a_404(player):
    assert player.get(f"/campaigns/{10**30}/").status_code == 404
    assert player.get(f"/join/{10**30}/").status_code == 404


@pytest.mark.parametrize("who", ["other_gm", "stranger"])
def test_a_campaign_of_someone_elses_looks_like_none_at_all(who, table, request):
    client = request.getfixturevalue(who)
    theirs, missing = client.get(table.url), client.get(f"/campaigns/{10**30}/")
    assert (theirs.status_code, text(theirs)) == (missing.status_code, text(missing))


def test_a_guest_has_no_place_at_the_gms_other_tables(gm, player):
    assert Table.start(gm).seen_by(player).get().status_code == 404


def test_a_campaign_in_the_bin_is_closed_to_its_guests(table, player):
    table.post("delete/")
    assert table.seen_by(player).get().status_code == 404


def test_a_gm_who_joins_another_table_is_a_guest_there(table, other_gm):
    other_gm.get("/join/", {"key": table.campaign.viewer_key})
    other_gm.post("/join/", {"name": "Visitor"})
    visiting = table.seen_by(other_gm)
    assert (visiting.get().status_code, visiting.send("pull-lever").status_code) == (200, 403)
