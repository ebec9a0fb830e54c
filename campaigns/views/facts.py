"""A fact's own history, and correcting it by hand."""

from itertools import groupby

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import forms, limits, play
from campaigns.access import Visit, campaign_view
from campaigns.display import table
from campaigns.display.reasons import fact_words
from campaigns.models import Role
from campaigns.saves import Position
from campaigns.views.pages import Failure, attempt, campaign_page, revision_seen
from scripts_engine import by_hand
from scripts_engine.state import Key
from scripts_engine.upgrades import current_key

HISTORY = 100


@campaign_view(get=Role.GM)
def facts(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    scope = position.scene.scope
    keys = [key for key in map(Key.parse, by_hand.correctable(scope)) if key.family != "cancelled"]
    groups = [
        (
            family,
            [
                (str(k), by_hand.title(scope, k), fact_words(scope, k, scope.fact(str(k))))
                for k in some
            ],
        )
        for family, some in groupby(keys, lambda key: key.family)
    ]
    return campaign_page(request, visit, position, "campaign/facts.html", {"groups": groups})


@campaign_view(get=Role.VIEWER, post=Role.GM)
def fact(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    campaign, parsed, failure = visit.campaign, Key.parse(key), None
    is_sticker = parsed.family in ("sticker", "cancelled")
    keys = (
        [str(parsed._replace(family=f)) for f in ("sticker", "cancelled")] if is_sticker else [key]
    )
    if request.method == "POST":
        failure = attempt(lambda: _correct(request, visit, keys))
        if not isinstance(failure, Failure):
            return redirect(campaign)
        campaign.refresh_from_db()
    position = Position.load(campaign)
    scope = position.scene.scope
    if key not in by_hand.correctable(scope):
        raise Http404
    questions = [by_hand.question(scope, each) for each in keys]
    context = {
        "name": by_hand.title(scope, parsed),
        "now": fact_words(scope, Key.parse(keys[0]), scope.fact(keys[0])),
        "history": _history(position, keys),
        "questions": table.answered(questions, forms.answers_in(request.POST))
        if failure
        else questions,
    }
    return campaign_page(request, visit, position, "campaign/fact.html", context, failure)


def _correct(request: HttpRequest, visit: Visit, keys: list[str]) -> Position:
    reason = forms.line(request.POST.get("reason", ""), "A reason", limits.REASON, required=True)
    answers = {key: request.POST.getlist(key) for key in keys}
    return play.correct(visit.campaign, revision_seen(request), answers, reason, visit.name)


def _history(position: Position, keys: list[str]) -> list[dict[str, object]]:
    scope = position.scene.scope
    stored = [
        key for key in position.save.stored if current_key(position.pack, key) in keys
    ] or keys
    entries = position.campaign.line.filter(changes__has_any_keys=stored).reverse()[:HISTORY]
    return [
        {
            "entry": entry,
            "source": entry.changes[key]["source"],
            "words": fact_words(
                scope, Key.parse(current_key(position.pack, key)), entry.changes[key]["after"]
            ),
        }
        for entry in entries
        for key in sorted(stored, reverse=True)
        if key in entry.changes
    ]
