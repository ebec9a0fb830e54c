"""The taps that are made on the table. Each counts once, or is answered with why it did not."""

from collections.abc import Callable
from dataclasses import replace
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django_htmx.http import reswap

from campaigns.catalogue import games
from campaigns.forms.taps import MarkForm, TapForm, TickForm, UndoForm
from campaigns.hosting.laptop import shown_name
from campaigns.models import Campaign, Role, Tap
from campaigns.saves.position import Position, Save
from campaigns.views import tap_protocol
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import STALE, Failure, attempt, move_in, revision_seen
from campaigns.views.playing import boards
from campaigns.views.playing.screen import show
from campaigns.views.tap_protocol import is_swap
from campaigns.writes.evening import todo
from campaigns.writes.game import marks, play
from campaigns.writes.game.boards import tap_board
from campaigns.writes.game.journal import Stale
from scripts_engine import Move, Refused
from scripts_engine.expressions import escape_bold
from scripts_engine.play import is_for_the_gm, takes_argument

Write = Callable[[str], Position]  # is given the tap's id

AFTER = "Loremark-After"  # the id of an earlier tap, whose result the page had not shown yet


@campaign_view(post=Role.PLAYER)
def move(request: HttpRequest, visit: Visit) -> HttpResponse:
    made = move_in(request)
    has_id = not ("tap" in made.answers and _has_its_own_tap(visit.campaign, made))
    if has_id:
        made = Move(made.name, {k: typed for k, typed in made.answers.items() if k != "tap"})
    make = tap_board if "board" in request.GET else play.make_move

    def change(tap: str) -> Position:
        if is_for_the_gm(made) and not visit.is_gm and Position(visit.campaign, Save()).pack.book:
            raise Refused(gettext("Only the GM can change a scenario’s status by hand."))
        return make(visit.campaign, _revision_known(request, visit.campaign), made, visit.name, tap)

    return _answer(request, visit, _once(request, visit, change, has_id=has_id), made)


def _has_its_own_tap(campaign: Campaign, made: Move) -> bool:
    """A pack's move may have an argument called `tap`, and then keeps it."""
    game = games.find(campaign.owner_id, campaign.pack)
    return bool(game and game.pack and takes_argument(game.pack, made.name, "tap"))


@campaign_view(post=Role.PLAYER)
def undo(request: HttpRequest, visit: Visit) -> HttpResponse:
    def change(tap: str) -> Position:
        revision = _revision_to_undo(request, visit.campaign)
        return play.undo(visit.campaign, revision, visit.name, tap)

    return _answer(request, visit, _once(request, visit, change))


def _revision_to_undo(request: HttpRequest, campaign: Campaign) -> int:
    """An Undo that names an entry, or the tap that it follows, takes back that entry or none."""
    if AFTER in request.headers:
        earlier = _earlier_tap(request, campaign)
        if not earlier:
            raise Stale(gettext("That tap had changed nothing, so there was nothing to undo."))
        head = earlier.head
    else:
        head = UndoForm(request.POST).accepted()["head"]
    if head is None:
        return revision_seen(request)
    if head != campaign.head:
        raise Stale(gettext("That was no longer the last thing done."))
    return campaign.revision


def _revision_known(request: HttpRequest, campaign: Campaign) -> int:
    """The revision that the page showed, or the one made by the tap that this one repeats."""
    earlier = _earlier_tap(request, campaign)
    return earlier.revision if earlier and earlier.revision else revision_seen(request)


def _earlier_tap(request: HttpRequest, campaign: Campaign) -> Tap | None:
    """The tap that this one follows, if it has counted and moved the head."""
    if not TapForm({"tap": request.headers.get(AFTER)}).accepted()["tap"]:
        return None
    return campaign.taps.filter(name=request.headers[AFTER], head__isnull=False).first()


