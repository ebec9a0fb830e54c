"""Rows that are of no use after a time. A running server deletes them."""

from datetime import timedelta
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Campaign

LONGEST_WORK = timedelta(hours=1)  # far more than any import, copy or repair takes


def expired() -> list[QuerySet[Any]]:
    """One line for each kind of row."""
    now = timezone.now()
    return [
        Session.objects.filter(expire_date__lt=now),
        AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME),
        Campaign.with_unfinished.filter(unfinished_since__lt=now - LONGEST_WORK),
    ]


def clear() -> None:
    for rows in expired():
        rows.delete()
