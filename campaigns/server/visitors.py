"""Who is asking, for the decisions that are made outside a view."""

import io

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, parse_cookie
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from campaigns.models import Role
from campaigns.server.asgi import App, AsgiScope, Receive, Send, header, without
from campaigns.views.access import visit_to

FORWARDED_FOR = b"x-forwarded-for"


def session_key(scope: AsgiScope) -> str:
    cookies = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
    return parse_cookie(cookies.decode("latin-1")).get(settings.SESSION_COOKIE_NAME, "")


def is_signed_in(scope: AsgiScope) -> bool:
    return _request(scope).user.is_authenticated


def has_role(scope: AsgiScope, campaign_id: int, role: Role) -> bool:
    visit = visit_to(_request(scope), campaign_id)
    return visit is not None and visit.role >= role


def _request(scope: AsgiScope) -> HttpRequest:
    request = ASGIRequest(scope, io.BytesIO())
    request.session = SessionStore(session_key(scope))
    request.user = auth.get_user(request)
    return request


def behind_proxy(app: App) -> App:
    """Takes the visitor's address and scheme from the trusted proxy, and from nobody else."""
    believing: App = ProxyHeadersMiddleware(app, settings.TRUSTED_PROXY)  # type: ignore[arg-type, assignment]

    async def with_last_hop(scope: AsgiScope, receive: Receive, send: Send) -> None:
        # The proxy wrote the last address. Any before it are the visitor's own word.
        last = header(scope, FORWARDED_FOR).rpartition(b",")[2]
        headers = [*without(scope, FORWARDED_FOR), (FORWARDED_FOR, last)]
        await believing(scope | {"headers": headers}, receive, send)

    return with_last_hop
