"""Repairs the past: changes one entry, and plays the later ones again on a new branch."""

from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaigns import languages
from campaigns.models import Campaign, Entry, Repair, new_uid
from campaigns.saves import records, routes, summaries
from campaigns.saves.position import Position
from campaigns.writes import batches
from campaigns.writes.game import journal, play, replays, travel, wording
from campaigns.writes.game.entries import Action, action_of, new_entry
from scripts_engine import Answers, Key, Move, Outcome, Refused, State
from scripts_engine.arguments import tidy_answers
from scripts_engine.facts import FIELD, ScenarioRecord
from scripts_engine.pack import Pack
from scripts_engine.play import make_mark, set_up
from scripts_engine.saves import carried, current_name

How = Literal["insert", "replace", "drop", "setup"]
MAX_ATTEMPTS = 5  # at dropping the last move, while other phones' marks keep coming in
KEPT_REPAIRS = 20  # repairs that can be taken back by name; an older one's branch can be rewound to


@dataclass
class Plan:
    """A repair, worked out but not stored."""

    how: How
    move: Move  # with its rolls, so that accepting gives what was shown
    now: Position
    position: Position  # where the new branch ends; its campaign is a copy, with the new totals
    parent: Entry | None  # the last entry that both branches share
    old: list[Entry]
    new: list[Entry] = field(default_factory=list)
    left: list[Entry] = field(default_factory=list)  # moves and marks to enter again
    halt: str = ""  # why the first of those moves does not fit
    passed_over: list[Entry] = field(default_factory=list)  # they do not fit, but halt nothing

    def add(self, outcome: Outcome, made_at: datetime, action: Action) -> None:
        """Adds an entry to the new branch."""
        campaign = self.position.campaign
        save = self.position.save
        number = campaign.entry_count + 1
        entry = new_entry(
            self.now.pack, save, self.tip, outcome, number=number, made_at=made_at, **action
        )
        journal.count_in(campaign, entry)
        self.new.append(entry)
        self.position = self.position.at(save)

    def put_in(self, outcome: Outcome, action: Action) -> None:
        """Adds the entry that the repair itself makes, at the time of the first old one."""
        self.add(outcome, self.old[0].made_at, action | {"repaired": True})

    @property
    def tip(self) -> Entry | None:
        return self.new[-1] if self.new else self.parent

    @property
    def summary(self) -> str:
        if self.how == "setup":
            return _("The set-up was changed")
        if self.how == "drop":
            return _("Removed: %(step)s") % {"step": self.old[0].summary}
        return _("Added: %(step)s") % {"step": self.new[0].summary}

    @property
    def to_enter(self) -> list[str]:
        return summaries.of_entries(self.left)


def applies(how: How, entry: Entry) -> bool:
    """Returns whether this kind of repair can be made to the entry."""
    return entry.kind == Entry.Kind.SETUP if how == "setup" else entry.parent is not None


def look_back(campaign: Campaign, entry: Entry) -> tuple[Position, Position, list[Entry]]:
    """Returns the game now, the game just before an entry, and the entries between."""
    now = Position.load(campaign)
    later = list(campaign.live_branch.filter(number__gte=entry.number))
    if entry not in later[:1] or routes.has_moved(campaign):
        raise journal.Stale
    route = routes.Route(entry.parent or 0, later[::-1], [])
    return now, now.at(route.follow(now.save), copy(campaign)), later


def plan(campaign: Campaign, entry: Entry, how: How, move: Move, author: str) -> Plan:
    """Works out a repair without storing it.

    An entry that takes another's place takes its `uid` too, and so its notes.
    """
    now, then, old = look_back(campaign, entry)
    parent = campaign.entries.filter(number=entry.parent or 0).first()
    made = replace(move, id=new_uid() if how == "insert" else entry.uid)
    repair = Plan(how, move, now, then, parent, old)
    if how == "setup":
        made, outcome = _set_up_again(now.pack, entry, made)
        repair.put_in(outcome, action_of(made, Entry.Kind.SETUP, author))
    elif how == "replace" and is_same_mark(now.pack, entry, move):
        made, outcome = _mark_instead(then, made)
        repair.put_in(outcome, action_of(made, Entry.Kind.MARK, author))
    elif how != "drop":
        repair.move, outcome = play.work_out(then, made)
        repair.put_in(outcome, action_of(repair.move, Entry.Kind.MOVE, author))
    _replay(repair, old if how == "insert" else old[1:])
    return repair


