"""Sessions under a clock that is wrong."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.hosting import expiry
from tests.web.conftest import signed_in


def put_clock_ahead(monkeypatch):
    ahead = timezone.now() + timedelta(days=400)
    monkeypatch.setattr(timezone, "now", lambda: ahead)


def test_everyone_is_still_in_once_a_clock_that_was_ahead_is_put_right(table, player, monkeypatch):
    with monkeypatch.context() as meanwhile:
        put_clock_ahead(meanwhile)
        expiry.clear()
        signed_in("newcomer")
        assert table.seen_by(player).get().status_code == 404
        expiry.clear()
    assert [each.get(table.url).status_code for each in (table.client, player)] == [200, 200]


def test_only_so_many_expired_sessions_are_spared(monkeypatch):
    monkeypatch.setattr(expiry, "SPARED_SESSIONS", 2)
    keys = [signed_in(f"gm{number}").session.session_key for number in range(4)]
    put_clock_ahead(monkeypatch)
    expiry.clear()
    assert set(Session.objects.values_list("pk", flat=True)) == set(keys[2:])
