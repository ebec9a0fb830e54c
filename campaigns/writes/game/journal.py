"""The journal is a tree of entries, and a head that points to one. This locks and extends it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Unpack

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaigns import limits
from campaigns.models import Campaign, Entry, Tap
from campaigns.saves import records
from campaigns.saves.physical_table import PhysicalTable, battle_of
from campaigns.saves.position import Position, Unplayable
from campaigns.stored import RecentChange
from campaigns.writes.game.entries import Action, is_quiet, new_entry
from scripts_engine import SEATS, Outcome, PackError, Refused, differences
from scripts_engine.facts import check_growth

FULL = gettext_noop(
    "This campaign’s history is full. Import the code on its save sheet, and continue from there."
)
KEPT_TAPS = 5_000  # of one campaign
TAPS_BETWEEN_SWEEPS = 100
KEPT_CHANGES = 8
KEPT_BATTLES = 50
GROWING = (SEATS, "field.", "list.")  # the keys that can add to what the lists hold

# The columns that a mark changes, and those that any other change may.
_MARKS_COLUMNS = (
    "head",
    "entry_count",
    "size",
    "revision",
    "updates",
    "played_at",
    "redo",
    "undo_notice",
)
_MOVES_COLUMNS = (
    *_MARKS_COLUMNS,
    "title",
    "score",
    "to_enter",
    "last_move_revision",
    "recent_moves",
    "battles",
    "physical_table",
)


class Stale(Exception):
    """The page that asked for a change had not seen the latest one. It may say more."""


@contextmanager
def locked(
    campaign: Campaign,
    revision: int | None = None,
    *,
    tap: str = "",
    allow_newer_marks: bool = False,
) -> Iterator[Campaign]:
    """Opens a transaction, locks the campaign's row, and gives the row as it now stands.

    It is `Stale` if the tap has counted already, or if the revision is not the latest.
    """
    with transaction.atomic():
        present = Campaign.with_unfinished.select_for_update().get(pk=campaign.pk)
        oldest = present.last_move_revision if allow_newer_marks else present.revision
        if revision is not None and not oldest <= revision <= present.revision:
            raise Stale
        revision_before = present.revision
        yield present
        if tap:
            _count_once(present, tap, has_moved_head=present.revision != revision_before)


def _count_once(campaign: Campaign, name: str, *, has_moved_head: bool) -> None:
    """Stores a tap's id. A repeat raises `Stale`, which rolls back all that it did."""
    tap = Tap(campaign=campaign, name=name)
    if has_moved_head:
        tap.head, tap.revision = campaign.head, campaign.revision
    try:
        tap.save()
    except IntegrityError:
        raise Stale from None
    if tap.pk % TAPS_BETWEEN_SWEEPS == 0:
        too_old = campaign.taps.order_by("-pk").values_list("pk", flat=True)[KEPT_TAPS:]
        campaign.taps.filter(pk__in=list(too_old)).delete()


def notify_devices(campaign: Campaign, **fields: object) -> None:
    """Stores a change that leaves the game as it is, and has the other devices look again."""
    Campaign.objects.filter(pk=campaign.pk).update(updates=F("updates") + 1, **fields)


def append(position: Position, outcome: Outcome, **action: Unpack[Action]) -> Position:
    """Adds an entry after the head, and makes it the head. The caller holds the lock."""
    campaign, save = position.campaign, position.save.copy()
    if campaign.head and any(key.startswith(GROWING) for key in outcome.changes):
        check_growth(position.state, outcome.state)
    parent = _head_in_brief(campaign)
    number = campaign.entry_count + 1
    entry = new_entry(
        position.pack, save, parent, outcome, number=number, made_at=timezone.now(), **action
    )
    count_in(campaign, entry)
    entry.campaign = campaign
    entry.save()
    save.write(campaign, entry.changes)
    campaign.redo = []
    campaign.undo_notice = {}
    if entry.kind != Entry.Kind.CORRECTION:  # putting things right is no evening's play
        campaign.played_at = entry.made_at
    after = position.at(save)
    if entry.kind == Entry.Kind.MARK:
        _store_head(campaign, number, _MARKS_COLUMNS)
    else:
        _update_physical_table(position, after, entry, outcome)
        remember(position, after, entry.author, entry.summary)
        arrive(after, number)
    after.head = entry  # spares the page a query
    return after


def _head_in_brief(campaign: Campaign) -> Entry | None:
    """Returns the head with only the light columns that a new entry needs."""
    if not campaign.head:
        return None
    light = Entry.objects.only("number", "made_at", "evening", "news")
    return light.get(campaign_id=campaign.pk, number=campaign.head)


def _update_physical_table(
    before: Position, after: Position, entry: Entry, outcome: Outcome
) -> None:
    table = PhysicalTable.of(after.campaign.physical_table)
    scope = after.scene.scope
    if entry.parent:
        table.clear_ticked(before.scene.scope)
    if is_quiet(after.pack, entry):
        table.keep_up(scope, outcome.changes)
    elif outcome.on_paper is not None:
        table.fall_behind(scope, differences(outcome.on_paper, outcome.state))
    elif entry.kind == Entry.Kind.SAVE_CODE:
        table.forget_idle_markers(scope)
    else:
        table.fall_behind(scope, outcome.changes)
    table.is_set_up = entry.kind == Entry.Kind.SAVE_CODE
    battle = battle_of(after.save.stored)
    table.add_lines(entry, battle)
    if battle != entry.battle:
        table.forget_battles_but(battle, entry.battle)
    after.campaign.physical_table = table.stored()


def remember(before: Position, after: Position, author: str, summary: str) -> None:
    """Notes a change that is not a mark, for judging the taps of pages that have not seen it."""
    campaign = after.campaign
    campaign.last_move_revision = campaign.revision + 1
    change = RecentChange(revision=campaign.last_move_revision, author=author, told=summary)
    campaign.recent_moves = [*campaign.recent_moves, change][-KEPT_CHANGES:]
    battle = battle_of(before.save.stored)
    if battle != battle_of(after.save.stored):
        ended = (campaign.last_move_revision, battle)
        campaign.battles = [*campaign.battles, ended][-KEPT_BATTLES:]


def count_in(campaign: Campaign, entry: Entry) -> None:
    """Adds an entry to a campaign's totals in memory, and refuses one that would not import."""
    weight = records.exported_size(entry)
    if weight > limits.ENTRY_BYTES:
        raise Refused(_("That move changes more than one step of the history can hold."))
    campaign.entry_count += 1
    add_to_size(campaign, weight)


def add_to_size(campaign: Campaign, weight: int) -> None:
    """Adds to the campaign's size, and raises `Refused` if its journal is past a limit."""
    campaign.size += weight
    if campaign.entry_count > limits.ENTRIES_A_CAMPAIGN or campaign.size > limits.JOURNAL_BYTES:
        raise Refused(_(FULL))


def arrive(position: Position, head: int) -> None:
    """Stores a new head, whose facts have been written. The caller holds the lock."""
    position.campaign.score = final_score(position)
    _store_head(position.campaign, head, _MOVES_COLUMNS)


def _store_head(campaign: Campaign, head: int, columns: tuple[str, ...]) -> None:
    campaign.head = head
    campaign.revision += 1
    campaign.updates += 1
    campaign.save(update_fields=columns)


def final_score(position: Position) -> int | None:
    try:
        return position.scene.score if position.scene.stop.ending else None
    except (PackError, Unplayable):
        return None  # Undo has to work even while the pack does not.
