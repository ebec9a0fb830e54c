"""Rows that are of no use after a time. A running server deletes them."""

from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone


def expired() -> list[QuerySet[Any]]:
    """One line for each kind of row."""
    now = timezone.now()
    return [
        Session.objects.filter(expire_date__lt=now),
        AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME),
    ]


def clear() -> None:
    for rows in expired():
        rows.delete()
