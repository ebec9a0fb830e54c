"""Data for My campaigns: the campaigns, the games, the bin, and scores across campaigns."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Self

from django.contrib.auth.models import User
from django.db.models import Max, QuerySet

from campaigns.catalogue import copies, games, library
from campaigns.models import Campaign, Entry, Fact
from campaigns.saves.position import Position, Save, Unplayable
from scripts_engine import PackError
from scripts_engine.facts import Slot
from scripts_engine.scene import Scene

PAGE_SIZE = 12


@dataclass(frozen=True)
class Standing:
    """Where a campaign stands, for a card or a heading."""

    part: str
    title: str
    status: str
    glance: str
    progress: list[Slot]
    is_over: bool

    @classmethod
    def of(cls, scene: Scene) -> Self:
        return cls(
            part=scene.part.label,
            title=scene.part.title,
            status=scene.status,
            glance=scene.glance,
            progress=scene.progress,
            is_over=bool(scene.stop.ending),
        )


def page_of_campaigns(gm: User, page: int) -> dict[str, object]:
    """Returns one page of a GM's cards, and the numbers of the pages beside it, or 0."""
    own = gm.campaign_set.filter(binned=False).order_by("-played_at", "pk")
    # One more than a page tells whether there is another, without counting them all.
    campaigns = list(own[(page - 1) * PAGE_SIZE : page * PAGE_SIZE + 1])
    older = page + 1 if len(campaigns) > PAGE_SIZE else 0
    return {"saves": cards(campaigns[:PAGE_SIZE]), "newer": page - 1, "older": older}


def binned(gm: User) -> QuerySet[Campaign]:
    """Returns the GM's campaigns that are in the bin, the last played first."""
    return gm.campaign_set.filter(binned=True).order_by("-played_at")


def game_lists(gm: User) -> dict[str, object]:
    """Returns the games that a GM can start, with their best scores and the packs' errors."""
    listed = [game for game in games.summaries(gm.pk) if game.id != library.EXAMPLE]
    ids = {game.id for game in listed if game.about}
    # A copy that came with an import would look just like its original. Your packs lists it.
    copy_ids = {each for each in ids if copies.original_id(each) in ids - {each}}
    playable = [game for game in listed if game.id in ids - copy_ids]
    return {
        "games": sorted(playable, key=lambda game: game.order),
        "faulty": [game for game in listed if game.faults or game.warnings],
        "scores": best_scores(gm.pk),
        "has_packs": any(game.is_own for game in listed),
    }


def cards(campaigns: list[Campaign]) -> list[dict[str, object]]:
    """Returns the card that My campaigns shows for each campaign."""
    rows = defaultdict(list)
    facts = Fact.objects.filter(campaign__in=campaigns)
    for campaign_id, key, value in facts.values_list("campaign", "key", "value"):
        rows[campaign_id].append((key, value, None))
    return [_card(Position(campaign, Save.of(rows[campaign.pk]))) for campaign in campaigns]


def _card(position: Position) -> dict[str, object]:
    card: dict[str, object] = {"campaign": position.campaign, "game": position.game}
    try:
        return card | {"standing": Standing.of(position.scene)}
    except Unplayable as error:
        return card | {"error": str(error)}
    except PackError as error:
        return card | {"error": library.worded_faults(error)[0]}


def best_scores(owner_id: int, but_for: int = 0) -> dict[str, int]:
    """Returns a GM's best score in each game, leaving out the campaign with the id `but_for`."""
    scored = Campaign.objects.filter(owner=owner_id, score__isnull=False, binned=False)
    return dict(scored.exclude(pk=but_for).values_list("pack").annotate(Max("score")))


def endings_found(campaign: Campaign) -> set[str]:
    """Returns the endings on the live branches of this GM's campaigns of the same game."""
    ended = Entry.objects.endings().filter(
        campaign__owner=campaign.owner_id,
        campaign__pack=campaign.pack,
        campaign__unfinished_since=None,
    )
    return set(ended.values_list("ending", flat=True))
