"""Rows that are of no use after a time. A running server deletes them."""

from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.models import Campaign

LONGEST_WORK = timedelta(hours=1)  # far more than any import, copy or repair takes


def clear() -> None:
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME).delete()
    Campaign.with_unfinished.filter(unfinished_since__lt=now - LONGEST_WORK).delete()
