"""Rewinding and repairing. Each shows what will change before anything is stored."""

from collections import Counter
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns import journal, play, repairs
from campaigns.access import Visit, campaign_view
from campaigns.display import slip, table
from campaigns.forms import answers_in, pairs
from campaigns.models import Entry, Role
from campaigns.saves import Position
from campaigns.views.pages import STALE, Failure, attempt, campaign_page, revision_seen
from scripts_engine import Move
from scripts_engine.offers import forms, questions
from scripts_engine.scope import Scope
from scripts_engine.state import differences

LISTED_MOVES = 30


@campaign_view(get=Role.GM, post=Role.GM)
def rewind(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    campaign, failure = visit.campaign, None
    get_object_or_404(campaign.entries, number=number)
    if request.method == "POST":
        failure = attempt(lambda: play.rewind(campaign, revision_seen(request), number, visit.name))
        if not isinstance(failure, Failure):
            return redirect(campaign)
        campaign.refresh_from_db()
    position = Position.load(campaign)
    route = journal.route_to(campaign, campaign.entries.get(number=number))
    then = Position(campaign, route.follow(position.save))
    context = _difference(position, then) | {
        "entry": route.target,
        "back": route.back[:LISTED_MOVES],
        "forward": route.forward[:LISTED_MOVES],
        "route": route,
        "then": then.scene,
    }
    return campaign_page(request, visit, position, "campaign/rewind.html", context, failure)


@campaign_view(get=Role.GM, post=Role.GM)
def repair(request: HttpRequest, visit: Visit, number: str, how: repairs.How) -> HttpResponse:
    """GET asks for the move, POST shows what follows from it, and POST with `?accept` stores it."""
    campaign, entry = visit.campaign, get_object_or_404(visit.campaign.entries, number=number)
    if not entry.live and request.method != "POST":
        return redirect("entry", campaign.pk, entry.number)
    if not repairs.applies(how, entry):
        raise Http404
    if request.method != "POST" and how != "drop":
        return _ask(request, visit, entry, how)
    move, revision = (
        Move(request.POST.get("move", ""), answers_in(request.POST)),
        revision_seen(request),
    )
    if request.method == "POST" and "accept" in request.GET:
        result = attempt(lambda: repairs.accept(campaign, revision, entry, how, move, visit.name))
    elif entry.live:
        result = attempt(lambda: repairs.plan(campaign, entry, how, move, visit.name))
    else:
        result = Failure(STALE, 409)
    if isinstance(result, Position):
        return redirect(campaign)
    if isinstance(result, Failure):
        campaign.refresh_from_db()
        return _ask(request, visit, entry, how, result, move)
    return _preview(request, visit, entry, how, result)


@campaign_view(post=Role.PLAYER)
def entered(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Puts away the list of moves that a repair left to enter again."""
    journal.announce(visit.campaign, to_enter=[])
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
        context["questions"] = table.answered(asked, refused.answers if refused else entry.answers)
    elif how != "drop" and entry.live:
        then = repairs.before(visit.campaign, entry)[0].scene
        offers = (offer for rule in then.rules.values() for offer in forms(rule, then.scope))
        context |= {"then": then, "offers": [table.retyped(offer, refused) for offer in offers]}
    return campaign_page(request, visit, position, "campaign/repair.html", context, failure)


def _preview(
    request: HttpRequest, visit: Visit, entry: Entry, how: repairs.How, plan: repairs.Plan
) -> HttpResponse:
    position = Position.load(visit.campaign)
    old, new = _passages(plan.old), _passages(plan.new)
    context = _difference(position, plan.position) | {
        "entry": entry,
        "how": how,
        "plan": plan,
        "answers": pairs(plan.move.answers),
        "put_in": plan.new[0] if how != "drop" else None,
        "replayed": len(plan.new) - (how != "drop"),
        "no_longer_read": list(old - new),
        "now_read": list(new - old),
        "then": plan.position.scene,
    }
    return campaign_page(request, visit, position, "campaign/repair-preview.html", context)


def _passages(entries: list[Entry]) -> Counter[str]:
    """By their numbers only: the group has not read the new ones yet."""
    return Counter(r["label"] for entry in entries for r in entry.readings if r["passage"])


def _difference(now: Position, then: Position) -> dict[str, Any]:
    changes, known = differences(now.state, then.state), now.scene.scope
    return {
        "tasks": slip.tasks(then.scene.scope, changes, known),
        "changed": slip.comparisons(known, changes),
    }
