"""Pages that look across the whole Book: its map, where a thing is used, and its gaps."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from campaigns.display.book import gaps, uses
from campaigns.display.book.map import book_map
from campaigns.models import Role
from campaigns.views.access import Visit, campaign_view
from campaigns.views.book.contents import position_with_a_book, shows_unread
from campaigns.views.pages import campaign_page
from scripts_engine import tidy
from scripts_engine.arguments import MAX_LINE
from scripts_engine.book import PASSAGES, Mention


@campaign_view(get=Role.VIEWER)
def connections(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = position_with_a_book(visit)
    return campaign_page(request, visit, position, "book/map.html", {"chains": book_map(position)})


@campaign_view(get=Role.VIEWER)
def where_used(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Shows where the book uses something.

    With nothing named, it lists the fields. What has not been reached leads to that list.
    """
    position, with_unread = position_with_a_book(visit), shows_unread(request, visit)
    fields = list(uses.fields_by_id(position).items())
    context: dict[str, object] = {"with_unread": with_unread, "fields": fields}
    if wanted := _mention_in(request.GET):
        context["uses"] = uses.uses(position, wanted, with_unread=with_unread)
        if not context["uses"]:
            return redirect("book-uses", visit.campaign.pk)
    return campaign_page(request, visit, position, "book/uses.html", context)


def _mention_in(query: QueryDict) -> Mention | None:
    typed = {name: tidy(query.get(name, "")[:MAX_LINE]) for name in ("field", "item", *PASSAGES)}
    if typed["field"]:
        return Mention("field", typed["field"], typed["item"])
    kinds = (model.kind for model in PASSAGES.values())
    return next((Mention(kind, typed[kind]) for kind in kinds if typed[kind]), None)


@campaign_view(get=Role.GM)
def book_gaps(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = position_with_a_book(visit)
    return campaign_page(request, visit, position, "book/gaps.html", {"gaps": gaps.gaps(position)})
