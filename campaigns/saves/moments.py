"""Works out whether what was recorded about the physical table still describes it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from campaigns.models import Entry
from campaigns.saves.position import Position
from scripts_engine import BATTLE, UP_NEXT, Key, stored_text
from scripts_engine.facts import FIELD
from scripts_engine.saves import fact_words

CHECKING = timedelta(minutes=15)  # a value that is set this soon after is being checked, not played
MAX_ENTRIES_SEARCHED = 300  # entries, past which the game has surely changed


@dataclass
class Moments:
    position: Position

    def has_changed_since(self, number: int, moment: datetime) -> bool:
        """Returns whether a move, a mark or an edit of a board followed this entry."""
        later = [entry for entry in self._latest if entry.number > number]
        return len(later) == MAX_ENTRIES_SEARCHED or any(_is_play(entry, moment) for entry in later)

    def is_old(self, key: str) -> bool:
        """Returns whether there has been play since this fact was last written."""
        origin = self.position.origins.get(key)
        return bool(origin and self.has_changed_since(origin.entry, origin.when))

    def earlier_turn(self, key: str) -> str:
        """Returns the turn in which a fact was last written, or "" for this turn."""
        origin = self.position.origins.get(key)
        if not origin or origin.entry < self.battle_start:
            return ""
        return next((turn for ended_at, turn in self._past_turns if origin.entry < ended_at), "")

    @property
    def battle_start(self) -> int:
        """Returns the number of the entry that ended the last battle, or 0 in the first."""
        origin = self.position.origins.get(BATTLE)
        return origin.entry if origin else 0

    @cached_property
    def _latest(self) -> list[Entry]:
        columns = ("campaign", "number", "kind", "move", "answers", "made_at")
        latest_first = self.position.campaign.live_branch.only(*columns).reverse()
        return list(latest_first[:MAX_ENTRIES_SEARCHED])

    @cached_property
    def _past_turns(self) -> list[tuple[int, str]]:
        """Returns this battle's earlier turns, each after the entry number that ended it."""
        key = self._turn_key()
        if not key:
            return []
        scope = self.position.scene.scope
        track = scope.pack.tracks[key.name]
        entries = self.position.campaign.live_branch.changing(str(key))
        entries = entries.filter(number__gt=self.battle_start)
        turns = []
        for number, changes in entries.values_list("number", "changes"):
            before = changes[str(key)]["before"]
            if before is None and track.waits_to_be_counted:
                before = track.start.constant
            if before is not None:
                turns.append((number, f"{track.label} {fact_words(scope, key, before)}"))
        return turns

    def _turn_key(self) -> Key | None:
        """Returns the key of the track that tells the time: a fight's round, or else the turn."""
        scene = self.position.scene
        if scene.fight and scene.fight.round_key:
            return Key.parse(scene.fight.round_key)
        turn = next(filter(None, (panel.turn for panel in (scene.shared, *scene.cards))), None)
        return Key.parse(turn.key) if turn else None


def _is_play(entry: Entry, moment: datetime) -> bool:
    """Returns whether an entry is play.

    Packing up is not: saying who is next, or checking values just after `moment`.
    """
    if entry.kind != Entry.Kind.MARK:
        return True
    if Key.parse(entry.move).family in (UP_NEXT, FIELD):
        return False
    is_a_check = set(entry.answers) == {"to"} and abs(entry.made_at - moment) < CHECKING
    return not is_a_check


def up_next(position: Position) -> str:
    """Returns who acts next, as the group said when it packed up.

    It is empty once play has gone on: by a move, or by anything on a later evening.
    """
    actor = stored_text(position.state.get(UP_NEXT))
    if not actor:
        return ""
    said, head = position.origins[UP_NEXT].entry, position.head
    branch = position.campaign.live_branch
    if branch.without_marks().filter(number__gt=said).exists():
        return ""
    return actor if branch.filter(number=said, evening=head.evening).exists() else ""
