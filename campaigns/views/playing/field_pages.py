"""The GM's pages for a campaign's own fields."""

from collections.abc import Callable, Mapping

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.display import own_fields as display
from campaigns.forms.field_form import FieldForm, as_typed
from campaigns.models import Campaign, Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import Failure, campaign_page, failure_of, revision_seen
from campaigns.writes.game import own_fields as writes
from scripts_engine import Move
from scripts_engine.expressions import plain
from scripts_engine.facts import FieldDefinition, definitions
from scripts_engine.play import adding_fields, changing_field, moving_field, removing_field


@campaign_view(get=Role.GM, post=Role.GM)
def fields(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method != "POST":
        return show_list(request, visit)
    form = FieldForm(request.POST)
    if failure := _edit(request, visit, lambda: adding_fields([form.definition()])):
        return _form(request, visit, request.POST, failure)
    added = form.definition()
    messages.success(request, _("The field “%(name)s” was added.") % {"name": added.label})
    if "another" in request.POST:
        return redirect("new-field", visit.campaign.pk)
    return _to_the_tab_of(visit.campaign, added)


@campaign_view(get=Role.GM)
def new_field(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _form(request, visit, {"kind": "counter"})


@campaign_view(get=Role.GM, post=Role.GM)
def field(request: HttpRequest, visit: Visit, name: str) -> HttpResponse:
    position = Position.load(visit.campaign)
    present = definitions(position.state).get(name)
    failure = None
    if request.method == "POST":
        uses = display.places_of_use(position, name) if "remove" in request.POST else ""
        failure = _edit(request, visit, lambda: _asked_of(request, name))
        if not failure:
            _confirm(request, present.label if present else "", uses)
            return redirect("fields", visit.campaign.pk)
    if failure and not (present and "label" in request.POST):
        return show_list(request, visit, failure)
    if not present:
        raise Http404
    return _form(request, visit, request.POST if failure else as_typed(present), failure, name)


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


def _edit(request: HttpRequest, visit: Visit, asked: Callable[[], Move]) -> Failure | None:
    revision = revision_seen(request)
    return failure_of(lambda: writes.edit(visit.campaign, revision, asked(), visit.name))


def _to_the_tab_of(campaign: Campaign, added: FieldDefinition) -> HttpResponse:
    view = "?view=campaign" if added.drawn_in == "campaign" else ""
    return redirect(campaign.get_absolute_url() + view)


def show_list(request: HttpRequest, visit: Visit, failure: Failure | None = None) -> HttpResponse:
    position = Position.load(visit.campaign)
    context = display.list_context(position)
    return campaign_page(request, visit, position, "fields/list.html", context, failure)


def _form(
    request: HttpRequest,
    visit: Visit,
    typed: Mapping[str, object],
    failure: Failure | None = None,
    name: str = "",
) -> HttpResponse:
    position = Position.load(visit.campaign)
    context = display.form_context(position, name) | {"typed": typed}
    return campaign_page(request, visit, position, "fields/form.html", context, failure)
