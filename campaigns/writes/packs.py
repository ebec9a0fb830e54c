"""A GM's uploaded packs. They are in the database, so every process and backup has them."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns import limits
from campaigns.catalogue import library
from campaigns.catalogue.archives import zipped
from campaigns.catalogue.library import Game
from campaigns.catalogue.summaries import GameSummary
from campaigns.models import Campaign, UploadedPack
from campaigns.saves.position import Position
from campaigns.writes import quota
from scripts_engine import PackError, Refused, in_quotes, listed
from scripts_engine.expressions import escape_bold
from scripts_engine.pack import Pack
from scripts_engine.saves import check_playable, upgrade

MAX_CAMPAIGNS_NAMED = 5  # campaigns, in one refusal


def add(owner: User, game: Game) -> None:
    """Stores an uploaded pack. It never replaces another, and the same files change nothing."""
    if game.error:
        raise game.error
    if not game.id:
        raise Refused(_("That pack needs an id. Name its folder with letters or digits."))
    if library.find(game.id):
        problem = _("A game here has the id “%(id)s”. Give your pack a different about.id.")
        raise Refused(problem % {"id": game.id})
    stored = _stored(game)
    with quota.locked(owner.pk):
        digests = dict(owner.packs.values_list("name", "digest"))
        if digests.get(game.id) == stored["digest"]:
            return
        if game.id in digests:
            problem = _("You have a pack “%(id)s” already. Replace it under Your packs.")
            raise Refused(problem % {"id": game.id})
        if len(digests) >= limits.PACKS_AN_ACCOUNT:
            problem = ngettext(
                "An account can have %(limit)s pack. Remove it first.",
                "An account can have %(limit)s packs. Remove one first.",
                limits.PACKS_AN_ACCOUNT,
            )
            raise Refused(problem % {"limit": limits.PACKS_AN_ACCOUNT})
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
    """Replaces an uploaded pack, unless that would break a campaign that works now."""
    if game.error:
        raise game.error
    assert game.pack
    campaigns = owner.campaign_set.filter(pack=game.id)
    reasons = [reason for each in campaigns if (reason := _harm_to(each, game.pack))]
    if reasons:
        problem = _("The new pack would break campaigns that use it. %(reasons)s")
        raise Refused(problem % {"reasons": " ".join(reasons[:MAX_CAMPAIGNS_NAMED])})
    stored = _stored(game)
    with transaction.atomic():
        if not owner.packs.filter(name=game.id).update(**stored):
            raise Refused(_("You have no pack “%(id)s” to replace.") % {"id": game.id})
        campaigns.update(updates=F("updates") + 1)


def remove(owner: User, game_id: str) -> None:
    """Deletes an uploaded pack, unless a campaign uses it and so needs it for its export."""
    with transaction.atomic():
        using = owner.campaign_set.filter(pack=game_id).values_list("title", flat=True)
        if titles := [in_quotes(escape_bold(title)) for title in using[:MAX_CAMPAIGNS_NAMED]]:
            problem = ngettext(
                "That pack is used by %(titles)s. Export and delete that campaign, "
                "and then empty the bin.",
                "That pack is used by %(titles)s. Export and delete those campaigns, "
                "and then empty the bin.",
                len(titles),
            )
            raise Refused(problem % {"titles": listed(titles)})
        owner.packs.filter(name=game_id).delete()


def _stored(game: Game) -> dict[str, object]:
    assert game.upload
    archive = zipped(game.id, game.upload)
    digest = hashlib.sha256(archive).hexdigest()
    return {"archive": archive, "digest": digest, "summary": asdict(GameSummary.of(game))}


def _harm_to(campaign: Campaign, new_pack: Pack) -> str:
    """Returns why the new pack would break a campaign, or "" if it would do no new harm."""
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
