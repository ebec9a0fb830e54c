"""Finds the GM's campaigns of which an imported one is a later state."""

from campaigns.models import Campaign


def superseded_by(later: Campaign) -> list[Campaign]:
    """Returns the campaigns that `later` continues: it has their whole journal, and more."""
    start = later.entries.values_list("made_at", flat=True).get(number=1)
    candidates = later.owner.campaign_set.filter(
        binned=False,
        pack=later.pack,
        entry_count__lte=later.entry_count,
        entries__number=1,
        entries__made_at=start,
    )
    extent = _extent(later)
    found = []
    for older in candidates.exclude(pk=later.pk).order_by("pk"):
        count = older.entry_count
        if _extent(older) < extent and _journal(older, count) == _journal(later, count):
            found.append(older)
    return found


def _extent(campaign: Campaign) -> tuple[int, int]:
    return campaign.entry_count, campaign.notes.count() + campaign.photos.count()


def _journal(campaign: Campaign, count: int) -> list[tuple[object, ...]]:
    """Returns what identifies each entry. An export of version 1 has no uids to compare."""
    entries = campaign.entries.filter(number__lte=count).order_by("number")
    return list(entries.values_list("parent", "made_at", "kind", "move"))


def only_in(older: Campaign, later: Campaign) -> dict[str, int]:
    """Returns how many notes and photos only `older` has."""
    notes = {older.pinned, *older.notes.values_list("text", flat=True)}
    notes -= {"", later.pinned, *later.notes.values_list("text", flat=True)}
    # An import encodes a photo afresh, so it is known by when it was taken.
    kept = later.photos.values_list("taken_at", flat=True)
    return {"notes": len(notes), "photos": older.photos.exclude(taken_at__in=kept).count()}
