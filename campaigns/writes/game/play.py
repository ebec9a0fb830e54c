"""Changes to a game. Each is one transaction, or raises `Refused` or `Stale` having made none."""

from dataclasses import replace
from functools import partial
from random import SystemRandom
from typing import Unpack

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaigns import limits
from campaigns.catalogue import library
from campaigns.models import Campaign, Entry, new_uid
from campaigns.saves import books, routes
from campaigns.saves.position import Position, Save
from campaigns.stored import WayBack
from campaigns.writes import quota
from campaigns.writes.game import book, book_moves, journal, titles, travel, wording
from campaigns.writes.game.entries import Action, action_of
from scripts_engine import Answers, Change, Move, Outcome, Refused, State
from scripts_engine.arguments import tidy_answers
from scripts_engine.pack import Pack
from scripts_engine.play import is_book_move, roll_dice, start, step
from scripts_engine.saves import correct_facts, enter

DICE = SystemRandom()
MAX_REDO_STEPS = 10_000


def first_outcome(pack: Pack, answers: Answers, start_point: str = "") -> Outcome:
    """Returns the set-up's outcome. From a start point, an answer with a dotted name is a fact."""
    if not start_point:
        return wording.in_language(pack.language, partial(start, pack, answers))
    facts = {name: typed for name, typed in answers.items() if "." in name}
    entering = partial(enter, pack, start_point, set_up_answers(answers), facts)
    return wording.in_language(pack.language, entering)


def with_facts(outcome: Outcome, facts: State) -> Outcome:
    """Returns a game's first outcome with these facts too, as a game file gives them."""
    changes = {key: Change(None, value) for key, value in facts.items()}
    return replace(outcome, state={**outcome.state, **facts}, changes=outcome.changes | changes)


def set_up_answers(answers: Answers) -> Answers:
    """Returns the answers to the set-up's questions, without those for facts."""
    return {name: typed for name, typed in answers.items() if "." not in name}


def begin(
    owner: User, game: library.Game, title: str, answers: Answers, start_point: str = ""
) -> Campaign:
    """Starts a campaign, in the language that the game is given in."""
    assert game.pack
    outcome = first_outcome(game.pack, answers, start_point)
    title = title or titles.generated(game.pack, outcome.state)
    action = Action(
        uid=new_uid(), kind=Entry.Kind.SETUP, move=start_point, answers=tidy_answers(answers)
    )
    return create_campaign(owner, game.id, title, outcome, language=game.pack.language, **action)


@transaction.atomic
def create_campaign(
    owner: User,
    pack_id: str,
    title: str,
    outcome: Outcome,
    *,
    language: str,
    **action: Unpack[Action],
) -> Campaign:
    """Creates a campaign, with this outcome as the root of its journal."""
    campaign = Campaign(owner=owner, pack=pack_id, language=language, title=title[: limits.TITLE])
    quota.store_new(campaign)
    action["author"] = owner.get_username()
    journal.append(Position(campaign, Save()), outcome, **action)
    return campaign


def make_move(
    campaign: Campaign, revision: int, move: Move, author: str, tap: str = ""
) -> Position:
    """Makes a move in one transaction, and returns the new position."""
    with journal.locked(campaign, revision, tap=tap, allow_newer_marks=True) as campaign:
        position = Position.load_locked(campaign)
        if not is_book_move(position.pack, move.name):
            return append_move(position, move, author)
        move = book_moves.as_previewed(position, revision, move, author)
        after = append_move(position, move, author)
        book.add_those_reached(after)
        return after


def append_move(position: Position, move: Move, author: str) -> Position:
    """Plays a move and stores its entry. The caller holds the lock."""
    move, outcome = work_out(position, replace(move, id=new_uid()))
    return journal.append(position, outcome, **action_of(move, Entry.Kind.MOVE, author))


def work_out(position: Position, move: Move) -> tuple[Move, Outcome]:
    """Returns a move with its dice rolled, and its outcome. It stores nothing."""
    excerpt = books.for_move(position, move)
    move = roll_dice(position.pack, position.state, move, DICE, excerpt)
    playing = partial(step, position.pack, position.state, move, excerpt)
    return move, wording.in_language(position.campaign.language, playing)


def correct(
    campaign: Campaign, revision: int, facts: Answers, reason: str, author: str
) -> Position:
    """Sets facts to the values that the GM typed, and stores that as a correction."""
    with journal.locked(campaign, revision, allow_newer_marks=True) as campaign:
        position = Position.load_locked(campaign)
        correcting = partial(correct_facts, position.pack, position.state, facts)
        outcome = wording.in_language(campaign.language, correcting)
        answers: Answers = {**{key: [] for key in facts}, **tidy_answers(facts)}
        return journal.append(
            position,
            outcome,
            uid=new_uid(),
            kind=Entry.Kind.CORRECTION,
            author=author,
            answers=answers,
            reason=reason,
        )


def undo(campaign: Campaign, revision: int, author: str, tap: str = "") -> Position:
    now = travel.setting_out(campaign, revision)
    head = campaign.entries.filter(number=now.campaign.head)
    parent, summary = head.values_list("parent", "summary").get()
    if parent is None:
        raise Refused(_("There is nothing to undo: this is where the campaign starts."))
    trip = travel.plan(now, parent)
    with journal.locked(campaign, revision, tap=tap) as campaign:
        _leave(campaign, {"head": campaign.head})
        return travel.make(campaign, trip, author, gettext_noop("Undone: %(step)s"), step=summary)


def redo(campaign: Campaign, revision: int, author: str, tap: str = "") -> Position:
    now = travel.setting_out(campaign, revision)
    if not now.campaign.redo:
        raise Refused(_("There is nothing to redo."))
    trip = travel.plan(now, now.campaign.redo[-1]["head"])
    with journal.locked(campaign, revision, tap=tap) as campaign:
        way_back = campaign.redo.pop()
        campaign.to_enter = way_back.get("to_enter", campaign.to_enter)
        return travel.make(campaign, trip, author, gettext_noop("Redone"))


def rewind(campaign: Campaign, revision: int, number: int, author: str) -> Position:
    """Goes to any entry, on this branch or on one that was set aside. Redo takes it back."""
    now = travel.setting_out(campaign, revision)
    if number == now.campaign.head:
        raise Refused(_("The campaign is at that point already."))
    trip = travel.plan(now, number)
    with journal.locked(campaign, revision) as campaign:
        way_back: WayBack = {"head": campaign.head}
        to_enter = routes.left_to_enter(campaign, trip.route)
        if to_enter != campaign.to_enter:
            way_back["to_enter"] = campaign.to_enter
            campaign.to_enter = to_enter
        _leave(campaign, way_back)
        return travel.make(campaign, trip, author, gettext_noop("Rewound to this point"))


def _leave(campaign: Campaign, way_back: WayBack) -> None:
    """Notes where Redo is to lead back to."""
    campaign.redo = [*campaign.redo, way_back][-MAX_REDO_STEPS:]
