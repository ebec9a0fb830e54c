"""The stream that tells a device when to fetch its page again. It carries only a count."""

from django.http import HttpRequest, HttpResponse

from campaigns.models import Role
from campaigns.views.access import Visit, campaign_view

CONTENT_TYPE = "text/event-stream"


def event(updates: int) -> bytes:
    return b"data: %d\n\n" % updates


@campaign_view(get=Role.VIEWER)
def news(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The first event. Loremark's server sends the rest; under another, the page asks again."""
    unbuffered = {"X-Accel-Buffering": "no"}  # or nginx holds events back
    return HttpResponse(event(visit.campaign.updates), CONTENT_TYPE, headers=unbuffered)
