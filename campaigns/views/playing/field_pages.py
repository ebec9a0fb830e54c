"""The GM's pages for a campaign's own fields, and for its layout."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns import limits
from campaigns.catalogue import layouts, starters
from campaigns.display.book.gaps import missing_fields_notice
from campaigns.display.book.search import uses_of
from campaigns.forms.field_form import KINDS, FieldForm, as_typed
from campaigns.models import Campaign, Role
from campaigns.saves import books
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import Failure, attachment, attempt, campaign_page, revision_seen
from campaigns.writes.game import game_files
from campaigns.writes.game import own_fields as writes
from scripts_engine import Move, Refused, in_quotes, listed, slug
from scripts_engine.expressions import plain
from scripts_engine.facts import FieldDefinition, definitions
from scripts_engine.play import adding_fields, changing_field, moving_field, removing_field


@campaign_view(get=Role.GM, post=Role.GM)
def fields(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method != "POST":
        return _list(request, visit)
    form = FieldForm(request.POST)
    if failure := _edit(request, visit, lambda: adding_fields([form.definition()])):
        return _form(request, visit, {"typed": request.POST}, failure)
    added = form.definition()
    messages.success(request, _("The field “%(name)s” was added.") % {"name": added.label})
    if "another" in request.POST:
        return redirect("new-field", visit.campaign.pk)
    return _to_see(visit.campaign, added)


@campaign_view(get=Role.GM)
def new_field(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _form(request, visit, {"typed": {"kind": "counter"}})


@campaign_view(get=Role.GM, post=Role.GM)
def field(request: HttpRequest, visit: Visit, name: str) -> HttpResponse:
    position = Position.load(visit.campaign)
    all_fields = definitions(position.state)
    present = all_fields.get(name)
    taker_labels = [in_quotes(each.label) for each in all_fields.values() if name in each.sources]
    takers = listed(taker_labels) if taker_labels else ""
    places = uses_of(position, name)
    uses = listed(places) if places else ""
    failure = None
    if request.method == "POST":
        failure = _edit(request, visit, lambda: _asked_of(request, name))
        if not failure:
            _confirm(request, present.label if present else "", uses)
            return redirect("fields", visit.campaign.pk)
    if failure and not (present and "label" in request.POST):
        return _list(request, visit, failure)
    if not present:
        raise Http404
    typed = request.POST if failure else as_typed(present)
    context = {"typed": typed, "field": present, "uses": uses, "takers": takers}
    context["field_id"] = name.removeprefix("_")
    return _form(request, visit, context, failure)


def _confirm(request: HttpRequest, label: str, uses: str) -> None:
    if "remove" in request.POST:
        removed = _("The field “%(name)s” was removed. Undo brings it back, with all that it held.")
        messages.success(request, removed % {"name": label})
        if uses:
            broken = _("Until then, the lines that name it are broken in %(places)s.")
            messages.success(request, broken % {"places": plain(uses)})
    elif "label" in request.POST:
        messages.success(request, _("The field was saved."))


def _asked_of(request: HttpRequest, name: str) -> Move:
    if "remove" in request.POST:
        return removing_field(name)
    if "up" in request.POST or "down" in request.POST:
        return moving_field(name, up="up" in request.POST)
    return changing_field(name, FieldForm(request.POST).definition())


@campaign_view(get=Role.GM, post=Role.GM)
def layout(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Gives this campaign's game file, or takes another in."""
    if request.method == "POST":
        failure = attempt(lambda: _add_layout(request, visit))
        return _list(request, visit, failure) if failure else redirect(visit.campaign)
    content = attempt(lambda: layouts.as_file(_layout_of(visit.campaign)))
    if isinstance(content, Failure):
        return _list(request, visit, content)
    name = f"{slug(visit.campaign.title) or 'campaign'}.layout.json"
    return attachment(name, content, "application/json")


def _add_layout(request: HttpRequest, visit: Visit) -> None:
    given = _layout_in(request, visit.campaign.language)
    taken = game_files.take_in(visit.campaign, revision_seen(request), given, visit.name)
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
    visit.campaign.refresh_from_db()
    if taken.has_a_book and (warning := missing_fields_notice(visit.campaign)):
        messages.warning(request, warning)


@campaign_view(post=Role.GM)
def start_another(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign = visit.campaign
    begun = attempt(
        lambda: game_files.begin_with(campaign.owner, _layout_of(campaign), campaign.language)
    )
    if isinstance(begun, Failure):
        return _list(request, visit, begun)
    return redirect("manage", begun.pk)


def _layout_of(campaign: Campaign) -> layouts.Layout:
    return layouts.from_scope(
        Position.load(campaign).scene.scope, campaign.title, books.for_game_file(campaign)
    )


def _layout_in(request: HttpRequest, language: str) -> layouts.Layout:
    if starter := starters.in_language(language).get(request.POST.get("starter", "")):
        return starter
    for file in request.FILES.getlist("file"):
        return layouts.from_file(file.read(limits.LAYOUT_BYTES + 1))
    raise Refused(_("Choose a game file."))


def _edit(request: HttpRequest, visit: Visit, asked: Callable[[], Move]) -> Failure | None:
    revision = revision_seen(request)
    result = attempt(lambda: writes.edit(visit.campaign, revision, asked(), visit.name))
    return result if isinstance(result, Failure) else None


def _to_see(campaign: Campaign, added: FieldDefinition) -> HttpResponse:
    view = "?view=campaign" if added.drawn_in == "campaign" else ""
    return redirect(campaign.get_absolute_url() + view)


def _list(request: HttpRequest, visit: Visit, failure: Failure | None = None) -> HttpResponse:
    position = Position.load(visit.campaign)
    groups = defaultdict(list)
    for name, each in definitions(position.state).items():
        groups[each.group].append((name, each))
    in_order = sorted(groups, key=lambda group: (group.per_seat, group.view != "now"))
    context = {
        "groups": [(group, groups[group]) for group in in_order],
        "kind_names": {kind: name for kind, (name, example) in KINDS.items()},
    }
    return campaign_page(request, visit, position, "fields/list.html", context, failure)


def _sources(position: Position, edited: FieldDefinition | None) -> list[tuple[str, str]]:
    """Returns the id and the label of each counter from which a field could take a number."""
    if edited and not edited.can_be_a_source:
        return []
    return [
        (name.removeprefix("_"), each.label)
        for name, each in definitions(position.state).items()
        if each.can_be_a_source and each != edited
    ]


def _form(
    request: HttpRequest, visit: Visit, context: dict[str, Any], failure: Failure | None = None
) -> HttpResponse:
    position = Position.load(visit.campaign)
    is_homemade = bool(position.game and position.game.is_homemade)
    context |= {
        "kinds": [(kind, name, example) for kind, (name, example) in KINDS.items()],
        "sources": _sources(position, context.get("field")),
        "may_have_a_book": bool(position.pack.book),
        "has_seats": is_homemade or bool(position.scene.scope.seats),
    }
    return campaign_page(request, visit, position, "fields/form.html", context, failure)
