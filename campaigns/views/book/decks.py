"""A deck's own page, on which its cards are drawn, put back, removed and shuffled in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.display.book.decks import DeckView, all_decks, last_draw
from campaigns.forms.book_forms import read_cards
from campaigns.models import Role
from campaigns.views.access import Visit, campaign_view
from campaigns.views.book.contents import position_with_a_book
from campaigns.views.pages import Failure, attempt, campaign_page, revision_seen
from campaigns.writes.game import decks as writes
from campaigns.writes.game import marks
from scripts_engine import Move


@campaign_view(get=Role.VIEWER, post=Role.PLAYER)
def deck(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Shows a deck, or changes it. A deck that has been removed leads back to the game."""
    position, failure = position_with_a_book(visit), None
    decks = [each for each in all_decks(position) if each.id == request.GET.get("deck")]
    if not decks:
        return redirect(visit.campaign)
    if request.method == "POST":
        result = attempt(lambda: _change(request, visit, decks[0]))
        if not isinstance(result, Failure):
            return redirect(result)
        failure = result
    context = {
        "deck": decks[0],
        "drawn": last_draw(position, decks) if "different" in request.GET else None,
        "is_entering": "enter" in request.GET,
        "may_change": visit.may_play and not position.scene.stop.ending,
        "typed": request.POST.get("add", ""),
    }
    return campaign_page(request, visit, position, "book/deck.html", context, failure)


def _change(request: HttpRequest, visit: Visit, shown: DeckView) -> str:
    """Returns the address to go on to."""
    campaign, revision, sent = visit.campaign, revision_seen(request), request.POST
    if "instead" in sent:
        writes.change_last_draw(campaign, revision, shown.id, sent["instead"], visit.name)
        return campaign.get_absolute_url()
    if "add" in sent:
        writes.shuffle_in(campaign, revision, shown.id, read_cards(sent["add"]), visit.name)
    else:
        answers = {name: sent.getlist(name) for name in ("cards", "pile", "shuffle")}
        marks.mark(campaign, revision, Move(f"list._{shown.id}", answers), visit.name)
    messages.success(request, _("“%(deck)s” was updated.") % {"deck": shown.label})
    return shown.url
