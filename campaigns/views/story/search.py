"""The page that searches one campaign."""

from django.http import HttpRequest, HttpResponse

from campaigns.models import Role
from campaigns.views.access import Visit, campaign_view
from campaigns.views.search_results import show_results


@campaign_view(get=Role.VIEWER)
def search(request: HttpRequest, visit: Visit) -> HttpResponse:
    return show_results(request, visit)
