"""The stream that tells a device when to fetch its page again. It holds nothing of the game."""

from django.http import HttpRequest, HttpResponse

from campaigns.models import Campaign, Role
from campaigns.views.access import Visit, campaign_view

CONTENT_TYPE = "text/event-stream"


def event(campaign: Campaign) -> bytes:
    """Returns the event that names a campaign's count of updates and its history."""
    return f"data: {campaign.updates}\nid: {campaign.history}\n\n".encode()


@campaign_view(get=Role.VIEWER)
def events(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Returns the first event.

    Loremark's server sends the rest; under another, the page asks again.
    """
    unbuffered = {"X-Accel-Buffering": "no"}  # or nginx holds events back
    return HttpResponse(event(visit.campaign), CONTENT_TYPE, headers=unbuffered)