def _set_up_again(pack: Pack, entry: Entry, made: Move) -> tuple[Move, Outcome]:
    """Returns a set-up with other answers, as it is to be stored, and its outcome."""
    start_point = entry.move and current_name(pack, entry.move, pack.entries)
    answers = _with_carried(pack, entry, start_point, tidy_answers(made.answers))
    outcome = play.first_outcome(pack, answers, start_point)
    return Move(start_point, answers, made.id), play.with_facts(outcome, _from_game_file(entry))


def _mark_instead(then: Position, made: Move) -> tuple[Move, Outcome]:
    """Returns a mark with another number, as it is to be stored, and its outcome."""
    marking = partial(make_mark, then.pack, then.state, made)
    outcome = wording.in_language(then.campaign.language, marking)
    if not outcome.changes:
        raise Refused(_("That number changes nothing. Remove this step instead."))
    return replace(made, answers=tidy_answers(made.answers)), outcome


def as_move(pack: Pack, entry: Entry) -> Move:
    """Returns an entry's move or mark, with its answers, under the name that it has today."""
    return Move(replays.name_today(pack, entry), entry.answers)


def is_same_mark(pack: Pack, entry: Entry, move: Move) -> bool:
    return entry.kind == Entry.Kind.MARK and move.name == as_move(pack, entry).name


def _from_game_file(set_up_entry: Entry) -> State:
    """Returns the fields and the unlocked scenarios that a campaign started with."""
    return {
        key: change["after"]
        for key, change in set_up_entry.changes.items()
        if Key.parse(key).family in (FIELD, ScenarioRecord.kind)
    }


def _with_carried(pack: Pack, entry: Entry, start_point: str, setup: Answers) -> Answers:
    """Returns a set-up's answers, with the facts that a start from paper carried in.

    Those of a seat that the new set-up lacks are left out.
    """
    if not start_point:
        return setup
    if start_point not in pack.entries:
        raise Refused(_("This game can no longer be started at that point."))
    keys = carried(set_up(pack, setup), start_point)
    facts = replays.under_todays_keys(pack, entry.answers)
    return {**setup, **{key: facts[key] for key in keys if key in facts}}


def _replay(repair: Plan, entries: list[Entry]) -> None:
    """Plays entries again. The first move that does not fit halts the moves, but not the marks.

    After a halt, the marks that did not fit are to be entered again with the moves.
    """
    for entry in entries:
        if repair.left and entry.kind != Entry.Kind.MARK:
            repair.left.append(entry)
            continue
        try:
            replaying = partial(replays.replay, repair.position, entry)
            outcome = wording.in_language(repair.now.campaign.language, replaying)
        except Refused as refusal:
            if replays.may_be_passed_over(repair.position, entry):
                repair.passed_over.append(entry)
            else:
                repair.left.append(entry)
                repair.halt = str(refusal)
            continue
        repair.add(outcome, entry.made_at, _action_today(repair.now.pack, entry))
    if repair.left:
        marks = [each for each in repair.passed_over if each.kind == Entry.Kind.MARK]
        repair.passed_over = [each for each in repair.passed_over if each.kind != Entry.Kind.MARK]
        repair.left = sorted([*repair.left, *marks], key=lambda each: each.number)


def _action_today(pack: Pack, entry: Entry) -> Action:
    return Action(
        uid=entry.uid,
        kind=entry.kind,
        author=entry.author,
        move=replays.name_today(pack, entry),
        answers=entry.answers,
        reason=entry.reason,
        repaired=entry.repaired,
    )


def accept(
    campaign: Campaign, revision: int, entry: Entry, how: How, move: Move, author: str
) -> Position:
    """Applies a repair.

    The new branch is worked out and stored out of sight. Only the switch to it takes the lock.
    """
    repair = plan(campaign, entry, how, move, author)
    if campaign.revision != revision:
        raise journal.Stale
    return _store(campaign, repair, author, gettext_noop("The past was repaired"))


