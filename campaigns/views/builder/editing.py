"""Editing a passage, or the lines for after every scenario. Both show what has not been read."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.display.builder.lists import condition_view, line_list
from campaigns.display.builder.passage import passage_context
from campaigns.display.builder.played_moves import moves_made, played_differently
from campaigns.forms.book_forms import passage_kind_in
from campaigns.forms.builder.draft import finished, line_from
from campaigns.forms.builder.typed_fields import keep_passage_fields
from campaigns.models import Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.builder.played_before import offer_repairs
from campaigns.views.builder.workbench import Workbench, unavailable, why_no_book, why_no_passage
from campaigns.views.pages import Failure, attempt
from campaigns.writes.game import book
from scripts_engine import tidy
from scripts_engine.book import PASSAGES
from scripts_engine.facts import RECORDS


@campaign_view(get=Role.GM, post=Role.GM)
def edit_passage(request: HttpRequest, visit: Visit) -> HttpResponse:
    position, number = Position.load(visit.campaign), tidy(request.GET.get("number", ""))
    if why := why_no_passage(position, number):
        return unavailable(request, visit, position, why)
    kind = passage_kind_in(request.GET)
    bench = Workbench(request, visit, position, "edit", (kind, number))
    draft = bench.draft
    way_back = reverse("book-passage", args=[visit.campaign.pk], query=request.GET)

    def save() -> HttpResponse:
        entered = finished(draft.entered)
        passage = book.validated(PASSAGES[kind], entered)
        book.save_passage(
            visit.campaign, passage, seen=bench.book_seen, author=visit.name, is_gm=True
        )
        played = played_differently(visit.campaign, kind, number, bench.stored, entered)
        return offer_repairs(visit.campaign, played, way_back)

    def remove() -> HttpResponse:
        book.remove_passage(visit.campaign, kind, number, seen=bench.book_seen)
        bench.discard()
        return redirect("book", visit.campaign.pk)

    if request.method != "POST":
        had = RECORDS[kind].of(position.scene.scope, number).outcomes
        if had and not draft.outcome_id:  # it spoils nothing, and is the likeliest to be mended
            draft.outcome_id = had[-1]
        return _show_passage(bench, way_back)
    keep_passage_fields(draft, request.POST)
    result = attempt(remove) if request.POST.get("do") == "forget" else bench.answer(save)
    return _show_passage(bench, way_back, result) if isinstance(result, Failure) else result


def _show_passage(bench: Workbench, way_back: str, failure: Failure | None = None) -> HttpResponse:
    assert bench.address
    draft, (kind, number) = bench.draft, bench.address
    condition = "needs" if kind == "scenario" else "due"
    context = passage_context(draft, bench.reader, kind, number) | {
        "way_back": way_back,
        "condition": condition_view(bench.reader, condition, draft.entered.get(condition)),
        "start": line_list(bench.reader, "start", draft.entered.get("start", [])),
    }
    if draft.outcome is not None:
        place, needs = f"{draft.outcome_place}.needs", draft.outcome.get("needs")
        context["answer_needs"] = condition_view(bench.reader, place, needs)
    return bench.page("builder/passage.html", context, failure, is_played=False)


@campaign_view(get=Role.GM, post=Role.GM)
def edit_after_scenario(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    if why := why_no_book(position):
        return unavailable(request, visit, position, why)
    bench = Workbench(request, visit, position, "after-scenario")
    way_back = reverse("book", args=[visit.campaign.pk])

    def save() -> HttpResponse:
        entered = finished(bench.draft.entered)
        lines = [line_from(line) for line in entered.get("after_scenario", [])]
        book.save_after_scenario(
            visit.campaign, lines, seen=bench.book_seen, author=visit.name, is_gm=True
        )
        played = list(moves_made(visit.campaign, "finish")) if bench.draft.is_changed else []
        return offer_repairs(visit.campaign, played, way_back)

    failure = None
    if request.method == "POST":
        if not isinstance(result := bench.answer(save), Failure):
            return result
        failure = result
    lines = line_list(bench.reader, "after_scenario", bench.draft.entered.get("after_scenario", []))
    context = {"lines": lines, "way_back": way_back}
    return bench.page("builder/after-scenario.html", context, failure, is_played=False)
