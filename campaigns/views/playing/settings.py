"""Settings: what this device has chosen, and whether the group hides unread passages."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from campaigns import device
from campaigns.display import unheard
from campaigns.languages import LANGUAGES
from campaigns.models import Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view, member_view
from campaigns.views.pages import Failure, attempt, campaign_page, page
from campaigns.views.playing import screen
from campaigns.writes.evening import aloud
from scripts_engine import Refused
from scripts_engine.expressions import plain

SEAT = "seat"


class SettingQuestion(NamedTuple):
    text: str
    choices: list[tuple[str, str]]  # each value, and its label
    chosen: str
    hint: str = ""


@require_http_methods(["GET", "HEAD", "POST"])
@member_view
def device_settings(request: HttpRequest) -> HttpResponse:
    """Shows or changes this device's settings, outside any campaign."""
    questions, failure = _device_questions(request), None
    if request.method == "POST":
        result = attempt(lambda: device.choose(request, *_choice_in(request, questions)))
        if not isinstance(result, Failure):
            return redirect("device-settings")
        failure = result
    return page(request, "settings.html", {"questions": questions}, failure)


@campaign_view(get=Role.VIEWER, post=Role.VIEWER)
def settings(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method != "POST":
        return _show(request, visit)
    questions = _questions(request, Position.load(visit.campaign))
    choice = attempt(lambda: _choice_in(request, questions))
    if isinstance(choice, Failure):
        return _show(request, visit, choice)
    name, value = choice
    if name == SEAT:
        screen.remember_seat(request, visit.campaign, value)
    else:
        device.choose(request, name, value)
    return redirect("settings", visit.campaign.pk)


@campaign_view(post=Role.PLAYER)
def reading_aloud(request: HttpRequest, visit: Visit) -> HttpResponse:
    on = request.POST.get("on") == "yes"
    if failure := attempt(lambda: aloud.switch(visit.campaign, on=on)):
        return _show(request, visit, failure)
    return redirect("settings", visit.campaign.pk)


def _show(request: HttpRequest, visit: Visit, failure: Failure | None = None) -> HttpResponse:
    position = Position.load(visit.campaign)
    context = {
        "questions": _questions(request, position),
        "has_passages": bool(position.pack.passages or position.campaign.book_revision),
    }
    return campaign_page(request, visit, position, "campaign/settings.html", context, failure)


def _choice_in(request: HttpRequest, questions: dict[str, SettingQuestion]) -> tuple[str, str]:
    """Returns the setting and the value that were sent, or raises `Refused`."""
    name, value = request.POST.get("setting", ""), request.POST.get("value", "")
    if name not in questions or value not in dict(questions[name].choices):
        raise Refused(gettext("That choice is no longer offered. Choose again."))
    return name, value


def _device_questions(request: HttpRequest) -> dict[str, SettingQuestion]:
    chosen = device.chosen(request)
    questions = {}
    for name, setting in device.SETTINGS.items():
        choices = [(value, _label(name, value, label)) for value, label in setting.choices.items()]
        questions[name] = SettingQuestion(gettext(setting.question), choices, chosen[name])
    return questions


def _questions(request: HttpRequest, position: Position) -> dict[str, SettingQuestion]:
    questions = _device_questions(request)
    seats = _seats(position)
    if len(seats) > 1:
        mine = screen.seat_of(request, position.campaign)
        questions[SEAT] = SettingQuestion(
            gettext("Which character are you?"),
            [*seats.items(), ("", gettext("Nobody"))],
            mine if mine in seats else "",
            gettext("Your character’s card comes first."),
        )
    return questions


def _label(setting: str, value: str, label: str) -> str:
    """Returns a choice's label. A language keeps its own name, so that its speakers find it."""
    return label if setting == device.LANGUAGE and value in LANGUAGES else gettext(label)


def _seats(position: Position) -> dict[str, str]:
    """Returns each active seat's name. An unread passage may have added one, so it hides all."""
    if unheard.is_waiting(position):
        return {}
    active = [panel for panel in position.scene.seats if not panel.retired]
    return {panel.seat: plain(panel.name) for panel in active if panel.seat}
