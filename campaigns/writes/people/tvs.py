"""The codes with which TVs join. A code is short, so it soon ends and guesses are counted."""

import ipaddress
import string
import unicodedata
from datetime import datetime, timedelta
from itertools import count

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.models import Campaign, Guest, Role, TvCode, TvGuess
from campaigns.writes.game import journal
from campaigns.writes.people import guests
from scripts_engine import Refused

DIGITS = 6
LIFETIME = timedelta(minutes=5)  # of a code, and of a wrong guess


def current_code(campaign: Campaign) -> TvCode | None:
    return _live_codes().filter(campaign=campaign).first()


def offer_code(campaign: Campaign) -> None:
    """Gives the campaign a new code, which ends its last one."""
    TvCode.objects.exclude(made_at__range=_recent()).delete()
    with journal.locked(campaign):
        withdraw_code(campaign)
        while not _try_to_store(campaign, get_random_string(DIGITS, string.digits)):
            continue


def _try_to_store(campaign: Campaign, digits: str) -> bool:
    """Returns False if another campaign has those digits."""
    try:
        with transaction.atomic():
            TvCode.objects.create(campaign=campaign, digits=digits)
    except IntegrityError:
        return False
    return True


def withdraw_code(campaign: Campaign) -> None:
    TvCode.objects.filter(campaign=campaign).delete()
    journal.notify_devices(campaign)


def spend_code(typed: str, address: str) -> Campaign:
    """Returns the campaign whose code was typed, and ends that code."""
    digits = "".join(str(unicodedata.decimal(each)) for each in typed if each.isdecimal())
    if len(digits) != DIGITS:
        raise Refused(_("The code has six digits. Your GM can find it on the Share page."))
    guess = _count_guess(address)
    code = _live_codes().filter(digits=digits).select_related("campaign").first()
    # Of two TVs that race, only one deletes the row.
    if not code or not TvCode.objects.filter(pk=code.pk).delete()[0]:
        raise Refused(
            _("That code is wrong, used or too old. Check it, or ask your GM for a new one.")
        )
    guess.delete()
    journal.notify_devices(code.campaign)
    return code.campaign


def _count_guess(address: str) -> TvGuess:
    """Stores a guess before it counts them, so that guesses sent at once cannot pass a limit."""
    TvGuess.objects.exclude(made_at__range=_recent()).delete()
    guess = TvGuess.objects.create(address=_household(address))
    from_there = TvGuess.objects.filter(address=guess.address).count()
    if from_there > limits.TV_GUESSES_AN_ADDRESS or TvGuess.objects.count() > limits.TV_GUESSES:
        guess.delete()
        raise Refused(
            _("There were too many wrong codes. Wait five minutes, and ask your GM for a new one.")
        )
    return guess


def _household(address: str) -> str:
    """Returns the address, or for IPv6 its network, since one home has all of those addresses."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def admit(campaign: Campaign, arrival: guests.Arrival) -> Guest:
    """Adds a viewer under the first free name of TV 1, TV 2 and so on."""
    names = (_("TV %(number)d") % {"number": number} for number in count(1))
    with journal.locked(campaign):
        name = next(name for name in names if guests.is_free(campaign, name))
        return guests.admit(campaign, Role.VIEWER, name, arrival)


def _live_codes() -> QuerySet[TvCode]:
    return TvCode.objects.filter(
        made_at__range=_recent(), campaign__binned=False, campaign__owner__is_active=True
    )


def _recent() -> tuple[datetime, datetime]:
    """Returns the span of the last five minutes. It allows for clocks that differ a little."""
    now = timezone.now()
    return now - LIFETIME, now + timedelta(minutes=1)
