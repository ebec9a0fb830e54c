"""The Book's list and its passages, and the GM's ways to fill it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.display.book import pages
from campaigns.forms.book_forms import WordsForm, passage_kind_in, read_titles
from campaigns.models import Role
from campaigns.saves import books
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import attempt, campaign_page, failure_of
from campaigns.writes.game import book as writes
from scripts_engine import tidy
from scripts_engine.arguments import MAX_LINE
from scripts_engine.facts import PassageKind


def position_with_a_book(visit: Visit) -> Position:
    """Returns the campaign's position, or raises `Http404` if its game has no own book."""
    position = Position.load(visit.campaign)
    if not position.pack.book:
        raise Http404
    return position


@campaign_view(get=Role.VIEWER)
def book(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = position_with_a_book(visit)
    kind, with_unread = passage_kind_in(request.GET), shows_unread(request, visit)
    wanted = tidy(request.GET.get("q", "")[:MAX_LINE])
    page = request.GET.get("page", "")
    context = pages.contents(position, kind, wanted, page, with_unread=with_unread)
    context |= {"kind": kind, "wanted": wanted, "with_unread": with_unread}
    return campaign_page(request, visit, position, "book/contents.html", context)


@campaign_view(get=Role.VIEWER)
def passage(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Shows one passage of the book.

    One that has not been reached, or that Undo has taken away, leads back to the list.
    """
    position = position_with_a_book(visit)
    kind, with_unread = passage_kind_in(request.GET), shows_unread(request, visit)
    number = tidy(request.GET.get("number", "")[:MAX_LINE])
    context = pages.one_passage(position, kind, number, with_unread=with_unread)
    if not context:
        return redirect("book", visit.campaign.pk)
    context["with_unread"] = with_unread
    return campaign_page(request, visit, position, "book/passage.html", context)


@campaign_view(get=Role.GM, post=Role.GM)
def titles(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = position_with_a_book(visit)
    kind = passage_kind_in(request.POST or request.GET)
    result = attempt(lambda: _add_titles(request, visit, kind)) if request.POST else None
    if isinstance(result, int):
        added = ngettext(
            "%(count)s row was saved. The Book shows it once you reach it.",
            "%(count)s rows were saved. The Book shows each once you reach it.",
            result,
        )
        messages.success(request, added % {"count": result})
        return redirect(reverse("book", args=[visit.campaign.pk], query={"kind": kind}))
    context = {"kind": kind, "pasted": request.POST.get("rows", "")}
    return campaign_page(request, visit, position, "book/titles.html", context, result)


def _add_titles(request: HttpRequest, visit: Visit, kind: PassageKind) -> int:
    present = books.with_lines(visit.campaign)
    words = [_("Scenario"), _("Section"), present.scenario_word, present.section_word]
    pasted = read_titles(request.POST.get("rows", ""), words)
    writes.save_titles(visit.campaign, kind, pasted, visit.name)
    return len(pasted)


@campaign_view(get=Role.GM, post=Role.GM)
def words(request: HttpRequest, visit: Visit) -> HttpResponse:
    position, failure = position_with_a_book(visit), None
    if request.method == "POST":
        form = WordsForm(request.POST)
        failure = failure_of(lambda: writes.save_words(visit.campaign, **form.accepted()))
        if not failure:
            messages.success(request, _("Your game’s words were saved."))
            return redirect("book", visit.campaign.pk)
    context = {"typed": request.POST if failure else books.with_lines(visit.campaign)}
    return campaign_page(request, visit, position, "book/words.html", context, failure)


def shows_unread(request: HttpRequest, visit: Visit) -> bool:
    return visit.is_gm and request.GET.get("unread") == "yes"
