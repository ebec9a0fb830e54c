"""Identifies a request's sender, for the decisions that are made outside a view."""

import io

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from campaigns.server.asgi import App, AsgiScope, Receive, Send, header, headers_without
from campaigns.views.access import Visit, visit_to

FORWARDED_FOR = b"x-forwarded-for"


def is_signed_in(scope: AsgiScope) -> bool:
    return _request(scope).user.is_authenticated


def visit(scope: AsgiScope, campaign_id: int) -> Visit | None:
    """Returns the sender's access to a campaign, as a view would find it."""
    return visit_to(_request(scope), campaign_id)


def _request(scope: AsgiScope) -> HttpRequest:
    request = ASGIRequest(scope, io.BytesIO())
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    request.user = auth.get_user(request)
    return request


def behind_proxy(app: App) -> App:
    """Takes the visitor's address and scheme from the trusted proxy, and from nobody else."""
    trusting: App = ProxyHeadersMiddleware(app, settings.TRUSTED_PROXY)  # type: ignore[arg-type, assignment]

    async def with_last_hop(scope: AsgiScope, receive: Receive, send: Send) -> None:
        # The proxy wrote the last address. Any before it came from the visitor.
        last = header(scope, FORWARDED_FOR).rpartition(b",")[2]
        headers = [*headers_without(scope, FORWARDED_FOR), (FORWARDED_FOR, last)]
        await trusting(scope | {"headers": headers}, receive, send)

    return with_last_hop
