from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


def is_swap(request: HttpRequest) -> bool:
    """Did htmx ask, so that the answer goes into a page that is already there?"""
    return bool(HtmxDetails(request))
