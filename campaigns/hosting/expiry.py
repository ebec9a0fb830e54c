"""Rows that are of no use after a time. A running server deletes them."""

from datetime import datetime, timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.models import Campaign

LONGEST_WORK = timedelta(hours=1)  # far more than any import, copy or repair takes
SPARED_SESSIONS = 10_000


def clear() -> None:
    """Deletes expired sessions, old sign-in attempts and abandoned unfinished campaigns."""
    now = timezone.now()
    _clear_sessions(now)
    AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME).delete()
    Campaign.with_unfinished.filter(unfinished_since__lt=now - LONGEST_WORK).delete()


def _clear_sessions(now: datetime) -> None:
    """Deletes the expired sessions.

    If most of them seem to have expired, the clock may be ahead. Then the newest are spared, since
    a guest has no other credential. They let nobody in until the clock is put right.
    """
    expired = Session.objects.filter(expire_date__lt=now)
    if expired.count() * 2 > Session.objects.count():
        newest = expired.order_by("-expire_date")[:SPARED_SESSIONS]
        expired = expired.exclude(pk__in=newest.values("pk"))
    expired.delete()
