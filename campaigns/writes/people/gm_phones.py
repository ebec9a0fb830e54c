"""The phones on which a laptop's GM is signed in. Each is a session that says so."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from campaigns.models import Campaign

GM_PHONE = "gm_phone"  # in the session
KINDS = {
    "iPhone": gettext_noop("An iPhone"),
    "iPad": gettext_noop("An iPad"),
    "Android": gettext_noop("An Android device"),
}


@dataclass(frozen=True)
class GmPhone:
    id: str  # a page may show this, unlike the session's key
    name: str
    since: datetime


def enrol(session: SessionBase, user_agent: str) -> None:
    """Records in a session that it is one of the GM's phones."""
    names = [name for word, name in KINDS.items() if word in user_agent]
    session[GM_PHONE] = {
        "id": secrets.token_hex(8),
        "name": names[0] if names else gettext_noop("A device"),
        "since": timezone.now().isoformat(),
    }
    session.save()  # before the laptop hears of it
    notify_every_table()


def signed_in() -> list[GmPhone]:
    return sorted((phone for phone, _ in _sessions()), key=lambda phone: phone.since)


def is_own(session: SessionBase, phone_id: str) -> bool:
    result: bool = session.get(GM_PHONE, {}).get("id") == phone_id
    return result


def sign_out(phone_id: str) -> None:
    for phone, session in _sessions():
        if phone.id == phone_id:
            session.delete()
    notify_every_table()


def notify_every_table() -> None:
    """Refreshes every campaign's pages.

    On a laptop, each campaign's Share page shows the same network and the same phones.
    """
    Campaign.objects.update(updates=F("updates") + 1)


def _sessions() -> Iterator[tuple[GmPhone, Session]]:
    """Yields each of the GM's phones with its session. It reads them all, as a laptop has few."""
    for session in Session.objects.filter(expire_date__gt=timezone.now()):
        if kept := session.get_decoded().get(GM_PHONE):
            since = datetime.fromisoformat(kept["since"])
            yield GmPhone(kept["id"], gettext(kept["name"]), since), session
