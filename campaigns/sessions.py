"""Django's sessions in the database, with three differences.

A session starts its year afresh when it is used. It keeps a guest's places and the device's
settings when an account signs out of it. And it outlasts a clock that is wrong for a while.
"""

from datetime import timedelta
from typing import Any

from django.contrib import auth
from django.contrib.auth.models import User
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session

from campaigns import device

RENEWED_EVERY = timedelta(days=7)  # so that a request seldom writes
GUEST_IDS = "guests"
GUEST_RETURNS = "guest_returns"  # by each guest's id, `Guest.returns` when this session got in


class SessionStore(db.SessionStore):
    _has_expired = False

    def load(self) -> dict[str, Any]:
        key = self.session_key
        row = self._get_session_from_db()  # type: ignore[attr-defined]
        if not row:
            self._has_expired = bool(key and self.exists(key))
            return {}
        held = self.decode(row.session_data)
        if_saved_now = self.get_expiry_date(expiry=held.get("_session_expiry"))
        if if_saved_now - row.expire_date >= RENEWED_EVERY:
            self.modified = True
        return held

    def is_empty(self) -> bool:
        """Returns whether the session is empty and has not expired.

        An expired session keeps its cookie, which works again if the clock was only ahead.
        """
        return super().is_empty() and not self._has_expired

    def flush(self) -> None:
        """Ends the session, and starts another with what belongs to the browser itself."""
        kept = _without_account(dict(self.items()))
        super().flush()
        self.update(kept)


def sign_out_everywhere(user: User) -> None:
    """Takes an account out of every session. Django keeps no index by account, so all are read."""
    for row in Session.objects.iterator():
        held = row.get_decoded()
        if held.get(auth.SESSION_KEY) == str(user.pk):
            data = SessionStore().encode(_without_account(held))
            Session.objects.filter(pk=row.pk).update(session_data=data)


def _without_account(held: dict[str, Any]) -> dict[str, Any]:
    names = (GUEST_IDS, GUEST_RETURNS, device.SESSION_KEY)
    return {name: held[name] for name in names if held.get(name)}
