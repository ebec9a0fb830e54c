"""What the views of a campaign share: their context, and how a change is answered."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from django.contrib import messages
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_vary_headers
from django.utils.http import content_disposition_header
from django.utils.translation import gettext, gettext_noop

from campaigns.catalogue import library
from campaigns.display import unheard
from campaigns.forms import answers_in
from campaigns.forms.text import RevisionForm
from campaigns.models import Campaign
from campaigns.saves.position import Position
from campaigns.views.access import Visit
from campaigns.views.errors import is_disk_full
from campaigns.views.tap_protocol import is_swap, tap_id
from campaigns.writes.game.journal import Stale, locked
from scripts_engine import Move, PackError, Refused

logger = logging.getLogger(__name__)

T = TypeVar("T")

STALE = gettext_noop(
    "The campaign had moved on since this page was shown. Here is where it stands."
)
DISK_FULL = gettext_noop("The server's disk is full. Once some space is freed there, try again.")
# The addresses that most of a campaign's pages link or post to.
LINKED = ("table", "move", "mark", "todo", "undo", "redo", "facts", "history", "search", "pack-up")


@dataclass(frozen=True)
class Failure:
    """Why nothing was saved."""

    message: str
    status: int = 422
    field: str = ""
    faults: tuple[str, ...] = ()  # all of a pack's, of which the message gives the first
    is_stale: bool = False  # the page was out of date, and nothing more is known


def attempt(change: Callable[[], T], stale: str = STALE) -> T | Failure:
    """Makes a change, and returns its result or a `Failure`."""
    try:
        return change()
    except Stale as error:
        return Failure(str(error) or gettext(stale), 409, is_stale=not str(error))
    except Refused as refusal:
        return Failure(str(refusal), field=refusal.field)
    except PackError as error:
        faults = tuple(library.worded_faults(error))
        message = gettext("This game's pack has a fault. %(fault)s") % {"fault": faults[0]}
        return Failure(message, faults=faults)
    except DatabaseError as error:
        logger.exception("A change could not be stored")
        if is_disk_full(error):
            return Failure(gettext(DISK_FULL), 503)
        return Failure(gettext("The database could not store it. Try again."), 503)


def failure_of(change: Callable[[], object]) -> Failure | None:
    """Makes a change whose result is not needed, and returns why it failed, if it did."""
    result = attempt(change)
    return result if isinstance(result, Failure) else None


def once(request: HttpRequest, campaign: Campaign, change: Callable[[], T]) -> Callable[[], T]:
    """Wraps a short change, so that it counts once however often the outbox sends it."""

    def change_once() -> T:
        with locked(campaign, tap=tap_id(request)):
            return change()

    return change_once


def revision_seen(request: HttpRequest) -> int:
    return RevisionForm(request.POST).seen()


def move_in(request: HttpRequest) -> Move:
    return Move(request.POST.get("move", ""), answers_in(request.POST))


def page(
    request: HttpRequest,
    template: str,
    context: Mapping[str, object],
    failure: Failure | None = None,
) -> HttpResponse:
    """Renders the whole page, or for a script the part of it that is swapped in."""
    frame = "fragment.html" if is_swap(request) else "document.html"
    status = failure.status if failure else 200
    response = render(
        request, template, {**context, "frame": frame, "failure": failure}, status=status
    )
    patch_vary_headers(response, ["HX-Request"])
    return response


def back_to_the_passage(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Redirects to the table, from a page that would show what an unread passage does."""
    messages.info(request, gettext("Read this passage first. That page shows what follows it."))
    return redirect(campaign)


def attachment(name: str, content: bytes, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": str(content_disposition_header(True, name))}
    return HttpResponse(content, content_type, headers=headers)


def campaign_page(
    request: HttpRequest,
    visit: Visit,
    position: Position,
    template: str,
    context: Mapping[str, object],
    failure: Failure | None = None,
) -> HttpResponse:
    shared = {
        "visit": visit,
        "campaign": position.campaign,
        "urls": _addresses(position.campaign.pk),
        "game": position.game,
        "about": position.pack.about,
        # A passage that waits to be read may have led to another part.
        "part": None if unheard.is_waiting(position) else position.scene.part,
    }
    return page(request, template, {**shared, **context}, failure)


def _addresses(campaign_id: int) -> dict[str, str]:
    """Returns the URLs in `LINKED`, by name."""
    return {name.replace("-", "_"): reverse(name, args=[campaign_id]) for name in LINKED}
