"""Rewinding and repairing. Each shows what will change before anything is stored."""

from contextlib import suppress
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.display import branches, table_changes
from campaigns.display.book.repair_offers import book_offers
from campaigns.forms import answered, answers_in, pairs, retyped
from campaigns.forms.text import PreviewSeenForm
from campaigns.models import Entry, Role
from campaigns.saves import routes, summaries
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import Failure, attempt, campaign_page, move_in, revision_seen
from campaigns.views.playing.screen import show as show_table
from campaigns.writes.game import journal, play, repairs
from scripts_engine import SEATS, Move, differences, stored_text, stored_texts
from scripts_engine.arguments import Question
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
def undo_repair(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign = visit.campaign
    failure = None
    if request.method == "POST":
        result = attempt(lambda: repairs.undo_repair(campaign, revision_seen(request), visit.name))
        if not isinstance(result, Failure):
            return redirect(campaign)
        failure = result
    if last := campaign.last_repair():
        return _preview_trip(request, visit, last.head, {"repair": last}, failure)
    if failure:
        return show_table(request, visit, Position.load(campaign), failure)
    return redirect("history", campaign.pk)


def _preview_trip(
    request: HttpRequest, visit: Visit, number: int, why: dict[str, object], failure: Failure | None
) -> HttpResponse:
    now, route = routes.from_the_present(visit.campaign, number)
    then = now.at(route.follow(now.save)).scene
    context = why | {
        "back": route.back[:LISTED_MOVES],
        "forward": route.forward[:LISTED_MOVES],
        "route": route,
        "then": then,
        "tasks": table_changes.tasks(then.scope, differences(now.state, then.state)),
        "changed": table_changes.beside_the_tasks(now.scene.scope, then.scope),
    }
    if "repair" in why:
        context["played_since"] = repairs.played_since(route)
    else:
        context["ends_list"] = routes.left_to_enter(now.campaign, route) != now.campaign.to_enter
    return campaign_page(request, visit, now, "campaign/rewind.html", context, failure)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def drop_last_move(request: HttpRequest, visit: Visit) -> HttpResponse:
    """GET shows which marks would go with the last move, and POST takes that move back."""
    campaign = visit.campaign
    failure = None
    if request.method == "POST":
        revision, shown = revision_seen(request), PreviewSeenForm(request.POST).last_entry()
        result = attempt(lambda: repairs.drop_last_move(campaign, revision, shown, visit.name))
        if not isinstance(result, Failure):
            return redirect(campaign)
        failure = result
    plan = attempt(lambda: repairs.plan_last_move_drop(campaign, visit.name))
    if isinstance(plan, Failure):
        if not failure:
            return redirect(campaign)
        return show_table(request, visit, Position.load(campaign), failure)
    context = _effects(plan) | {"entry": plan.old[0], "kept": len(plan.new)}
    return campaign_page(request, visit, plan.now, "campaign/drop-last-move.html", context, failure)


@campaign_view(get=Role.GM, post=Role.GM)
def repair(request: HttpRequest, visit: Visit, number: str, how: repairs.How) -> HttpResponse:
    """GET asks for the move, or previews the one in its query. POST with `?accept` stores it.

    The form's POST only leads to the preview, so that Back never has a form to send again.
    """
    campaign = visit.campaign
    entry = get_object_or_404(campaign.entries, number=number)
    if not repairs.applies(how, entry):
        raise Http404
    if request.method == "POST":
        return _submit(request, visit, entry, how)
    if not entry.live:
        return redirect("entry", campaign.pk, entry.number)
    if how != "drop" and "move" not in request.GET:
        return _ask(request, visit, entry, how)
    move = Move(request.GET.get("move", ""), answers_in(request.GET))
    plan = attempt(lambda: repairs.plan(campaign, entry, how, move, visit.name))
    if isinstance(plan, Failure):
        return _ask(request, visit, entry, how, plan, move)
    return _preview(request, visit, entry, how, plan)


def _submit(request: HttpRequest, visit: Visit, entry: Entry, how: repairs.How) -> HttpResponse:
    campaign, move = visit.campaign, move_in(request)
    if entry.live and "accept" not in request.GET:
        return redirect(f"{request.path}?{urlencode([('move', move.name), *pairs(move.answers)])}")
    revision = revision_seen(request)
    result = attempt(lambda: repairs.accept(campaign, revision, entry, how, move, visit.name))
    if isinstance(result, Failure):
        return _ask(request, visit, entry, how, result, move)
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
    """Asks what really happened. A replacement starts from the answers of the old move."""
    position = Position.load(visit.campaign)
    typed = refused
    if not refused and how in ("replace", "setup"):
        typed = repairs.as_move(position.pack, entry)
    context: dict[str, object] = {"entry": entry, "how": how, "refused": typed}
    if typed and how == "setup":
        asked = _set_up_questions(position)
        context |= {"questions": answered(asked, typed.answers), "has_names": _has_names(asked)}
    elif how != "drop":
        with suppress(journal.Stale):  # an entry that has been set aside has nothing to ask
            position, before, _ = repairs.look_back(visit.campaign, entry)
            context |= {"then": before.scene, "offers": _offers(before, typed)}
            if how == "replace":
                context["mark"] = _number_marked(position, entry, refused)
    return campaign_page(request, visit, position, "campaign/repair.html", context, failure)


def _set_up_questions(position: Position) -> list[Question]:
    return questions(position.pack.setup.args, Scope(position.pack, {}))


def _has_names(asked: list[Question]) -> bool:
    return any(question.kind == "names" for question in asked)


def _offers(then: Position, typed: Move | None) -> list[Offer]:
    scene, offers = then.scene, book_offers(then, typed)
    for declared in scene.moves.values():
        offers += forms(declared, scene.scope)
    return [retyped(offer, typed) for offer in offers]


def _number_marked(position: Position, entry: Entry, refused: Move | None) -> dict[str, str] | None:
    """Returns the fields of a form for another number, if the entry set or changed a counter."""
    mark = repairs.as_move(position.pack, entry)
    if entry.kind != Entry.Kind.MARK or mark.answers.keys() not in ({"by"}, {"to"}):
        return None
    change = entry.changes.get(entry.move)
    if not change or type(change["after"]) is not int:
        return None
    [name] = mark.answers
    answers = refused.answers if refused and refused.name == mark.name else mark.answers
    return {"key": mark.name, "name": name, "number": "".join(answers.get(name, []))}


def _preview(
    request: HttpRequest, visit: Visit, entry: Entry, how: repairs.How, plan: repairs.Plan
) -> HttpResponse:
    old = branches.passages_read(plan.old)
    new = branches.passages_read(plan.new)
    put_in = None if how == "drop" else plan.new[0]
    context = _effects(plan) | {
        "entry": entry,
        "how": how,
        "plan": plan,
        "answers": pairs(plan.move.answers),
        "put_in": put_in,
        "replayed": len(plan.new) - 1 if put_in else len(plan.new),
        "no_longer_read": list(old - new),
        "now_read": list(new - old),
        "to_enter": plan.to_enter,
        "respelled": _respelled(plan) if how == "setup" else {},
    }
    return campaign_page(request, visit, plan.now, "campaign/repair-preview.html", context)


def _effects(plan: repairs.Plan) -> dict[str, object]:
    now, then = plan.now.scene, plan.position.scene
    return {
        "then": then,
        "tasks": table_changes.tasks(
            then.scope, differences(now.state, then.state), known=now.scope
        ),
        "changed": table_changes.beside_the_tasks(now.scope, then.scope),
        "lost": summaries.of_entries(plan.passed_over),
    }


def _respelled(plan: repairs.Plan) -> dict[str, str]:
    """Returns each seat, with its name, that a new set-up swaps for one with another typed name."""
    if not _has_names(_set_up_questions(plan.now)):
        return {}
    before, after = _seats_set_up(plan.old[0]), _seats_set_up(plan.new[0])
    if set(after) <= set(before):
        return {}
    gone = [seat for seat in before if seat not in after]
    return {seat: stored_text(plan.now.state.get(f"name.{seat}")) or seat for seat in gone}


def _seats_set_up(entry: Entry) -> list[str]:
    return stored_texts(entry.changes[SEATS]["after"]) if SEATS in entry.changes else []