@campaign_view(post=Role.PLAYER)
def redo(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _plain_tap(request, visit, play.redo)


@campaign_view(post=Role.PLAYER)
def tick(request: HttpRequest, visit: Visit) -> HttpResponse:
    if "all" in request.POST:
        return _plain_tap(request, visit, todo.all_done)

    def change(tap: str) -> Position:
        ticked = TickForm(request.POST).accepted()
        return todo.tick(visit.campaign, ticked["line"], done=ticked["done"] != "no", tap=tap)

    return _answer_briefly(request, visit, _once(request, visit, change))


@campaign_view(post=Role.PLAYER)
def mark(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = MarkForm(request.POST)

    def change(tap: str) -> Position:
        revision = revision_seen(request)
        return marks.mark(
            visit.campaign, revision, form.mark(), visit.name, seen=form.seen, tap=tap
        )

    return _answer_briefly(request, visit, _once(request, visit, change))


def _answer_briefly(request: HttpRequest, visit: Visit, result: Position | Failure) -> HttpResponse:
    """The page has shown the tap already, and fetches the rest once its taps are all in."""
    if isinstance(result, Failure) or not is_swap(request):
        return _answer(request, visit, result)
    return reswap(JsonResponse({"revision": result.campaign.revision}), "none")


def _plain_tap(
    request: HttpRequest, visit: Visit, write: Callable[[Campaign, int, str, str], Position]
) -> HttpResponse:
    def change(tap: str) -> Position:
        return write(visit.campaign, _revision_known(request, visit.campaign), visit.name, tap)

    return _answer(request, visit, _once(request, visit, change))


def _once(
    request: HttpRequest, visit: Visit, change: Write, *, has_id: bool = True
) -> Position | Failure:
    """A tap that is sent again changes nothing, and is answered as a success."""
    tap: str | Failure = tap_protocol.tap_id(request)
    if has_id and not tap:
        tap = attempt(lambda: TapForm(request.POST).accepted()["tap"])
    if isinstance(tap, Failure):
        return tap
    result = attempt(lambda: change(tap))
    if isinstance(result, Failure) and tap and visit.campaign.taps.filter(name=tap).exists():
        return Position.load(visit.campaign)
    return result


def _answer(
    request: HttpRequest, visit: Visit, result: Position | Failure, made: Move | None = None
) -> HttpResponse:
    """Answers with the page that the tap was made on: the table, or `?board=`."""
    if isinstance(result, Position):
        if not is_swap(request):
            return redirect(_way_back(request, visit.campaign, result))
        position, failure, refused = result, None, None
    else:
        position, failure, refused = Position.load(visit.campaign), result, made
        if failure.status == HTTPStatus.CONFLICT:
            refused = None
        if failure.is_stale:
            first = _who_was_first(position.campaign, revision_seen(request))
            failure = replace(failure, message=first)
    if "board" in request.GET and (board := boards.editable(position, request.GET["board"])):
        return boards.show(request, visit, position, board, failure, refused)
    return show(request, visit, position, failure, refused)


def _way_back(request: HttpRequest, campaign: Campaign, position: Position) -> str:
    table = campaign.get_absolute_url()
    if "board" in request.GET and (board := boards.editable(position, request.GET["board"])):
        return reverse("board", args=[campaign.pk, board.id])
    # A move's fields are all its answers, so its way back is in its address.
    back = request.GET.get("back") or ("move" not in request.POST and request.POST.get("back"))
    return back if back and back.startswith(table) and back.isprintable() else table


def _who_was_first(campaign: Campaign, revision: int) -> str:
    """Returns the sentence that names who changed the game after `revision`, and how."""
    for change in campaign.recent_moves:
        if change["revision"] > revision:
            message = gettext("The game had already moved on. **%(name)s** was first: %(move)s.")
            name = escape_bold(shown_name(change["author"]))
            return message % {"name": name, "move": change["told"]}
    if 0 <= revision < campaign.revision:
        head = campaign.entries.values("author", "summary").get(number=campaign.head)
        message = gettext("**%(name)s** has just changed a value: %(change)s.")
        name = escape_bold(shown_name(head["author"]))
        return message % {"name": name, "change": head["summary"]}
    return gettext(STALE)