def replace_last_move(campaign: Campaign, last: Entry, move: Move, author: str) -> Position:
    """Puts a move in place of the last one. Any player may, since no later mark is lost."""
    repair = plan(campaign, last, "replace", move, author)
    if any(entry.kind != Entry.Kind.MARK for entry in repair.old[1:]):
        raise journal.Stale
    if repair.passed_over:
        raise Refused(_("A later change depends on that move. Undo the change first."))
    notice = gettext_noop("Changed to: %(step)s")
    return _store(campaign, repair, author, notice, repair.new[0].summary)


def plan_last_move_drop(campaign: Campaign, author: str) -> Plan:
    """Plans to drop the last move, and keep the marks after it that still fit."""
    for _try in range(MAX_ATTEMPTS):
        campaign.refresh_from_db()
        last = campaign.live_branch.without_marks().last()
        if not (last and last.parent):
            raise Refused(_("There is no move to take back."))
        with suppress(journal.Stale):  # another mark came in meanwhile
            return plan(campaign, last, "drop", Move(""), author)
    raise journal.Stale


def drop_last_move(campaign: Campaign, revision: int, shown: int, author: str) -> Position:
    """Drops the last move. Any player may, but no mark is lost that they were not shown.

    `shown` is the number of the last entry that their preview covered.
    """
    for _try in range(MAX_ATTEMPTS):
        repair = plan_last_move_drop(campaign, author)
        if not campaign.last_move_revision <= revision <= campaign.revision:
            break
        if any(mark.number > shown for mark in repair.passed_over):
            raise journal.Stale(_("More would be lost than you were shown. Check the list below."))
        notice = gettext_noop("Taken back: %(step)s")
        with suppress(journal.Stale):  # another mark came in meanwhile
            return _store(campaign, repair, author, notice, repair.old[0].summary)
    raise journal.Stale


def _store(
    campaign: Campaign, repair: Plan, author: str, notice: str, step_named: str = ""
) -> Position:
    assert repair.tip
    revision = repair.now.campaign.revision
    totals = repair.position.campaign
    with languages.speaking(campaign.language):
        left = repair.to_enter
    journal.add_to_size(totals, len(records.compact(left)))
    route = routes.Route(repair.tip.number, repair.old[::-1], repair.new)
    trip = travel.along(repair.now, route)
    with (
        batches.staged(campaign, repair.new) as hand_over,
        journal.locked(campaign, revision) as campaign,
    ):
        hand_over()
        with languages.speaking(campaign.language):
            _keep_way_back(campaign, repair)
        campaign.entry_count = totals.entry_count
        campaign.size = totals.size
        campaign.redo = []
        campaign.to_enter = left + campaign.to_enter
        return travel.make(campaign, trip, author, notice, step=step_named, is_repair=True)


def _keep_way_back(campaign: Campaign, repair: Plan) -> None:
    first = repair.new[0] if repair.new else repair.parent
    assert first
    campaign.repairs.create(
        entry=repair.old[0].number,
        summary=repair.summary,
        left=repair.to_enter,
        first_uid=first.uid,
        head=campaign.head,
        redo=campaign.redo,
        to_enter=campaign.to_enter,
    )
    too_old = campaign.repairs.reverse().values_list("pk", flat=True)[KEPT_REPAIRS:]
    campaign.repairs.filter(pk__in=list(too_old)).delete()


def undo_repair(campaign: Campaign, revision: int, author: str) -> Position:
    """Returns to just before the last repair. Whatever has been played since is set aside."""
    now = travel.setting_out(campaign, revision)
    if not (repair := campaign.last_repair()):
        raise Refused(_("There is no repair to take back."))
    trip = travel.plan(now, repair.head)
    with journal.locked(campaign, revision) as campaign:
        Repair.objects.filter(pk=repair.pk).delete()
        campaign.redo = repair.redo
        campaign.to_enter = repair.to_enter
        return travel.make(campaign, trip, author, gettext_noop("The repair was taken back"))


def put_list_away(campaign: Campaign) -> None:
    """Clears the list of moves that a repair left to enter again."""
    journal.notify_devices(campaign, to_enter=[])
