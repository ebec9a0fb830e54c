"""A campaign's facts in memory: read from its rows, moved along entries, and written back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, Self

from django.utils.functional import cached_property

from campaigns.catalogue import games, library
from campaigns.models import Campaign, Entry, Fact
from campaigns.stored import StoredOrigin
from scripts_engine import Refused, State
from scripts_engine.pack import Pack
from scripts_engine.saves import current_key, upgrade
from scripts_engine.scene import Scene


class Origin(NamedTuple):
    """The entry that last changed a fact: all that a page needs to say "why" and link to it."""

    entry: int
    source: str
    made_at: str

    @property
    def when(self) -> datetime:
        return datetime.fromisoformat(self.made_at)


class Unplayable(Exception):
    """A campaign is whole, but its pack is missing or faulty. The message says which."""


@dataclass
class Save:
    """The `Fact` rows: each key's value as it was written, and the entry that wrote it."""

    stored: dict[str, Any] = field(default_factory=dict)
    origins: dict[str, StoredOrigin] = field(default_factory=dict)

    @classmethod
    def of(cls, rows: Iterable[tuple[str, Any, Any]]) -> Self:
        save = cls()
        for key, value, origin in rows:
            save.stored[key] = value
            save.origins[key] = origin
        return save

    def copy(self) -> "Save":
        return Save(dict(self.stored), dict(self.origins))

    def apply(self, entry: Entry) -> None:
        for key, change in entry.changes.items():
            self.stored[key] = change["after"]
            self.origins[key] = [entry.number, change["source"], entry.made_at.isoformat()]

    def revert(self, entry: Entry) -> None:
        """Takes an entry's changes out of the save.

        A fact that the entry was the first to change goes, so the save is just as it was.
        """
        for key, change in entry.changes.items():
            if change["was"]:
                self.stored[key] = change["before"]
                self.origins[key] = change["was"]
            else:
                del self.stored[key], self.origins[key]

    def origins_in(self, pack: Pack) -> dict[str, StoredOrigin]:
        """Returns the origins under the names that the facts have today."""
        if not pack.renamed:
            return self.origins
        latest_last = sorted(self.origins.items(), key=lambda item: item[1][0])
        return {current_key(pack, key): origin for key, origin in latest_last}

    def write(self, campaign: Campaign, keys: Iterable[str]) -> None:
        """Stores these keys as `Fact` rows, and deletes the rows of those that have gone."""
        keys = set(keys)
        if gone := keys - self.stored.keys():
            campaign.facts.filter(key__in=gone).delete()
        Fact.objects.bulk_create(
            [
                Fact(campaign=campaign, key=key, value=self.stored[key], origin=self.origins[key])
                for key in keys - gone
            ],
            update_conflicts=True,
            unique_fields=["campaign", "key"],
            update_fields=["value", "origin"],
        )


@dataclass
class Position:
    """A campaign's save as today's pack reads it. Using it may raise `Unplayable`."""

    campaign: Campaign
    save: Save

    @classmethod
    def load(cls, campaign: Campaign) -> Self:
        """Loads the position. If `campaign` is older than its facts, it is read again to match."""
        while True:
            facts = Fact.objects.filter(campaign_id=campaign.pk)
            rows = facts.values_list("campaign__updates", "key", "value", "origin")
            if all(row[0] == campaign.updates for row in rows):
                return cls(campaign, Save.of(row[1:] for row in rows))
            campaign.refresh_from_db()

    @classmethod
    def load_locked(cls, campaign: Campaign) -> Self:
        """Loads the position for a caller that holds the campaign's lock."""
        facts = Fact.objects.filter(campaign_id=campaign.pk)
        return cls(campaign, Save.of(facts.values_list("key", "value", "origin")))

    def at(self, save: Save, campaign: Campaign | None = None) -> "Position":
        """Returns the same game at other facts.

        It keeps the pack, even if that is replaced meanwhile.
        """
        other = Position(campaign or self.campaign, save)
        other.game = self.game
        return other

    @cached_property
    def game(self) -> library.Game | None:
        game = games.find(self.campaign.owner_id, self.campaign.pack)
        return game and game.in_language(self.campaign.language)

    @cached_property
    def pack(self) -> Pack:
        try:
            return games.pack_of(self.game, self.campaign.pack)
        except Refused as refusal:
            raise Unplayable(str(refusal)) from None

    @cached_property
    def state(self) -> State:
        try:
            return upgrade(self.pack, self.save.stored)
        except Refused as refusal:
            raise Unplayable(str(refusal)) from None

    @cached_property
    def scene(self) -> Scene:
        return Scene(self.pack, self.state)

    @cached_property
    def head(self) -> Entry:
        return Entry.objects.get(campaign_id=self.campaign.pk, number=self.campaign.head)

    @cached_property
    def news(self) -> Entry:
        """Returns the last entry that is neither a mark nor a quiet move."""
        if self.last_move.number == self.head.news:
            return self.last_move
        return Entry.objects.get(campaign_id=self.campaign.pk, number=self.head.news)

    @cached_property
    def last_move(self) -> Entry:
        """Returns the last entry that is no mark."""
        if self.head.kind != Entry.Kind.MARK:
            return self.head
        earlier = Entry.objects.filter(
            campaign_id=self.campaign.pk, live=True, number__lt=self.head.number
        )
        # Another device's repair may have set the whole branch aside since the head was read.
        return earlier.without_marks().order_by("-number").first() or self.head

    @property
    def move_to_take_back(self) -> Entry | None:
        """Returns the last move, if marks have followed it: Undo would take those back first."""
        has_marks_since = self.last_move is not self.head
        return self.last_move if has_marks_since and self.last_move.parent else None

    @cached_property
    def origins(self) -> dict[str, Origin]:
        return {key: Origin(*origin) for key, origin in self.save.origins_in(self.pack).items()}
