"""A campaign out as a file, and a campaign or a pack in."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaigns import limits
from campaigns.forms.text import ImportForm
from campaigns.library import Game
from campaigns.models import Campaign, Role
from campaigns.transfer import exports, imports, save_codes
from campaigns.views import packs
from campaigns.views.access import Visit, campaign_view, gm_view
from campaigns.views.pages import attachment, attempt, page
from scripts_engine import slug


@campaign_view(get=Role.GM)
def export(request: HttpRequest, visit: Visit) -> HttpResponse:
    name = f"{slug(visit.campaign.title) or 'campaign'}.loremark.json"
    return attachment(name, exports.export(visit.campaign), "application/json")


@require_http_methods(["GET", "HEAD", "POST"])
@gm_view
def import_anything(request: HttpRequest, gm: User) -> HttpResponse:
    result = attempt(lambda: _imported(request, gm)) if request.method == "POST" else None
    if isinstance(result, Campaign):
        return redirect(result)
    if isinstance(result, Game):
        messages.success(request, "The pack is on your shelf.")
        return redirect("packs") if request.POST.get("replace") else redirect("new", result.id)
    if request.POST.get("replace"):
        return packs.show(request, gm, result)
    return page(request, "import.html", {"limit": limits.FILE_BYTES // 10**6}, result)


def _imported(request: HttpRequest, gm: User) -> Campaign | Game:
    given = ImportForm(request.POST, request.FILES).accepted()
    if not given["file"]:
        return save_codes.import_code(gm, given["code"])
    content = given["file"].read(limits.FILE_BYTES + 1)
    if given["replace"]:
        return imports.replace_pack(gm, given["replace"], content)
    return imports.take_in(gm, given["file"].name, content)
