"""Starting a campaign, at its beginning or from paper."""

from collections import defaultdict
from functools import wraps
from typing import Any

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns import languages
from campaigns.catalogue import games, library
from campaigns.catalogue.library import Game
from campaigns.forms import answered, answers_in, pairs
from campaigns.forms.answers import LANGUAGE
from campaigns.forms.text import NewCampaignForm
from campaigns.models import Campaign
from campaigns.views.access import View, gm_view
from campaigns.views.pages import Failure, attempt, page
from campaigns.views.shelf.first_run import first_run
from campaigns.writes.game import play
from scripts_engine import Key, PackError
from scripts_engine.expressions import Scope
from scripts_engine.pack import Pack
from scripts_engine.play import set_up
from scripts_engine.saves import carried, fact_question
from scripts_engine.scene import questions, rulings


def game_view(view: View) -> View:
    """Gives a view the GM, and the game that its address names with that game's pack.

    They are in the language that its form has chosen, or else in the device's if the game has that.
    """

    @wraps(view)
    @gm_view
    def found(request: HttpRequest, gm: User, pack: str, **parts: Any) -> HttpResponse:
        if not (game := games.find(gm.pk, pack)):
            raise Http404
        chosen = (request.POST or request.GET).get(LANGUAGE, "").strip().lower()
        game = game.in_language(chosen or languages.active())
        try:
            if game.pack:
                return view(request, gm, game, game.pack, **parts)
            faults = game.faults
        except PackError as error:  # some faults show only once the questions are worked out
            faults = library.worded_faults(error)
        return render(request, "faulty-pack.html", {"faults": faults}, status=422)

    return found


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def new(request: HttpRequest, gm: User, game: Game, pack: Pack) -> HttpResponse:
    if game.is_homemade:
        return first_run(request, gm, game)
    result = attempt(lambda: _begin(request, gm, game)) if request.method == "POST" else None
    if isinstance(result, Campaign):
        return redirect(result)
    context = {"game": game, "about": pack.about}
    return page(request, "new.html", context | _setup_form(pack, request.POST, result), result)


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def from_paper(
    request: HttpRequest, gm: User, game: Game, pack: Pack, start_point: str
) -> HttpResponse:
    """Continues a campaign that was started on paper, in two forms.

    The set-up comes first, by GET, because the seats decide which facts there are to ask for.
    """
    if start_point not in pack.entries:
        raise Http404
    data = request.POST or request.GET
    context = {"game": game, "about": pack.about, "start_point": pack.entries[start_point]}
    seated = attempt(lambda: _seated(pack, data)) if "title" in data else None
    if not isinstance(seated, Scope):
        return page(request, "new.html", context | _setup_form(pack, data, seated), seated)
    result = None
    if request.method == "POST":
        result = attempt(lambda: _begin(request, gm, game, start_point))
    if isinstance(result, Campaign):
        return redirect(result)
    form = _paper_form(seated, start_point, data, result)
    return page(request, "from-paper.html", context | form, result)


def _begin(request: HttpRequest, gm: User, game: Game, start_point: str = "") -> Campaign:
    return play.begin(gm, game, _title(request.POST), answers_in(request.POST), start_point)


def _title(data: QueryDict) -> str:
    title: str = NewCampaignForm(data).accepted()["title"]
    return title


def _seated(pack: Pack, data: QueryDict) -> Scope:
    _title(data)  # refused now, since the second form has no box to mend it in
    return set_up(pack, play.set_up_answers(answers_in(data)))


def _setup_form(pack: Pack, data: QueryDict, failure: Failure | None) -> dict[str, object]:
    scope = Scope(pack, {})
    asked = questions(pack.setup.args, scope)
    return {
        "title": data.get("title", ""),
        "questions": answered(asked, answers_in(data)) if failure else asked,
        "rulings": rulings(scope),
    }


def _paper_form(
    scope: Scope, start_point: str, data: QueryDict, failure: Failure | None
) -> dict[str, object]:
    asked = [fact_question(scope, key) for key in carried(scope, start_point)]
    if failure:
        asked = answered(asked, answers_in(data))
    families = defaultdict(list)
    for question in asked:
        families[Key.parse(question.name).family].append(question)
    return {
        "title": data["title"],
        "setup": pairs(play.set_up_answers(answers_in(data))),
        "asked": families,
    }
