"""A GM's uploaded packs. They are in the database, so every process and backup has them."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F

from campaigns import limits
from campaigns.catalogue import library
from campaigns.catalogue.archives import zipped
from campaigns.catalogue.boxes import Box
from campaigns.catalogue.library import Game
from campaigns.models import Campaign, UploadedPack
from campaigns.saves.position import Position
from campaigns.writes import quota
from scripts_engine import PackError, Refused, listed
from scripts_engine.expressions import escape_bold
from scripts_engine.pack import Pack
from scripts_engine.saves import check_playable, upgrade

NAMED = 5  # campaigns, in one refusal


def add(owner: User, game: Game) -> None:
    """Never takes the place of another. The same files again change nothing."""
    if game.error:
        raise game.error
    if not game.id:
        raise Refused("That pack needs an id. Name its folder with letters or digits.")
    if library.find(game.id):
        raise Refused(f"A game here has the id “{game.id}”. Give yours another, in about.id.")
    stored = _stored(game)
    with quota.locked(owner.pk):
        digests = dict(owner.packs.values_list("name", "digest"))
        if digests.get(game.id) == stored["digest"]:
            return
        if game.id in digests:
            raise Refused(f"You have a pack “{game.id}” already. Replace it under Your packs.")
        if len(digests) >= limits.PACKS_AN_ACCOUNT:
            raise Refused(f"An account holds {limits.PACKS_AN_ACCOUNT} packs. Remove one first.")
        UploadedPack.objects.create(owner=owner, name=game.id, **stored)


@contextmanager
def added_for(owner: User, game: Game) -> Iterator[None]:
    """Adds the pack that an import brought, and takes it away again if the import fails."""
    add(owner, game)
    try:
        yield
    except Exception:
        with suppress(Refused):  # another campaign has begun in it meanwhile
            remove(owner, game.id)
        raise


def replace(owner: User, game: Game) -> None:
    """Refused if a campaign that plays now would not with the new pack."""
    if game.error:
        raise game.error
    assert game.pack
    campaigns = owner.campaign_set.filter(pack=game.id)
    troubles = [trouble for each in campaigns if (trouble := _trouble(each, game.pack))]
    if troubles:
        raise Refused(f"That would break what uses this pack. {' '.join(troubles[:NAMED])}")
    stored = _stored(game)
    with transaction.atomic():
        if not owner.packs.filter(name=game.id).update(**stored):
            raise Refused(f"You have no pack “{game.id}” to replace.")
        campaigns.update(updates=F("updates") + 1)


def remove(owner: User, game_id: str) -> None:
    """Refused while it is in use, since a campaign's export could then not carry it."""
    with transaction.atomic():
        using = owner.campaign_set.filter(pack=game_id).values_list("title", flat=True)[:NAMED]
        if titles := [f"“{escape_bold(title)}”" for title in using]:
            advice = "Export and delete what uses it, and empty the bin."
            raise Refused(f"That pack is used by {listed(titles)}. {advice}")
        owner.packs.filter(name=game_id).delete()


def _stored(game: Game) -> dict[str, object]:
    assert game.upload
    archive = zipped(game.id, game.upload)
    digest = hashlib.sha256(archive).hexdigest()
    return {"archive": archive, "digest": digest, "summary": asdict(Box.of(game))}


def _trouble(campaign: Campaign, new_pack: Pack) -> str:
    """Empty if it would play, or if it does not play with the old pack either."""
    position = Position.load(campaign)
    old_pack = position.game and position.game.pack
    problem = _problem(new_pack, position)
    if not problem or (old_pack and _problem(old_pack, position)):
        return ""
    return f"**{escape_bold(campaign.title)}**: {problem}"


def _problem(pack: Pack, position: Position) -> str:
    try:
        check_playable(pack, upgrade(pack, position.save.stored))
    except (PackError, Refused) as error:
        return str(error)
    return ""
