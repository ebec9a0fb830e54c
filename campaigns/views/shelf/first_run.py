"""Starting a game of one's own: its fields, its characters and its first scenario, on one page."""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.catalogue import layouts, starters
from campaigns.catalogue.library import Game
from campaigns.forms.book_forms import FirstRunForm
from campaigns.models import Campaign
from campaigns.views.pages import attempt, page
from campaigns.writes.game import by_number, game_files
from scripts_engine import Refused

SUGGESTED = {"starter": "adventuring-party", "scenario": "1"}


def first_run(request: HttpRequest, gm: User, game: Game) -> HttpResponse:
    assert game.pack
    language = game.pack.language
    result = attempt(lambda: _begin(request, gm, language)) if request.method == "POST" else None
    if isinstance(result, Campaign):
        return redirect(result)
    context = {
        "game": game,
        "about": game.pack.about,
        "starters": starters.in_language(language),
        "typed": request.POST if result else SUGGESTED,
    }
    return page(request, "book/first-run.html", context, result)


def _begin(request: HttpRequest, gm: User, language: str) -> Campaign:
    form = FirstRunForm(request.POST)
    given = form.accepted()
    starter = starters.in_language(language).get(given["starter"])
    if given["starter"] and not starter:
        raise Refused(_("Choose one of the kinds of game on this page."), "starter")
    layout = (starter or layouts.blank()).model_copy(update={"title": given["title"]})
    answers = {"characters": form.characters()}
    if not given["scenario"]:
        return game_files.begin_with(gm, layout, language, answers)
    return by_number.begin_at(
        gm, layout, language, answers, given["scenario"], given["scenario_title"]
    )
