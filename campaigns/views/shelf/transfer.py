"""A campaign out as a file, and a campaign or a pack in."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaigns import limits
from campaigns.catalogue import copies
from campaigns.catalogue.library import Game
from campaigns.display.book.gaps import missing_fields_notice
from campaigns.display.shelf import Standing
from campaigns.forms.text import ImportForm
from campaigns.models import Campaign, Role
from campaigns.transfer import exports, imports, save_codes, superseded
from campaigns.views.access import Visit, campaign_view, gm_view
from campaigns.views.pages import Failure, attachment, attempt, page
from campaigns.views.shelf import packs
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
        _mention_older(request, result)
        _mention_copy(request, result)
        if notice := missing_fields_notice(result):
            messages.warning(request, notice)
        return redirect(result)
    if isinstance(result, Game):
        messages.success(request, _("The pack was imported."))
        return redirect("packs") if request.POST.get("replace") else redirect("new", result.id)
    if request.POST.get("replace"):
        return packs.show(request, gm, result)
    return page(request, "import.html", {"limit": limits.FILE_BYTES // 10**6}, result)


def _imported(request: HttpRequest, gm: User) -> Campaign | Game:
    given = ImportForm(request.POST, request.FILES).accepted()
    if not given["file"]:
        return save_codes.import_code(gm, given["code"])
    # Python sets aside as much memory as `read` is asked for.
    content = given["file"].read(min(given["file"].size, limits.FILE_BYTES + 1))
    if given["replace"]:
        return imports.replace_pack(gm, given["replace"], content)
    return imports.take_in(gm, given["file"].name, content)


def _mention_older(request: HttpRequest, imported: Campaign) -> None:
    if superseded.superseded_by(imported):
        notice = format_html(
            '<span>{} <a href="{}">{}</a></span>',
            _("This is a later export of a campaign that you already have."),
            reverse("older", args=[imported.pk]),
            _("Delete the older copy"),
        )
        messages.success(request, notice)


def _mention_copy(request: HttpRequest, imported: Campaign) -> None:
    if copies.original_id(imported.pack) != imported.pack:
        notice = _(
            "This campaign plays by its own copy of the pack, which is listed under Your packs "
            "as “%(id)s”."
        )
        messages.success(request, notice % {"id": imported.pack})


@campaign_view(get=Role.GM)
def older(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Offers to bin what this campaign is a later state of, and says what would go with it."""
    later = visit.campaign
    listed = []
    for each in superseded.superseded_by(later):
        behind = later.entry_count - each.entry_count
        row = {"campaign": each, "behind": behind, "has_guests": each.guests.exists()}
        listed.append(row | superseded.only_in(each, later))
    return page(request, "campaign/older.html", {"campaign": later, "listed": listed})


@require_http_methods(["GET", "HEAD", "POST"])
@gm_view
def preview_code(request: HttpRequest, gm: User) -> HttpResponse:
    """Shows the campaign in a save code, before it is imported.

    A sheet's QR code leads here. Its code is in the fragment, which a script then posts.
    """
    if request.method != "POST":
        return page(request, "code.html", {})
    code = request.POST.get("code", "")
    result = attempt(lambda: save_codes.preview(gm, code))
    if isinstance(result, Failure):
        return page(request, "code.html", {"code": code}, result)
    context = {
        "code": code,
        "preview": result,
        "about": result.scene.pack.about,
        "standing": Standing.of(result.scene),
    }
    return page(request, "code.html", context)
