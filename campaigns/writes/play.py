"""Every change to a game. Each is one transaction, and raises `Refused` or `Stale` unchanged."""

from random import SystemRandom
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from campaigns import library, limits
from campaigns.models import Campaign, Entry
from campaigns.position import Position, Save, Unplayable
from campaigns.writes import journal
from scripts_engine import Answers, Move, Outcome, Refused, differences
from scripts_engine.arguments import tidy_answers
from scripts_engine.expressions import Scope, plain
from scripts_engine.pack import Pack
from scripts_engine.play import roll_dice, start, step
from scripts_engine.saves import correct_facts, enter

DICE = SystemRandom()


def opening(pack: Pack, answers: Answers, way_in: str = "") -> Outcome:
    """A game's first outcome. With one of the pack's entries, answers with a dot are facts."""
    if not way_in:
        return start(pack, answers)
    facts = {name: typed for name, typed in answers.items() if "." in name}
    setup = {name: typed for name, typed in answers.items() if name not in facts}
    return enter(pack, way_in, setup, facts)


def begin(
    owner: User, game: library.Game, title: str, answers: Answers, way_in: str = ""
) -> Campaign:
    assert game.pack
    outcome = opening(game.pack, answers, way_in)
    title = title or plain(game.pack.setup.title(Scope(game.pack, outcome.state)))
    fields = {"kind": Entry.Kind.SETUP, "move": way_in, "answers": tidy_answers(answers)}
    return create_campaign(owner, game.id, title or game.pack.about.title, outcome, **fields)


@transaction.atomic
def create_campaign(
    owner: User, pack_id: str, title: str, outcome: Outcome, **fields: Any
) -> Campaign:
    """A new campaign, with this outcome as the root of its journal."""
    campaign = Campaign.objects.create(owner=owner, pack=pack_id, title=title[: limits.TITLE])
    journal.append(Position(campaign, Save()), outcome, author=owner.get_username(), **fields)
    return campaign


def make_move(campaign: Campaign, revision: int, move: Move, author: str) -> Position:
    with journal.locked(campaign, revision) as campaign:
        position = Position.load(campaign)
        move = roll_dice(position.pack, position.state, move, DICE)
        outcome = step(position.pack, position.state, move)
        fields = {"kind": Entry.Kind.MOVE, "move": move.name, "answers": move.answers}
        return journal.append(position, outcome, author=author, **fields)


def correct(
    campaign: Campaign, revision: int, facts: Answers, reason: str, author: str
) -> Position:
    with journal.locked(campaign, revision) as campaign:
        position = Position.load(campaign)
        outcome = correct_facts(position.pack, position.state, facts)
        answers: Answers = {**{key: [] for key in facts}, **tidy_answers(facts)}
        fields = {"kind": Entry.Kind.CORRECTION, "answers": answers, "reason": reason}
        return journal.append(position, outcome, author=author, **fields)


def undo(campaign: Campaign, revision: int, author: str) -> Position:
    with journal.locked(campaign, revision) as campaign:
        head = campaign.entries.get(number=campaign.head)
        if head.parent is None:
            raise Refused("There is nothing to undo: this is where the campaign starts.")
        campaign.redo.append(campaign.head)
        return go_to(campaign, head.parent, author, f"Undone: {head.told}")


def redo(campaign: Campaign, revision: int, author: str) -> Position:
    with journal.locked(campaign, revision) as campaign:
        if not campaign.redo:
            raise Refused("There is nothing to redo.")
        return go_to(campaign, campaign.redo.pop(), author, "Redone")


def rewind(campaign: Campaign, revision: int, number: int, author: str) -> Position:
    """Goes to any entry, on this line or on one that was set aside. Redo takes it back."""
    with journal.locked(campaign, revision) as campaign:
        if number == campaign.head:
            raise Refused("The campaign is at that point already.")
        if not campaign.line.filter(number=number).exists():
            campaign.to_enter = []  # they belong to the line that is being left
        campaign.redo.append(campaign.head)
        return go_to(campaign, number, author, "Rewound to this point")


def go_to(campaign: Campaign, number: int, author: str, told: str) -> Position:
    """Moves the head, and keeps what that changed for the table page. The caller holds the lock."""
    position = Position.load(campaign)
    route = journal.route_to(campaign, number)
    changes = _net_changes(position, Position(campaign, route.follow(position.save)))
    campaign.last_travel = {"told": told, "author": author, "changes": changes}
    return journal.travel(position, route)


def _net_changes(now: Position, then: Position) -> dict[str, Any]:
    try:
        net = differences(now.state, then.state)
    except Unplayable:
        return {}  # Undo has to work even while the pack does not.
    return {key: {"before": change.before, "after": change.after} for key, change in net.items()}
