"""What the outbox sends with a tap, and what it is told."""

from uuid import uuid4

import pytest
from django.db import connection
from django.db.models import F
from django.db.utils import OperationalError
from django.test import Client

from campaigns.models import Campaign
from tests.table import text
from tests.web.battles import assault
from tests.web.pictures import sideways
from tests.web.playing import HTMX, stored

GOLD = {"key": "track.gold", "by": "1"}
FIVE_HOURS = 5 * 60 * 60


@pytest.fixture
def table(gm, settings, tmp_path):
    return assault(gm, settings, tmp_path)


def tap(table, path, fields=None, name="a", **headers):
    named = {f"Loremark-{key.replace('_', '-')}": str(value) for key, value in headers.items()}
    return table.post(path, fields, headers={**HTMX, "Loremark-Tap": name, **named})


def outcome(response):
    return response.get("Loremark-Outcome")


def test_a_tap_that_names_its_history_and_author_is_saved(table):
    campaign = table.campaign
    own = {"history": campaign.history, "author": f"gm-{campaign.owner_id}", "pack_ups": 0}
    assert outcome(tap(table, "mark/", GOLD, waited=FIVE_HOURS - 1, **own)) == "saved"
    assert table.facts["track.gold"] == 1


@pytest.mark.parametrize(
    ("headers", "wanted", "reason"),
    [
        ({"history": uuid4()}, "refused", "another campaign"),
        ({"author": "guest-1"}, "refused", "someone else"),
        ({"pack_ups": 7}, "held", "packed up"),
        ({"waited": FIVE_HOURS}, "held", "five hours"),
        ({"waited": "soon"}, "refused", "could not read"),
        ({"name": "a b"}, "refused", "could not read"),
    ],
    ids=["history", "author", "pack up", "age", "bad age", "bad id"],
)
def test_a_tap_that_belongs_elsewhere_or_is_old_changes_nothing(table, headers, wanted, reason):
    before = stored(table)
    response = tap(table, "mark/", GOLD, **headers)
    assert (outcome(response), stored(table)) == (wanted, before)
    assert reason in text(response)


def test_an_old_tap_that_had_counted_is_not_asked_about(table):
    tap(table, "mark/", GOLD)
    Campaign.objects.update(pack_ups=F("pack_ups") + 1, history=uuid4())
    assert outcome(tap(table, "mark/", GOLD, pack_ups=0, history=uuid4())) == "saved"
    assert table.facts["track.gold"] == 1


def test_a_refusal_of_any_kind_says_so(table, viewer, other_gm):
    for response in (
        tap(table, "mark/", GOLD | {"by": "x"}),
        tap(table, "entries/99/note/", {"text": "Gone"}),
        tap(table.seen_by(viewer), "mark/", GOLD),
        tap(table.seen_by(other_gm), "mark/", GOLD),
    ):
        assert outcome(response) == "refused"


def test_a_tap_that_the_database_fails_has_no_outcome_and_counts_when_sent_again(table):
    def refuse_entries(execute, sql, *rest):
        if sql.startswith('INSERT INTO "campaigns_entry"'):
            raise OperationalError("The database has gone.")
        return execute(sql, *rest)

    with connection.execute_wrapper(refuse_entries):
        response = tap(table, "mark/", GOLD)
    assert (response.status_code, outcome(response)) == (503, None)
    assert outcome(tap(table, "mark/", GOLD)) == "saved"
    assert table.facts["track.gold"] == 1


def test_a_tap_whose_csrf_token_has_gone_is_given_a_new_one(table):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies["loremark_session"] = table.client.cookies["loremark_session"].value
    response = tap(table.seen_by(browser), "mark/", GOLD)
    assert (response.status_code, outcome(response)) == (403, None)
    fields = GOLD | {"csrfmiddlewaretoken": response["Loremark-Token"]}
    assert outcome(tap(table.seen_by(browser), "mark/", fields)) == "saved"


def test_a_note_sent_twice_is_stored_once_and_says_where_its_form_leads(table):
    first, second = (tap(table, "entries/1/note/", {"text": "Mind the ford"}) for _ in range(2))
    assert (outcome(first), outcome(second), table.campaign.notes.count()) == ("saved", "saved", 1)
    assert first["Loremark-Next"].startswith(f"{table.url}history/")


def test_a_photo_sent_again_after_it_was_removed_stays_removed(table, tmp_path):
    (tmp_path / "table.jpg").write_bytes(sideways())
    for _ in range(2):
        with (tmp_path / "table.jpg").open("rb") as photo:
            assert outcome(tap(table, "photos/", {"photo": photo})) == "saved"
        removed, _ = table.campaign.photos.all().delete()
    assert removed == 0


def test_a_move_with_an_argument_called_tap_counts_once(table):
    for _ in range(2):
        assert outcome(tap(table, "move/", {"move": "pour", "tap": "3"})) == "saved"
    assert table.facts["track.turn"] == 4


def test_a_move_may_follow_its_own_unseen_tap_but_nobody_elses(table):
    late = {"move": "next", "revision": 1}
    tap(table, "move/", late, "a")
    assert outcome(tap(table, "move/", late, "b", after="a")) == "saved"
    assert outcome(tap(table.play("find"), "move/", late, "c", after="b")) == "refused"
    assert table.facts["track.turn"] == 3


def test_an_undo_takes_back_the_tap_that_it_names_or_nothing(table):
    tap(table, "mark/", GOLD, "a")
    table.post("mark/", {"key": "track.gold", "to": "9"})
    assert outcome(tap(table, "undo/", {}, "b", after="a")) == "refused"
    tap(table, "mark/", GOLD, "c")
    assert outcome(tap(table, "undo/", {"revision": 1}, "d", after="c")) == "saved"
    assert table.facts["track.gold"] == 9


@pytest.mark.parametrize("by", ["-1", "x"], ids=["changed nothing", "was refused"])
def test_an_undo_of_a_tap_that_made_no_entry_takes_nothing_back(table, by):
    tap(table.play("next"), "mark/", GOLD | {"by": by}, "a")
    assert "nothing to undo" in text(tap(table, "undo/", {}, "b", after="a"))
    assert table.facts["track.turn"] == 2


def test_undo_tapped_again_before_the_page_changes_goes_back_again(table):
    shown = {"revision": 4, "head": 4}
    tap(table.play("next", "next", "next"), "undo/", shown, "a")
    tap(table, "undo/", shown, "b", after="a")
    assert outcome(tap(table, "undo/", shown, "c")) == "refused"
    assert table.facts["track.turn"] == 2


@pytest.mark.parametrize(
    ("key", "move", "is_open"),
    [("track.gold", "won", True), ("track.pool", "next", True), ("track.pool", "lost", False)],
)
def test_a_pad_stays_open_while_its_counter_is_in_play(table, key, move, is_open):
    assert bool(table.play(move).get(f"?key={key}&read=1").context["screen"].drawer) == is_open
