"""Repairs the past: changes one entry, and plays the later ones again on a new branch."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from campaigns import journal, play
from campaigns.models import Campaign, Entry
from campaigns.saves import Position
from scripts_engine import Move, Outcome, Refused, by_hand, roll_dice, step
from scripts_engine.arguments import tidy_answers
from scripts_engine.state import AT, STOP, TO_ACT
from scripts_engine.upgrades import current_key, current_value

How = Literal["insert", "replace", "drop", "setup"]


@dataclass
class Plan:
    """A repair, worked out but not stored."""

    move: Move  # with its rolls, so that accepting gives what was shown
    position: Position  # where the new line ends
    parent: Entry | None  # the last entry that both lines share
    old: list[Entry]
    new: list[Entry]
    left: list[Entry]  # moves to enter again
    halt: str = ""  # why the first of them does not fit

    def add(self, outcome: Outcome, made_at: datetime, **fields: Any) -> None:
        campaign, save = self.position.campaign, self.position.save
        number = campaign.entry_count + len(self.new) + 1
        fields |= {"campaign": campaign, "number": number, "made_at": made_at, "live": False}
        self.new.append(journal.draft(self.position.pack, save, self.tip, outcome, **fields))
        self.position = Position(campaign, save)

    @property
    def tip(self) -> Entry | None:
        return self.new[-1] if self.new else self.parent


def applies(how: How, entry: Entry) -> bool:
    return entry.kind == Entry.Kind.SETUP if how == "setup" else entry.parent is not None


def before(campaign: Campaign, entry: Entry) -> tuple[Position, list[Entry]]:
    """Where the game stood just before a live entry, and the line from that entry on."""
    position = Position.load(campaign)
    later = list(campaign.line.filter(number__gte=entry.number))
    for each in reversed(later):
        position.save.revert(each)
    return position, later


def plan(campaign: Campaign, entry: Entry, how: How, move: Move, author: str) -> Plan:
    position, old = before(campaign, entry)
    parent = campaign.entries.filter(number=entry.parent or 0).first()
    repair = Plan(move, position, parent, old, [], [])
    mine = {"author": author, "repaired": True}
    if how == "setup":
        carried = {key: typed for key, typed in entry.answers.items() if "." in key}
        answers = carried | tidy_answers(move.answers)
        outcome = play.opening(position.pack, answers, entry.move)
        repair.add(
            outcome, entry.made_at, kind=entry.kind, move=entry.move, answers=answers, **mine
        )
    elif how != "drop":
        repair.move = move = roll_dice(position.pack, position.state, move, play.DICE)
        outcome = step(position.pack, position.state, move)
        made_at = entry.made_at - journal.INSTANT if how == "insert" else entry.made_at
        repair.add(
            outcome, made_at, kind=Entry.Kind.MOVE, move=move.name, answers=move.answers, **mine
        )
    _replay(repair, old if how == "insert" else old[1:])
    return repair


def _replay(repair: Plan, entries: list[Entry]) -> None:
    for index, entry in enumerate(entries):
        try:
            outcome = _again(repair.position, entry)
        except Refused as refusal:
            repair.left, repair.halt = entries[index:], str(refusal)
            return
        kept = ("author", "kind", "move", "answers", "reason", "repaired")
        repair.add(outcome, entry.made_at, **{name: getattr(entry, name) for name in kept})


def _again(position: Position, entry: Entry) -> Outcome:
    pack, state = position.pack, position.state
    for key, made_at in ((STOP, entry.stop), (AT, entry.part)):
        if state[key] != current_value(pack, key, made_at):
            raise Refused("The game is now at another point.")
    if (state.get(TO_ACT) or "") != entry.seat:
        raise Refused("It is now another seat's turn to answer.")
    if entry.kind == Entry.Kind.CORRECTION:
        facts = {current_key(pack, key): typed for key, typed in entry.answers.items()}
        return by_hand.correct(pack, state, facts, even_if_same=True)
    return step(pack, state, Move(entry.move, entry.answers))


def accept(
    campaign: Campaign, revision: int, entry: Entry, how: How, move: Move, author: str
) -> Position:
    with journal.locked(campaign, revision) as campaign:
        if not campaign.line.filter(pk=entry.pk).exists():
            raise journal.Stale
        repair = plan(campaign, entry, how, move, author)
        assert repair.tip
        Entry.objects.bulk_create(repair.new, batch_size=500)
        campaign.entry_count += len(repair.new)
        campaign.redo = [*campaign.redo, campaign.head]
        campaign.to_enter = [each.told for each in repair.left]
        return play.go_to(campaign, repair.tip.number, author, "The past was repaired")
