"""A campaign's game file: saved, added to the campaign, or used to start another."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns import limits
from campaigns.catalogue import layouts, starters
from campaigns.display.book.gaps import missing_fields_notice
from campaigns.models import Campaign, Role
from campaigns.saves import books
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import Failure, attachment, attempt, revision_seen
from campaigns.views.playing.field_pages import show_list
from campaigns.writes.game import game_files
from scripts_engine import Refused, in_quotes, listed, slug


@campaign_view(get=Role.GM, post=Role.GM)
def layout(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Gives this campaign's game file, or takes another in."""
    if request.method == "POST":
        failure = attempt(lambda: _add_layout(request, visit))
        return show_list(request, visit, failure) if failure else redirect(visit.campaign)
    content = attempt(lambda: layouts.as_file(_layout_of(visit.campaign)))
    if isinstance(content, Failure):
        return show_list(request, visit, content)
    name = f"{slug(visit.campaign.title) or 'campaign'}.layout.json"
    return attachment(name, content, "application/json")


def _add_layout(request: HttpRequest, visit: Visit) -> None:
    given = _layout_in(request, visit.campaign.language)
    taken = game_files.take_in(visit.campaign, revision_seen(request), given, visit.name)
    _report(request, given, taken)
    visit.campaign.refresh_from_db()
    if taken.has_a_book and (warning := missing_fields_notice(visit.campaign)):
        messages.warning(request, warning)


def _report(request: HttpRequest, given: layouts.Layout, taken: game_files.TakenIn) -> None:
    """Adds messages that say what was taken from a game file, and what was left out."""
    count, left_out = len(taken.added), taken.left_out
    if count:
        added = ngettext("%(count)s field was added.", "%(count)s fields were added.", count)
        messages.success(request, added % {"count": count})
    if taken.has_a_book and given.passages:
        messages.success(request, _("Your book now has this file’s scenarios and sections."))
    if not (taken.has_a_book or given.is_blank):
        notice = _(
            "The file’s scenarios, sections and lines were left out, because this game has its "
            "own rules. To play with them, import the file on My campaigns."
        )
        messages.success(request, notice)
    if taken.differing:
        kept = ngettext(
            "The file differs from your book in %(count)s scenario or section. Yours was kept.",
            "The file differs from your book in %(count)s scenarios or sections. Yours were kept.",
            len(taken.differing),
        )
        messages.success(request, kept % {"count": len(taken.differing)})
    if left_out and count:
        notice = ngettext(
            "%(names)s was left out, because you have a field with that name.",
            "%(names)s were left out, because you have fields with those names.",
            len(left_out),
        )
        names = listed([in_quotes(field.label) for field in left_out])
        messages.success(request, notice % {"names": names})


@campaign_view(post=Role.GM)
def start_another(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign = visit.campaign
    begun = attempt(
        lambda: game_files.begin_with(campaign.owner, _layout_of(campaign), campaign.language)
    )
    if isinstance(begun, Failure):
        return show_list(request, visit, begun)
    return redirect("manage", begun.pk)


def _layout_of(campaign: Campaign) -> layouts.Layout:
    scope = Position.load(campaign).scene.scope
    return layouts.from_scope(scope, campaign.title, books.for_game_file(campaign))


def _layout_in(request: HttpRequest, language: str) -> layouts.Layout:
    if starter := starters.in_language(language).get(request.POST.get("starter", "")):
        return starter
    for file in request.FILES.getlist("file"):
        return layouts.from_file(file.read(limits.LAYOUT_BYTES + 1))
    raise Refused(_("Choose a game file."))
