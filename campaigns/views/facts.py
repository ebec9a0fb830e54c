"""A fact's own history, and correcting it by hand."""

from collections import defaultdict
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.display import table
from campaigns.display.chart import chart
from campaigns.forms import answers_in
from campaigns.forms.text import CorrectionForm
from campaigns.models import Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import Failure, attempt, campaign_page, revision_seen
from campaigns.views.screen import show as show_table
from campaigns.writes import play
from scripts_engine import Key
from scripts_engine.expressions import Scope
from scripts_engine.facts import is_own
from scripts_engine.saves import correctable, current_key, fact_question, fact_title, fact_words

HISTORY = 100


@campaign_view(get=Role.GM)
def facts(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    scope = position.scene.scope
    groups = defaultdict(list)
    for key in correctable(scope):
        parsed = Key.parse(key)
        if parsed.family != "cancelled":
            words = fact_words(scope, parsed, scope.fact(key))
            groups[parsed.family].append((key, fact_title(scope, parsed), words))
    context = {"groups": groups.items()}
    return campaign_page(request, visit, position, "campaign/facts.html", context)


@campaign_view(get=Role.VIEWER, post=Role.GM)
def fact(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    keys, failure = _corrected_together(key), None
    if request.method == "POST":
        result = attempt(lambda: _correct(request, visit, keys))
        if not isinstance(result, Failure):
            return redirect(visit.campaign)
        failure = result
    position = Position.load(visit.campaign)
    scope = position.scene.scope
    can_be_corrected = key in correctable(scope)
    if failure and not can_be_corrected:
        return show_table(request, visit, position, failure)
    if not (can_be_corrected or _is_own_counter(scope, Key.parse(key))):
        raise Http404
    questions = [fact_question(scope, each) for each in keys if can_be_corrected]
    if failure:
        questions = table.answered(questions, answers_in(request.POST))
    history = _history(position, keys)
    first = Key.parse(keys[0])
    declared = scope.declaration(first)
    is_track = declared and first.family == "track"
    present = declared.value(scope, first) if declared and is_track else scope.fact(keys[0])
    context = {
        "name": fact_title(scope, Key.parse(key)),
        "now": fact_words(scope, first, present),
        "history": history,
        "chart": chart(_numbers(history)) if is_track else None,
        "questions": questions,
    }
    return campaign_page(request, visit, position, "campaign/fact.html", context, failure)


def _is_own_counter(scope: Scope, key: Key) -> bool:
    declared = scope.declaration(key)
    return bool(
        key.family == "track" and is_own(key.name) and declared and declared.live(scope, key)
    )


def _numbers(history: list[dict[str, Any]]) -> list[int]:
    """Oldest first, from where it stood before the first change that is shown."""
    changes = [each["change"] for each in reversed(history)]
    values = [change["before"] for change in changes[:1]] + [change["after"] for change in changes]
    return [value for value in values if isinstance(value, int)]


def _corrected_together(key: str) -> list[str]:
    """A sticker's active and cancelled copies share a page."""
    both = Key.parse(key).both_sides
    return both if key in both else [key]


def _correct(request: HttpRequest, visit: Visit, keys: list[str]) -> Position:
    reason = CorrectionForm(request.POST).accepted()["reason"]
    answers = {key: request.POST.getlist(key) for key in keys}
    return play.correct(visit.campaign, revision_seen(request), answers, reason, visit.name)


def _history(position: Position, keys: list[str]) -> list[dict[str, Any]]:
    scope = position.scene.scope
    # The journal may know the fact by an older name.
    todays_keys = {}
    for key in (*keys, *position.save.stored):
        today = current_key(scope.pack, key)
        if today in keys:
            todays_keys[key] = today
    entries = position.campaign.line.changing(*todays_keys)
    history: list[dict[str, Any]] = []
    for entry in entries.reverse()[:HISTORY]:
        for key, today in todays_keys.items():
            if change := entry.changes.get(key):
                words = fact_words(scope, Key.parse(today), change["after"])
                history.append({"entry": entry, "change": change, "words": words})
    return history
