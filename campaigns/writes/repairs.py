"""Repairs the past: changes one entry, and plays the later ones again on a new branch."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from campaigns.models import Campaign, Entry
from campaigns.position import Position
from campaigns.writes import journal, play
from scripts_engine import AT, STOP, TO_ACT, Answers, Move, Outcome, Refused
from scripts_engine.arguments import tidy_answers
from scripts_engine.pack import Pack
from scripts_engine.play import roll_dice, set_up, step
from scripts_engine.saves import carried, correct_facts, current_key, current_name, current_value

How = Literal["insert", "replace", "drop", "setup"]
REPLAYED = ("author", "kind", "move", "answers", "reason", "repaired")


@dataclass
class Plan:
    """A repair, worked out but not stored."""

    move: Move  # with its rolls, so that accepting gives what was shown
    now: Position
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


def look_back(campaign: Campaign, entry: Entry) -> tuple[Position, Position, list[Entry]]:
    """Where the game stands, where it stood just before an entry, and the line between."""
    with journal.locked(campaign):  # so that the facts and the line agree
        now = Position.load(campaign)
        later = list(campaign.line.filter(number__gte=entry.number))
    if entry not in later[:1]:
        raise journal.Stale
    save = journal.Route(entry.number, later[::-1], []).follow(now.save)
    return now, Position(campaign, save), later


def plan(campaign: Campaign, entry: Entry, how: How, move: Move, author: str) -> Plan:
    now, then, old = look_back(campaign, entry)
    parent = campaign.entries.filter(number=entry.parent or 0).first()
    repair, pack = Plan(move, now, then, parent, old, [], []), now.pack
    fields = {"author": author, "repaired": True}
    if how == "setup":
        answers = _with_carried(pack, entry, tidy_answers(move.answers))
        outcome = play.opening(pack, answers, entry.move)
        repair.add(
            outcome, entry.made_at, kind=entry.kind, move=entry.move, answers=answers, **fields
        )
    elif how != "drop":
        repair.move = move = roll_dice(pack, then.state, move, play.DICE)
        outcome = step(pack, then.state, move)
        made_at = entry.made_at - journal.INSTANT if how == "insert" else entry.made_at
        repair.add(
            outcome, made_at, kind=Entry.Kind.MOVE, move=move.name, answers=move.answers, **fields
        )
    _replay(repair, old if how == "insert" else old[1:])
    return repair


def _with_carried(pack: Pack, entry: Entry, setup: Answers) -> Answers:
    """A start from paper keeps the facts that it carried in, but for those of a seat that goes."""
    if not entry.move:
        return setup
    if entry.move not in pack.entries:
        raise Refused("This game can no longer be started there.")
    keys = carried(set_up(pack, setup), entry.move)
    facts = _under_todays_keys(pack, entry.answers)
    return {**setup, **{key: facts[key] for key in keys if key in facts}}


def _under_todays_keys(pack: Pack, facts: Answers) -> Answers:
    return {current_key(pack, key): typed for key, typed in facts.items()}


def _replay(repair: Plan, entries: list[Entry]) -> None:
    for index, entry in enumerate(entries):
        try:
            outcome = _again(repair.position, entry)
        except Refused as refusal:
            repair.left, repair.halt = entries[index:], str(refusal)
            return
        repair.add(outcome, entry.made_at, **{name: getattr(entry, name) for name in REPLAYED})


def _again(position: Position, entry: Entry) -> Outcome:
    pack, state = position.pack, position.state
    for key, made_at in ((STOP, entry.stop), (AT, entry.part)):
        if state[key] != current_value(pack, key, made_at):
            raise Refused("The game is now at another point.")
    if (state.get(TO_ACT) or "") != entry.seat:
        raise Refused("It is now another seat's turn to answer.")
    if entry.kind == Entry.Kind.CORRECTION:
        facts = _under_todays_keys(pack, entry.answers)
        return correct_facts(pack, state, facts, even_if_same=True)
    answers = {name: [_renamed(pack, t) for t in typed] for name, typed in entry.answers.items()}
    return step(pack, state, Move(entry.move, answers))


def _renamed(pack: Pack, answer: str) -> str:
    """An answer may name a board, a piece or a sticker that has another name today."""
    for declared in (pack.boards, pack.pieces, pack.stickers):
        if (name := current_name(pack, answer, declared)) in declared:
            return str(name)
    return answer


def accept(
    campaign: Campaign, revision: int, entry: Entry, how: How, move: Move, author: str
) -> Position:
    with journal.locked(campaign, revision) as campaign:
        repair = plan(campaign, entry, how, move, author)
        assert repair.tip
        Entry.objects.bulk_create(repair.new, batch_size=500)
        campaign.entry_count += len(repair.new)
        campaign.redo = []
        campaign.to_enter = [each.told for each in repair.left] + campaign.to_enter
        return play.go_to(campaign, repair.tip.number, author, "The past was repaired")
