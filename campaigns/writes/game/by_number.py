"""What a group enters by a passage's number: their first scenario, another one, or a date."""

import json

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.catalogue import layouts
from campaigns.models import Campaign
from campaigns.saves import books
from campaigns.saves.position import Position
from campaigns.writes.game import book, game_files, journal, play
from scripts_engine import Answers, Move, Refused
from scripts_engine.book import NO_BOOK, ONCE, BookPassage, BookReader, BookSection, status_of
from scripts_engine.facts import ScenarioRecord


@transaction.atomic
def begin_at(
    owner: User, layout: layouts.Layout, language: str, answers: Answers, number: str, title: str
) -> Campaign:
    """Starts a campaign from a layout, with its first scenario in play.

    A gamebook's layout has sections and no scenarios. Its first section is made due instead.
    """
    first: BookPassage
    passages: dict[str, list[BookPassage]]
    if layout.sections and not layout.scenarios:
        first = BookSection(number=number, title=title)
        passages = {"sections": [first]}
        move = Move("apply", {ONCE: [json.dumps([{"read": number}])]})
    else:
        given = layout.book.scenario(number)
        first = given.model_copy(update={"title": title or given.title, "unlocked": True})
        passages = {"scenarios": [first, *(one for one in layout.scenarios if one is not given)]}
        move = Move("play", {"scenario": [number]})
    campaign = game_files.begin_with(owner, layout.model_copy(update=passages), language, answers)
    return play.make_move(campaign, campaign.revision, move, owner.get_username()).campaign


def make_ready(campaign: Campaign, revision: int, number: str, title: str, author: str) -> None:
    """Unlocks a scenario and gives it a title, if it lacks either. Refuses one that is not open."""
    with journal.locked(campaign, revision, allow_newer_marks=True) as campaign:
        position = Position.load_locked(campaign)
        if ScenarioRecord.of(position.scene.scope, number).state == "locked":
            unlock = Move("unlock", {"scenario": [number]})
            position = play.make_move(campaign, campaign.revision, unlock, author)
        excerpt = books.with_lines(position.campaign, [("scenario", number)])
        _check_open(BookReader(position.scene.scope, excerpt), number)
        if title and not excerpt.scenario(number).title:
            book.save_titles(campaign, "scenario", {number: title}, author)


def _check_open(reader: BookReader, number: str) -> None:
    status = status_of(reader, ScenarioRecord.of(reader.scope, number))
    needs = reader.book.scenario(number).needs
    problems = {
        "waiting": _("You cannot play **%(scenario)s** yet, because %(reason)s."),
        "closed": _("The story has closed **%(scenario)s**. The GM can unlock it in the Book."),
        "done": _("You have finished **%(scenario)s**. The GM can unlock it again in the Book."),
    }
    if status in problems:
        reason = needs.because(reader) if needs else ""
        parts = {"scenario": reader.name("scenario", number), "reason": reason}
        raise Refused(problems[status] % parts, "scenario")


def add_date(
    campaign: Campaign,
    revision: int,
    section: str,
    counter: str,
    amount: int,
    author: str,
    *,
    is_from_now: bool,
) -> None:
    """Makes a section due once a counter has gone up by an amount, or else has reached it."""
    with journal.locked(campaign, revision, allow_newer_marks=True) as campaign:
        reader = BookReader(Position.load_locked(campaign).scene.scope, NO_BOOK)
        present = reader.number(counter)
        wait = amount if is_from_now else amount - present
        if wait < 0:
            problem = _("That date has passed, because **%(counter)s** is at %(number)s.")
            raise Refused(problem % {"counter": reader.label(counter), "number": present}, "amount")
        lines = json.dumps([{"read": section, "in": wait, "of": counter}])
        play.make_move(campaign, campaign.revision, Move("apply", {ONCE: [lines]}), author)
