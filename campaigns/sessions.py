"""Django's sessions in the database, which start their year afresh when they are used."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.backends import db

RENEWED_EVERY = timedelta(days=7)  # so that a request seldom writes


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        row = self._get_session_from_db()  # type: ignore[attr-defined]
        if not row:
            return {}
        held = self.decode(row.session_data)
        if_saved_now = self.get_expiry_date(expiry=held.get("_session_expiry"))
        if if_saved_now - row.expire_date >= RENEWED_EVERY:
            self.modified = True
        return held
