"""What the real table shows, where that is not what the game says, and what is left to do by hand.

All of it is one JSON column, `Campaign.physical_table`, outside the journal: a tick is no step
for Undo. A marker, sticker or piece is listed there only while it lags behind its fact. An export
carries the column, and a campaign that comes from a save code begins with nothing to move.
"""

import json
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from campaigns.models import Entry
from campaigns.stored import StoredLine, StoredPhysicalTable
from scripts_engine import (
    BATTLE,
    STOP,
    UNPLACED,
    Change,
    Json,
    Key,
    State,
    stored_list,
    stored_text,
    when_absent,
)
from scripts_engine.expressions import Scope
from scripts_engine.facts import DeclaredFact, Task
from scripts_engine.saves import current_key

MAX_LINES = 200
MAX_TICKS = 400
ALL_DONE = "all"  # a tick, which lasts until the game next changes


@dataclass(frozen=True)
class PendingChange:
    """A physical thing that does not show what its fact holds."""

    id: str  # names the fact's value too, so a tick never copies one that its page did not show
    thing: Key
    keys: list[str]
    tasks: list[Task]


def physical_things(scope: Scope, keys: Iterable[str]) -> dict[Key, DeclaredFact]:
    """Returns the facts among these keys that are physical: stickers, markers, then pieces."""
    things = {}
    for key in map(Key.parse, keys):
        fact = scope.declaration(key)
        if fact and (thing := fact.on_the_table(scope, key)):
            things[thing] = fact
    if len(things) < 2:
        return things
    order = {str(name): n for n, name in enumerate([*scope.pack.stickers, *scope.pack.tracks])}
    in_order = sorted(things, key=lambda key: (order.get(key.name, len(order)), key))
    return {key: things[key] for key in in_order}


def battle_of(state: State) -> str:
    """Returns the present battle's id. The first battle has none."""
    return stored_text(state.get(BATTLE))


def set_up_notes(scope: Scope) -> list[str]:
    """Returns the ticks that hide the set-up notes of this stop."""
    notes = scope.pack.notes_at(stored_text(scope.state.get(STOP)) or None)
    return [step_id(scope.state, name) for name, note in notes.items() if note.style == "setup"]


def step_id(state: State, name: str) -> str:
    return f"{battle_of(state)}/{name}"


