"""A fact's own history, and correcting it by hand."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.display import facts as display
from campaigns.display import unheard
from campaigns.forms import answered, answers_in
from campaigns.forms.text import CorrectionForm
from campaigns.models import Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import attempt, back_to_the_passage, campaign_page, revision_seen
from campaigns.views.playing.screen import show as show_table
from campaigns.writes.game import play
from scripts_engine import Key
from scripts_engine.saves import correctable, fact_question


@campaign_view(get=Role.GM)
def facts(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    if unheard.is_waiting(position):
        return back_to_the_passage(request, visit.campaign)
    context = {"groups": display.by_family(position.scene.scope).items()}
    return campaign_page(request, visit, position, "campaign/facts.html", context)


@campaign_view(get=Role.VIEWER, post=Role.GM)
def fact(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    keys = display.keys_on_the_page(key)
    failure = None
    if request.method == "POST":
        failure = attempt(lambda: _correct(request, visit, keys))
        if not failure:
            return redirect(visit.campaign)
    position = Position.load(visit.campaign)
    if not failure and unheard.is_waiting(position):
        return back_to_the_passage(request, visit.campaign)
    scope = position.scene.scope
    if key in correctable(scope):
        questions = [fact_question(scope, each) for each in keys]
    elif failure:
        return show_table(request, visit, position, failure)
    elif display.is_own_counter(scope, Key.parse(key)):
        questions = []
    else:
        raise Http404
    if failure:
        questions = answered(questions, answers_in(request.POST))
    context = display.context(position, key) | {"questions": questions}
    return campaign_page(request, visit, position, "campaign/fact.html", context, failure)


def _correct(request: HttpRequest, visit: Visit, keys: list[str]) -> None:
    reason = CorrectionForm(request.POST).accepted()["reason"]
    answers = {key: request.POST.getlist(key) for key in keys}
    play.correct(visit.campaign, revision_seen(request), answers, reason, visit.name)
