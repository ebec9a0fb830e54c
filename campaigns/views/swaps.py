"""Tells htmx's requests from others."""

from django.http import HttpRequest


def is_swap(request: HttpRequest) -> bool:
    """Did htmx ask, for an answer to go into a page that is there?"""
    return bool(request.htmx)  # type: ignore[attr-defined]  # set by django-htmx's middleware