@dataclass
class PhysicalTable:
    shows: dict[str, Json] = field(default_factory=dict)  # by key, where it may lag
    lines: list[StoredLine] = field(default_factory=list)  # that moves wrote
    ticks: list[str] = field(default_factory=list)  # the ids of what is done
    is_set_up: bool = False  # it came under way, so the set-up of its stop is taken as done

    @classmethod
    def of(cls, stored: StoredPhysicalTable) -> Self:
        return cls(
            dict(stored.get("shows", {})),
            list(stored.get("lines", [])),
            list(stored.get("ticks", [])),
            stored.get("is_set_up", False),
        )

    def stored(self) -> StoredPhysicalTable:
        return StoredPhysicalTable(
            shows=self.shows,
            lines=self.lines[-MAX_LINES:],
            ticks=self.ticks[-MAX_TICKS:],
            is_set_up=self.is_set_up,
        )

    def pending_changes(self, scope: Scope) -> list[PendingChange]:
        """Returns a change for each marker, sticker or piece that does not show its fact."""
        changes = {}
        for old_key, shown in self.shows.items():
            key = current_key(scope.pack, old_key)
            held = scope.state.get(key, when_absent(key))
            if held != shown:
                changes[key] = Change(shown, held)
        pending = []
        for thing, fact in physical_things(scope, changes).items():
            own = {key: changes[key] for key in fact.keys_behind(thing) if key in changes}
            digest = zlib.crc32(json.dumps([change.after for change in own.values()]).encode())
            if tasks := list(fact.tasks(scope, thing, own, met=True)):
                pending.append(PendingChange(f"{thing}={digest:x}", thing, list(own), tasks))
        return pending

    def lines_in(self, state: State) -> list[StoredLine]:
        return [line for line in self.lines if line["battle"] == battle_of(state)]

    def is_put_away(self, state: State, note: str) -> bool:
        return self.is_set_up or step_id(state, note) in self.ticks

    @property
    def is_all_done(self) -> bool:
        return ALL_DONE in self.ticks

    # As the game changes.

    def clear_ticked(self, scope: Scope) -> None:
        """Removes the ticked items when the game moves on. `scope` is from before that."""
        if self.is_set_up:
            self.ticks += set_up_notes(scope)
            self.is_set_up = False
        if not self.ticks:
            return
        for pending in self.pending_changes(scope):
            if pending.id in self.ticks:
                self._catch_up(scope, pending)
        self.lines = [line for line in self.lines if line["id"] not in self.ticks]
        self.ticks = [tick for tick in self.ticks if "/" in tick]  # those of set-ups

    def clear_all(self, scope: Scope) -> None:
        for pending in self.pending_changes(scope):
            self._catch_up(scope, pending)
        done = self.lines_in(scope.state)
        self.lines = [line for line in self.lines if line not in done]
        self.ticks += [tick for tick in [*set_up_notes(scope), ALL_DONE] if tick not in self.ticks]

    def _catch_up(self, scope: Scope, pending: PendingChange) -> None:
        for key in list(self.shows):
            if current_key(scope.pack, key) in pending.keys:
                del self.shows[key]

    def fall_behind(self, scope: Scope, changes: Mapping[str, Change]) -> None:
        """Records that the facts have changed and the physical table has not."""
        self._follow_renames(scope)
        for key, change in changes.items():
            fact = scope.declaration(Key.parse(key))
            if not (fact and fact.has_marker):
                continue
            if self.shows.setdefault(key, change.before) == change.after:
                del self.shows[key]

    def forget_idle_markers(self, scope: Scope) -> None:
        """Forgets the markers of tracks that are out of play.

        A sheet omits a track that is out of play, so nobody knows where its marker is.
        """
        for key in map(Key.parse, scope.state):
            fact = scope.declaration(key)
            if fact and fact.has_marker and not fact.on_the_table(scope, key):
                self.shows[str(key)] = None

    def keep_up(self, scope: Scope, changes: Mapping[str, Change]) -> None:
        """Records changes that the physical table already shows, as a quiet move's do."""
        self._follow_renames(scope)
        for key in changes.keys() & self.shows.keys():
            shown, change = self.shows.pop(key), changes[key]
            if isinstance(change.after, list) and isinstance(shown, list | None):
                self.shows[key] = _after_an_edit(shown or [], change)

    def _follow_renames(self, scope: Scope) -> None:
        self.shows = {current_key(scope.pack, key): shown for key, shown in self.shows.items()}

    def add_lines(self, entry: Entry, battle: str) -> None:
        chores = set(entry.chores.values())
        self.lines = [
            line for line in self.lines if line["battle"] != battle or line["chore"] not in chores
        ]
        for number, text in enumerate(entry.todo):
            line_id = f"{entry.uid}.{number}"
            chore = entry.chores.get(text, "")
            self.lines.append(StoredLine(id=line_id, text=text, chore=chore, battle=battle))

    def retrace(self, back: list[Entry], forward: list[Entry], battle: str) -> None:
        """Updates the to-do list after an undo, redo, rewind or repair.

        A move that a repair played again keeps its items as they are.
        """
        left = {entry.uid: entry.todo for entry in back}
        replayed = {entry.uid for entry in forward if left.get(entry.uid) == entry.todo}
        gone = left.keys() - replayed
        self.lines = [line for line in self.lines if line["id"].partition(".")[0] not in gone]
        starts = [place for place, entry in enumerate(forward) if BATTLE in entry.changes]
        for entry in forward[max(starts, default=0) :]:
            if entry.todo and entry.uid not in replayed:
                self.add_lines(entry, battle)

    def forget_battles_but(self, *battles: str) -> None:
        """Drops the to-do items of other battles.

        The last battle's lines are kept, unseen, for Undo to bring back.
        """
        self.lines = [line for line in self.lines if line["battle"] in battles]


def _after_an_edit(shown: list[Json], edit: Change) -> list[Json]:
    """Returns where the physical pieces of one kind stand, after an edit of their log."""
    table = Counter(shown)
    before, after = Counter(stored_list(edit.before)), Counter(stored_list(edit.after))
    spare, missing = table - before, before - table
    gone, come = before - after, after - before
    is_one_move_behind = spare.total() == missing.total() == 1 and UNPLACED not in spare + missing
    if is_one_move_behind and missing <= gone:  # it is the very piece that the edit is about
        return list(stored_list(edit.after))
    # A piece that is logged where the table has a spare one is that piece, and not a second.
    return list((table - gone + (come - spare)).elements())
