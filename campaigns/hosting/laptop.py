"""Running on the GM's own computer: one user, and the links that sign them in."""

import ipaddress
import secrets
import threading
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

# Translators: the name under which the game master's moves and notes are shown.
GM_NAME = gettext_noop("GM")
TOKEN = secrets.token_urlsafe(24)  # holds while this process runs
PASS_LASTS = timedelta(minutes=5)


def gm() -> User:
    """Returns the laptop's one user, whom it makes on the first call."""
    defaults = {"password": make_password(None)}
    return User.objects.get_or_create(username=GM_NAME, defaults=defaults)[0]


def shown_name(author: str) -> str:
    """Returns an author's name as a page shows it. Only the laptop's "GM" is translated."""
    return gettext(GM_NAME) if author == GM_NAME else author


def sign_in_link(port: int | str) -> str:
    return f"http://127.0.0.1:{port}{reverse('sign-in')}?token={TOKEN}"


def is_own_address(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback


def admits(token: str, address: str) -> bool:
    """Returns whether a token is the printed link's, and was sent from this computer."""
    is_ours = secrets.compare_digest(token.encode(), TOKEN.encode())
    return is_ours and is_own_address(address)


@dataclass(frozen=True)
class PassOffer:
    """A one-time key that signs a phone in, and the page that it then opens."""

    key: str
    until: datetime
    leads_to: str


class PhonePass:
    """Signs one phone in as the GM. A new offer replaces the last."""

    def __init__(self) -> None:
        self._offer: PassOffer | None = None
        self._lock = threading.Lock()

    def offer(self, leads_to: str) -> None:
        self._offer = PassOffer(secrets.token_hex(16), timezone.now() + PASS_LASTS, leads_to)

    def withdraw(self) -> None:
        self._offer = None

    def current(self) -> PassOffer | None:
        offer = self._offer
        return offer if offer and timezone.now() < offer.until else None

    def opened_by(self, key: str) -> PassOffer | None:
        """Returns the current offer if this is its key."""
        offer = self.current()
        is_right = offer and secrets.compare_digest(key.encode(), offer.key.encode())
        return offer if is_right else None

    def spend(self, key: str) -> PassOffer | None:
        """Returns the current offer if this is its key, and withdraws it."""
        with self._lock:
            offer = self.opened_by(key)
            if offer:
                self.withdraw()
            return offer


phone_pass = PhonePass()
