"""Reading aloud: which passages the table has yet to hear. Pages give only their numbers."""

from copy import copy

from django.utils.translation import gettext

from campaigns.models import Campaign, Entry
from campaigns.saves.position import Position
from campaigns.stored import StoredReading


def first_unheard(campaign: Campaign, entry: Entry) -> int | None:
    """Returns the index of an entry's first passage that is still to be read aloud, if any.

    A line with no number is not in the book, and needs no tap.
    """
    if not campaign.reads_aloud or entry.number < campaign.read_aloud_entry:
        return None
    heard = campaign.read_aloud_passages if entry.number == campaign.read_aloud_entry else 0
    for place, reading in enumerate(entry.readings):
        if place >= heard and reading["label"]:
            return place
    return None


def is_waiting(position: Position) -> bool:
    """Returns whether the last move read a passage that the table has yet to hear."""
    campaign = position.campaign
    return campaign.reads_aloud and first_unheard(campaign, position.news) is not None


def heard_count(position: Position, entry: Entry) -> int:
    """Returns how many of an entry's readings, from its first, the pages may show."""
    first = first_unheard(position.campaign, entry)
    # The moves before the latest one count as heard, though a repair gives them new entries.
    if first is None or (entry.live and entry.number != position.head.news):
        return len(entry.readings)
    return first


def as_heard(position: Position, entry: Entry) -> Entry:
    """Returns the entry, or until all its passages are heard, a copy without what they did."""
    first = heard_count(position, entry)
    if first == len(entry.readings):
        return entry
    unheard = [_number_only(reading) for reading in entry.readings[first:] if reading["label"]]
    shown = copy(entry)
    shown.readings = entry.readings[:first] + unheard
    shown.changes, shown.rulings, shown.todo = {}, [], []
    shown.stop = ""  # or the map would show a replay going back to it
    return shown


def _number_only(reading: StoredReading) -> StoredReading:
    return StoredReading(
        passage=reading["passage"],
        label=reading["label"],
        title=gettext("Not read aloud yet"),
        text="",
        because="",
        tested=[],
        turnings=0,
    )
