"""The GM's pages for a campaign's own fields, and for its layout."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import limits
from campaigns.catalogue import layouts
from campaigns.forms.fields import FieldForm, as_typed
from campaigns.models import Campaign, Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import Failure, attachment, attempt, campaign_page, revision_seen
from campaigns.writes import fields as writes
from scripts_engine import Move, Refused, slug
from scripts_engine.facts import FieldDefinition, definitions
from scripts_engine.play import adding_fields, changing_field, moving_field, removing_field


@campaign_view(get=Role.GM, post=Role.GM)
def fields(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method != "POST":
        return _list(request, visit)
    form = FieldForm(request.POST)
    if failure := _edit(request, visit, lambda: adding_fields([form.definition()])):
        return _form(request, visit, {"typed": request.POST}, failure)
    if "another" in request.POST:
        return redirect("new-field", visit.campaign.pk)
    return _to_see(visit.campaign, form.definition())


@campaign_view(get=Role.GM)
def new_field(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _form(request, visit, {"typed": {"kind": "counter"}})


@campaign_view(get=Role.GM, post=Role.GM)
def field(request: HttpRequest, visit: Visit, name: str) -> HttpResponse:
    failure = None
    if request.method == "POST":
        failure = _edit(request, visit, lambda: _asked_of(request, name))
        if not failure:
            return redirect("fields", visit.campaign.pk)
    present = definitions(Position.load(visit.campaign).state).get(name)
    if failure and not (present and "label" in request.POST):
        return _list(request, visit, failure)
    if not present:
        raise Http404
    typed = request.POST if failure else as_typed(present)
    return _form(request, visit, {"typed": typed, "field": present}, failure)


def _asked_of(request: HttpRequest, name: str) -> Move:
    if "remove" in request.POST:
        return removing_field(name)
    if "up" in request.POST or "down" in request.POST:
        return moving_field(name, up="up" in request.POST)
    return changing_field(name, FieldForm(request.POST).definition())


@campaign_view(get=Role.GM, post=Role.GM)
def layout(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Gives this campaign's layout as a file, or adds the fields of another."""
    if request.method == "POST":
        failure = _edit(request, visit, lambda: adding_fields(_layout_in(request).fields))
        return _list(request, visit, failure) if failure else redirect(visit.campaign)
    own = attempt(lambda: _layout_of(visit.campaign))
    if isinstance(own, Failure):
        return _list(request, visit, own)
    name = f"{slug(own.title) or 'campaign'}.layout.json"
    return attachment(name, layouts.as_file(own), "application/json")


@campaign_view(post=Role.GM)
def start_another(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign = visit.campaign
    begun = attempt(lambda: writes.begin_with(campaign.owner, _layout_of(campaign)))
    if isinstance(begun, Failure):
        return _list(request, visit, begun)
    return redirect("manage", begun.pk)


def _layout_of(campaign: Campaign) -> layouts.Layout:
    return layouts.of(Position.load(campaign).state, campaign.title)


def _layout_in(request: HttpRequest) -> layouts.Layout:
    if starter := layouts.starters().get(request.POST.get("starter", "")):
        return starter
    for file in request.FILES.getlist("file"):
        return layouts.from_file(file.read(limits.LAYOUT_BYTES + 1))
    raise Refused("Choose a layout.")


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
    context = {"groups": [(group, groups[group]) for group in in_order]}
    return campaign_page(request, visit, position, "fields/list.html", context, failure)


def _form(
    request: HttpRequest, visit: Visit, context: dict[str, Any], failure: Failure | None = None
) -> HttpResponse:
    position = Position.load(visit.campaign)
    return campaign_page(request, visit, position, "fields/form.html", context, failure)
