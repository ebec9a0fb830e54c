"""Editing a passage, or the lines for after every scenario. Both show what has not been read."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.display.builder.lists import condition_view, line_list
from campaigns.forms.builder.draft import Draft, finished, id_of, line_from
from campaigns.models import Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.builder import passages
from campaigns.views.builder.played_before import moves_made, offer_repairs, played_differently
from campaigns.views.builder.workbench import Workbench, unavailable
from campaigns.views.pages import Failure, attempt
from campaigns.writes.game import book
from scripts_engine import tidy
from scripts_engine.book import PASSAGES
from scripts_engine.facts import PassageKind


@campaign_view(get=Role.GM, post=Role.GM)
def edit_passage(request: HttpRequest, visit: Visit) -> HttpResponse:
    position, number = Position.load(visit.campaign), tidy(request.GET.get("number", ""))
    if why := passages.why_no_passage(position, number):
        return unavailable(request, visit, position, why)
    kind: PassageKind = "section" if request.GET.get("kind") == "section" else "scenario"
    bench = Workbench(request, visit, position, "edit", (kind, number))
    draft = bench.draft
    way_back = reverse("book-passage", args=[visit.campaign.pk], query=request.GET)
    passages.choose_the_only_outcome(bench)

    def save() -> HttpResponse:
        passage = book.validated(PASSAGES[kind], finished(draft.entered))
        book.save_passage(
            visit.campaign, passage, seen=bench.book_seen, author=visit.name, is_gm=True
        )
        return offer_repairs(bench, played_differently(bench, finished(draft.entered)), way_back)

    def remove() -> HttpResponse:
        book.remove_passage(visit.campaign, kind, number, seen=bench.book_seen)
        bench.discard()
        return redirect("book", visit.campaign.pk)

    if request.method != "POST":
        return _show_passage(bench, kind, way_back)
    _take_typing(draft, request.POST)
    result = attempt(remove) if request.POST.get("do") == "forget" else bench.answer(save)
    return _show_passage(bench, kind, way_back, result) if isinstance(result, Failure) else result


def _show_passage(
    bench: Workbench, kind: PassageKind, way_back: str, failure: Failure | None = None
) -> HttpResponse:
    draft = bench.draft
    condition = "needs" if kind == "scenario" else "due"
    context = passages.passage_context(bench) | {
        "way_back": way_back,
        "condition": condition_view(bench.reader, condition, draft.entered.get(condition)),
        "start": line_list(bench.reader, "start", draft.entered.get("start", [])),
    }
    if draft.outcome is not None:
        needs = draft.outcome.get("needs")
        context["answer_needs"] = condition_view(
            bench.reader, f"{draft.outcome_place}.needs", needs
        )
    return bench.page("builder/passage.html", context, failure, is_played=False)


@campaign_view(get=Role.GM, post=Role.GM)
def edit_after_scenario(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    if why := passages.why_no_book(position):
        return unavailable(request, visit, position, why)
    bench = Workbench(request, visit, position, "after-scenario")
    way_back = reverse("book", args=[visit.campaign.pk])

    def save() -> HttpResponse:
        lines = [*map(line_from, finished(bench.draft.entered).get("after_scenario", []))]
        book.save_after_scenario(
            visit.campaign, lines, seen=bench.book_seen, author=visit.name, is_gm=True
        )
        return offer_repairs(
            bench, list(moves_made(bench, "finish")) if bench.draft.is_changed else [], way_back
        )

    failure = None
    if request.method == "POST":
        if not isinstance(result := bench.answer(save), Failure):
            return result
        failure = result
    lines = line_list(bench.reader, "after_scenario", bench.draft.entered.get("after_scenario", []))
    context = {"lines": lines, "way_back": way_back}
    return bench.page("builder/after-scenario.html", context, failure, is_played=False)


def _take_typing(draft: Draft, typed: QueryDict) -> None:
    """Keeps what the page's own boxes hold, whichever button was tapped."""
    if "chosen" not in typed:
        return
    draft.outcome_id = typed.get("chosen", "")
    draft.entered |= {
        key: tidy(typed.get(key, "")) for key in ("title", "question") if key in typed
    }
    draft.entered["note"] = "\n".join(map(tidy, typed.get("note", "").splitlines())).strip()
    if (outcome := draft.outcome) is not None:
        outcome |= {key: key in typed for key in ("stays_open", "skips_after")}
        label = tidy(typed.get("label", ""))
        if label and label != outcome.get("label"):
            outcome |= {"id": id_of(outcome), "label": label}
