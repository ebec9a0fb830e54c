"""Makes a new campaign from an export, entry by entry. No move is played again."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns.catalogue import copies, games, library
from campaigns.models import Campaign, Entry, Note, Photo
from campaigns.saves import records
from campaigns.saves.position import Position, Save
from campaigns.transfer import pack_zips
from campaigns.transfer.document import TOO_LONG, Document, damaged
from campaigns.transfer.export_format import ExportedEntry, ExportedReading, from_lines
from campaigns.transfer.save_codes import can_be_shown
from campaigns.writes import batches, packs, quota
from campaigns.writes.evening import photos
from campaigns.writes.game import book, journal
from campaigns.writes.game.entries import new_entry
from scripts_engine import (
    SEATS,
    Change,
    Outcome,
    PackError,
    Reading,
    Refused,
    State,
    Tested,
    ValueChange,
    when_absent,
)
from scripts_engine.pack import Pack
from scripts_engine.saves import check_declared, check_playable, current_key, current_value, upgrade

# The fields of an entry that do not come from its outcome.
_COPIED_FIELDS = (
    "number",
    "uid",
    "made_at",
    "author",
    "kind",
    "move",
    "answers",
    "reason",
    "repaired",
)


def import_file(owner: User, content: bytes) -> Campaign:
    """Makes a new campaign from an export. If it raises `Refused`, nothing is stored."""
    document = Document(content)
    game_id = document.heading.pack
    game, is_new = copies.find(owner.pk, game_id), False
    if document.pack_zip:
        carried = pack_zips.game_from(document.pack_zip, game_id)
        # A folder that was being edited is exported with its faults. The shelf may have it mended.
        if carried.pack or not game:
            game, is_new = copies.place(owner.pk, carried, document.heading.language)
    pack = games.pack_of(game, game_id)
    assert game
    with packs.added_for(owner, game) if is_new else nullcontext():
        return _import(owner, document, game.id, pack)


def _import(owner: User, document: Document, game_id: str, pack: Pack) -> Campaign:
    heading = document.heading
    campaign = Campaign(owner=owner, pack=game_id, title=heading.title, pinned=heading.pinned)
    campaign.language = heading.language
    campaign.entry_count = len(document.parents)
    walk = _Walk(document, pack, campaign)
    quota.check_room_for_photos(owner.pk, len(document.photos))
    with batches.new_campaign(campaign):
        campaign.entry_count = 0  # they are counted in as they are drafted
        batches.fill(campaign, walk.entries())
        if walk.is_validated:
            check_playable(pack, upgrade(pack, walk.at_head.stored))
        walk.at_head.write(campaign, walk.at_head.stored)
        batches.fill(campaign, _notes(document))
        for photo in _photos(document):
            batches.fill(campaign, [photo])
        if document.book:
            with transaction.atomic():
                book.add_book(campaign, document.book, owner.get_username())
        campaign.head = heading.head
        campaign.physical_table = document.physical_table.stored()
        campaign.to_enter = document.to_enter
        campaign.played_at = walk.played_at
        campaign.score = journal.final_score(Position(campaign, walk.at_head))
    return campaign


def _notes(document: Document) -> Iterator[Note]:
    for note in document.notes:
        yield Note(entry_uid=note.entry, **note.model_dump(exclude={"entry"}))


def _photos(document: Document) -> Iterator[Photo]:
    for index, photo in enumerate(document.photos):
        try:
            jpeg = photos.as_jpeg(from_lines(photo.jpeg))
        except (Refused, ValueError):
            raise damaged(
                f"photos.{index}.jpeg", _("The value must be a picture in Base64.")
            ) from None
        yield Photo(entry_uid=photo.entry, jpeg=jpeg, **photo.model_dump(exclude={"entry", "jpeg"}))


class _Walk:
    """Goes through a file's tree depth first, drafting each entry on its parent's facts."""

    def __init__(self, document: Document, pack: Pack, campaign: Campaign) -> None:
        self.document = document
        self.pack = pack
        self.campaign = campaign
        # A GM's own pack may have been edited in any way, so only a shipped one validates a save.
        self.is_validated = library.is_shipped(campaign.pack)
        self.save = Save()
        self.at_head = Save()
        self.path: dict[str, Entry] = {}  # from a start to the last entry drafted, by uid
        self.opening: State = {}
        self.first_made: dict[str, tuple[int, datetime]] = {}  # each move's, before any replay

    @property
    def played_at(self) -> datetime:
        return max(self.first_made.values())[1]

    def entries(self) -> Iterator[Entry]:
        children = defaultdict(list)
        for number, parent in self.document.parents.items():
            children[parent].append(number)
        branch = self._branch()
        waiting = children[None]
        while waiting:
            number = waiting.pop()
            entry = self._draft(self.document.entry(number), live=number in branch)
            self._count(entry)
            if self.is_validated:
                _check_past(self.pack, upgrade(self.pack, self.save.stored))
            if number == self.document.heading.head:
                self.at_head = self.save.copy()
            yield entry
            waiting += children[number]

    def _branch(self) -> set[int]:
        branch = set()
        number: int | None = self.document.heading.head
        while number:
            branch.add(number)
            number = self.document.parents[number]
        return branch

    def _draft(self, exported: ExportedEntry, *, live: bool) -> Entry:
        parent = self._back_to(exported.parent)
        if exported.uid in self.path:
            raise damaged(
                f"journal.{exported.number - 1}.uid", _("An earlier step has the same uid.")
            )
        if not parent:
            self.opening = {}
        outcome = self._outcome(exported)
        fields = {name: getattr(exported, name) for name in _COPIED_FIELDS}
        entry = new_entry(self.pack, self.save, parent, outcome, **fields)
        entry.live = live
        if SEATS in entry.changes:
            self.opening = self.pack.opening(self.save.stored[SEATS])
        self.path[entry.uid] = entry
        return entry

    def _back_to(self, number: int | None) -> Entry | None:
        while self.path:
            last = next(reversed(self.path.values()))
            if last.number == number:
                return last
            self.save.revert(self.path.pop(last.uid))
        return None

    def _outcome(self, exported: ExportedEntry) -> Outcome:
        """Returns what an entry did, under the names that the pack has today."""
        changes = {}
        for old_key, change in exported.changes.items():
            key = current_key(self.pack, old_key)
            before = self.save.stored.get(key, self.opening.get(key, when_absent(key)))
            after = current_value(self.pack, key, change.after)
            changes[key] = Change(before, after, change.source)
        readings = [_reading(self.pack, reading) for reading in exported.readings]
        return Outcome(
            state={},
            summary=exported.told,
            changes=changes,
            readings=readings,
            todo=exported.todo,
            rulings=exported.rulings,
            untaken=exported.turnings,
            chores=exported.chores,
            value_change=exported.shift and ValueChange(*exported.shift),
        )

    def _count(self, entry: Entry) -> None:
        try:
            journal.count_in(self.campaign, entry)
            if entry.number == 1 and self.document.to_enter:
                journal.add_to_size(self.campaign, len(records.compact(self.document.to_enter)))
        except Refused:
            raise Refused(_(TOO_LONG)) from None
        is_a_fix = entry.repaired or entry.kind == Entry.Kind.CORRECTION
        if entry.parent is None or not is_a_fix:
            made = entry.number, entry.made_at
            self.first_made[entry.uid] = min(made, self.first_made.get(entry.uid, made))


def _reading(pack: Pack, exported: ExportedReading) -> Reading:
    tested = [
        Tested(current_key(pack, each.key), each.value, each.source) for each in exported.tested
    ]
    words = exported.model_dump(exclude={"tested", "turnings"})
    return Reading(**words, tested=tested, untaken=exported.turnings)


def _check_past(pack: Pack, state: State) -> None:
    """Refuses an earlier state that cannot be shown, since Undo leads to it.

    It need not be valid, because the pack may have narrowed a range since.
    """
    with suppress(PackError, Refused):
        check_declared(pack, state)
        return
    if not can_be_shown(pack, state):
        raise Refused(_("Some values in that export’s history do not fit this game."))
