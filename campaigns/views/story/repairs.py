"""Rewinding and repairing. Each shows what will change before anything is stored."""

from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.display import lines, slip
from campaigns.display.retyping import answered, retyped
from campaigns.forms import pairs
from campaigns.models import Entry, Role
from campaigns.saves import routes
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import Failure, attempt, campaign_page, move_in, revision_seen
from campaigns.views.playing.screen import show as show_table
from campaigns.writes import journal, play, repairs
from scripts_engine import Move, differences
from scripts_engine.expressions import Scope
from scripts_engine.scene import Offer, forms, questions

LISTED_MOVES = 30


@campaign_view(get=Role.GM, post=Role.GM)
def rewind(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    campaign = visit.campaign
    entry = get_object_or_404(campaign.entries, number=number)
    failure = None
    if request.method == "POST":
        result = attempt(lambda: play.rewind(campaign, revision_seen(request), number, visit.name))
        if not isinstance(result, Failure):
            return redirect(campaign)
        failure = result
    return _preview_trip(request, visit, number, {"entry": entry}, failure)


@campaign_view(get=Role.GM, post=Role.GM)
def take_back(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign = visit.campaign
    failure = None
    if request.method == "POST":
        result = attempt(lambda: repairs.take_back(campaign, revision_seen(request), visit.name))
        if not isinstance(result, Failure):
            return redirect(campaign)
        failure = result
    if last := campaign.last_repair():
        return _preview_trip(request, visit, last.head, {"repair": last}, failure)
    if failure:
        return show_table(request, visit, Position.load(campaign), failure)
    return redirect("chronicle", campaign.pk)


def _preview_trip(
    request: HttpRequest, visit: Visit, number: int, why: dict[str, Any], failure: Failure | None
) -> HttpResponse:
    now, route = routes.from_the_present(visit.campaign, number)
    then = now.at(route.follow(now.save)).scene
    context = why | {
        "back": route.back[:LISTED_MOVES],
        "forward": route.forward[:LISTED_MOVES],
        "route": route,
        "then": then,
        "tasks": slip.tasks(then.scope, differences(now.state, then.state)),
        "changed": slip.beside_the_tasks(now.scene.scope, then.scope),
    }
    return campaign_page(request, visit, now, "campaign/rewind.html", context, failure)


@campaign_view(get=Role.GM, post=Role.GM)
def repair(request: HttpRequest, visit: Visit, number: str, how: repairs.How) -> HttpResponse:
    """GET asks for the move, POST shows what follows from it, and POST with `?accept` stores it."""
    campaign = visit.campaign
    entry = get_object_or_404(campaign.entries, number=number)
    if not repairs.applies(how, entry):
        raise Http404
    if request.method != "POST" and not entry.live:
        return redirect("entry", campaign.pk, entry.number)
    if request.method != "POST" and how != "drop":
        return _ask(request, visit, entry, how)
    move = move_in(request)
    revision = revision_seen(request)
    result: Position | repairs.Plan | Failure
    if request.method == "POST" and "accept" in request.GET:
        result = attempt(lambda: repairs.accept(campaign, revision, entry, how, move, visit.name))
    else:
        result = attempt(lambda: repairs.plan(campaign, entry, how, move, visit.name))
    if isinstance(result, Failure):
        return _ask(request, visit, entry, how, result, move)
    if isinstance(result, repairs.Plan):
        return _preview(request, visit, entry, how, result)
    return redirect(campaign)


@campaign_view(post=Role.PLAYER)
def entered(request: HttpRequest, visit: Visit) -> HttpResponse:
    repairs.put_list_away(visit.campaign)
    return redirect(visit.campaign)


def _ask(
    request: HttpRequest,
    visit: Visit,
    entry: Entry,
    how: repairs.How,
    failure: Failure | None = None,
    refused: Move | None = None,
) -> HttpResponse:
    position = Position.load(visit.campaign)
    context: dict[str, Any] = {"entry": entry, "how": how, "refused": refused}
    if how == "setup":
        asked = questions(position.pack.setup.args, Scope(position.pack, {}))
        context["questions"] = answered(asked, refused.answers if refused else entry.answers)
    elif how != "drop":
        with suppress(journal.Stale):  # an entry that has been set aside has nothing to ask
            position, before, _ = repairs.look_back(visit.campaign, entry)
            then = before.scene
            offers: list[Offer] = []
            for declared in then.moves.values():
                offers += forms(declared, then.scope)
            context |= {"then": then, "offers": [retyped(each, refused) for each in offers]}
    return campaign_page(request, visit, position, "campaign/repair.html", context, failure)


def _preview(
    request: HttpRequest, visit: Visit, entry: Entry, how: repairs.How, plan: repairs.Plan
) -> HttpResponse:
    now = plan.now.scene
    then = plan.position.scene
    old = lines.passages_read(plan.old)
    new = lines.passages_read(plan.new)
    put_in = None if how == "drop" else plan.new[0]
    context = {
        "entry": entry,
        "how": how,
        "plan": plan,
        "answers": pairs(plan.move.answers),
        "put_in": put_in,
        "replayed": len(plan.new) - 1 if put_in else len(plan.new),
        "no_longer_read": list(old - new),
        "now_read": list(new - old),
        "then": then,
        "tasks": slip.tasks(then.scope, differences(now.state, then.state), known=now.scope),
        "changed": slip.beside_the_tasks(now.scope, then.scope),
    }
    return campaign_page(request, visit, plan.now, "campaign/repair-preview.html", context)
