"""The date under which a moment of play is shown."""

from datetime import date, datetime, timedelta

from django.utils import timezone

SMALL_HOURS = timedelta(hours=5)


def evening_of(moment: datetime) -> date:
    """Returns the date of a moment's evening. The small hours belong to the evening before."""
    return (timezone.localtime(moment) - SMALL_HOURS).date()
