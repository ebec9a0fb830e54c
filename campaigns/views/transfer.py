"""A campaign out as a file, and in from a file or a save code."""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods

from campaigns import limits
from campaigns.forms.text import ImportForm
from campaigns.models import Campaign, Role
from campaigns.transfer import exports, save_codes
from campaigns.views.access import Visit, campaign_view, gm_view
from campaigns.views.pages import attempt, page
from scripts_engine import slug


@campaign_view(get=Role.GM)
def export(request: HttpRequest, visit: Visit) -> HttpResponse:
    name = f"{slug(visit.campaign.title) or 'campaign'}.loremark.json"
    headers = {"Content-Disposition": str(content_disposition_header(True, name))}
    return HttpResponse(exports.export(visit.campaign), "application/json", headers=headers)


@require_http_methods(["GET", "HEAD", "POST"])
@gm_view
def import_campaign(request: HttpRequest, gm: User) -> HttpResponse:
    result = attempt(lambda: _imported(request, gm)) if request.method == "POST" else None
    if isinstance(result, Campaign):
        return redirect(result)
    return page(request, "import.html", {"limit": limits.FILE_BYTES // 10**6}, result)


def _imported(request: HttpRequest, gm: User) -> Campaign:
    given = ImportForm(request.POST, request.FILES).accepted()
    if given["file"]:
        return exports.import_file(gm, given["file"].read(limits.FILE_BYTES + 1))
    return save_codes.import_code(gm, given["code"])
