"""Reading aloud: how far the table has read. Like a tick, it is no step for Undo."""

from campaigns.models import Campaign
from campaigns.writes.game import journal

ALL_PASSAGES = 1_000  # more passages than a move can read


def switch(campaign: Campaign, *, on: bool) -> None:
    """Turns the hiding of unread passages on or off, from the next move."""
    with journal.locked(campaign) as campaign:
        if campaign.reads_aloud != on:
            journal.notify_devices(
                campaign,
                reads_aloud=on,
                read_aloud_entry=campaign.entry_count,
                read_aloud_passages=ALL_PASSAGES,
            )


def hear(campaign: Campaign, entry: int, passages: int) -> None:
    """Records how many passages have been read aloud.

    It only goes forward, so two phones that tap for the same passage reveal just that one.
    """
    with journal.locked(campaign) as campaign:
        is_further = (entry, passages) > (campaign.read_aloud_entry, campaign.read_aloud_passages)
        if is_further and entry <= campaign.entry_count:
            journal.notify_devices(campaign, read_aloud_entry=entry, read_aloud_passages=passages)
