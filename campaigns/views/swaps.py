from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


def is_swap(request: HttpRequest) -> bool:
    """Did a script ask, by htmx's header, for an answer to go into a page that is there?"""
    return bool(HtmxDetails(request))
