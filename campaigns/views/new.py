"""Starting a campaign, at its beginning or from paper."""

from typing import Any

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaigns import forms, library, limits, play
from campaigns.access import gm_view
from campaigns.display.table import answered
from campaigns.models import Campaign
from campaigns.views.pages import Failure, attempt, page
from scripts_engine import Pack, by_hand
from scripts_engine.briefing import rulings
from scripts_engine.moves import set_up
from scripts_engine.offers import questions
from scripts_engine.scope import Scope
from scripts_engine.state import Key


def playable(game_id: str) -> tuple[library.Game, Pack]:
    game = library.find(game_id)
    if not (game and game.pack):
        raise Http404
    return game, game.pack


@require_http_methods(["GET", "HEAD", "POST"])
@gm_view
def new(request: HttpRequest, gm: User, pack: str) -> HttpResponse:
    game, rules = playable(pack)
    result = attempt(lambda: _begin(request, gm, game)) if request.method == "POST" else None
    if isinstance(result, Campaign):
        return redirect(result)
    return _setup_page(request, game, rules, request.POST, {}, result)


@require_http_methods(["GET", "HEAD", "POST"])
@gm_view
def from_paper(request: HttpRequest, gm: User, pack: str, way_in: Any) -> HttpResponse:
    """The set-up comes first, by GET, because the seats decide which facts there are to ask for."""
    game, rules = playable(pack)
    if way_in not in rules.entries:
        raise Http404
    data, context = request.POST or request.GET, {"way": rules.entries[way_in]}
    if "title" not in data:
        return _setup_page(request, game, rules, data, context)
    answers = forms.answers_in(data)
    setup = {name: typed for name, typed in answers.items() if "." not in name}
    if isinstance(scope := attempt(lambda: set_up(rules, setup)), Failure):
        return _setup_page(request, game, rules, data, context, scope)
    result = (
        attempt(lambda: _begin(request, gm, game, way_in)) if request.method == "POST" else None
    )
    if isinstance(result, Campaign):
        return redirect(result)
    asked = [by_hand.question(scope, key) for key in by_hand.carried(scope, way_in)]
    families: dict[str, list[Any]] = {}
    for question in answered(asked, answers) if result else asked:
        families.setdefault(Key.parse(question.name).family, []).append(question)
    context |= {
        "game": game,
        "about": rules.about,
        "title": data["title"],
        "setup": forms.pairs(setup),
        "asked": families,
    }
    return page(request, "from-paper.html", context, result)


def _begin(request: HttpRequest, gm: User, game: library.Game, way_in: str = "") -> Campaign:
    title = forms.line(request.POST.get("title", ""), "A title", limits.TITLE)
    return play.begin(gm, game, title, forms.answers_in(request.POST), way_in)


def _setup_page(
    request: HttpRequest,
    game: library.Game,
    pack: Pack,
    data: QueryDict,
    context: dict[str, Any],
    failure: Failure | None = None,
) -> HttpResponse:
    scope = Scope(pack, {})
    asked = questions(pack.setup.args, scope)
    context |= {
        "game": game,
        "about": pack.about,
        "title": data.get("title", ""),
        "questions": answered(asked, forms.answers_in(data)) if failure else asked,
        "rulings": rulings(scope),
    }
    return page(request, "new.html", context, failure)
