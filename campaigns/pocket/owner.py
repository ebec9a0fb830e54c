"""Whoever holds the phone is its GM, and has its one session. There is nobody else."""

from datetime import UTC, datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http import Http404, HttpRequest
from django.utils.deprecation import MiddlewareMixin

from campaigns.hosting import laptop
from campaigns.views.access import View
from campaigns.views.people import accounts, joining, phones, sharing, tvs

SESSION_KEY = "this-device"
NEVER = datetime(9000, 1, 1, tzinfo=UTC)
FOR_OTHER_PEOPLE = {module.__name__ for module in (accounts, joining, phones, sharing, tvs)}


class OwnerMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        request.user = laptop.gm()

    def process_view(self, request: HttpRequest, view: View, *arguments: object) -> None:
        if view.__module__ in FOR_OTHER_PEOPLE:
            raise Http404


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        super().__init__(SESSION_KEY)

    def load(self) -> dict[str, Any]:
        row = Session.objects.filter(pk=SESSION_KEY).first()
        return self.decode(row.session_data) if row else {}

    def save(self, must_create: bool = False) -> None:
        Session(SESSION_KEY, self.encode(dict(self.items())), NEVER).save()
